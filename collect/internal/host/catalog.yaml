# What is taken from a host. docs/collecting.md describes it.

# Journals: those of must-gather and of the installer, and those that explain DNS and time. The first two matter most.
units: [kubelet, crio, containerd, NetworkManager, NetworkManager-dispatcher, chronyd, sssd]
bootstrapUnits:
  - bootkube
  - release-image
  - release-image-download
  - node-image-pull
  - approve-csr
  - crio-configure
  - ironic
  - ironic-dnsmasq
  - ironic-httpd
  - ironic-ramdisk-logs
  - image-customization
  - master-bmh-update
  - metal3-baremetal-operator
nodeUnits:
  - machine-config-daemon-firstboot
  - machine-config-daemon-host
  - machine-config-daemon-pull
  - pivot
  - rpm-ostreed
  - ostree-finalize-staged
  - openvswitch
  - ovs-configuration
  - ovsdb-server
  - ovs-vswitchd
  - nodeip-configuration
  - nmstate
  - nmstate-configuration
  - wait-for-primary-ip
  - wait-for-br-ex-up
  - node-valid-hostname
  - mtu-migration
  - on-prem-resolv-prepender
  - openshift-azure-routes
  - openshift-gcp-routes
  - google-startup-scripts

# Those that must-gather also joins from all masters, where omc node-logs finds them.
serviceLogs: [kubelet, crio, NetworkManager, machine-config-daemon-firstboot, machine-config-daemon-host, rpm-ostreed, ostree-finalize-staged,
  openvswitch, ovs-configuration, ovsdb-server, ovs-vswitchd]

# Below /var/log on a Windows node.
windowsLogs:
  - kubelet/kubelet.log
  - containerd/containerd.log
  - kube-proxy/kube-proxy.log
  - hybrid-overlay/hybrid-overlay.log
  - csi-proxy/csi-proxy.log
  - wicd/windows-instance-config-daemon.exe.INFO
  - wicd/windows-instance-config-daemon.exe.WARNING
  - wicd/windows-instance-config-daemon.exe.ERROR

# The ways in which a host itself can use the API, the most robust first. They are never stored.
kubeconfigs:
  - /etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/localhost-recovery.kubeconfig
  - /etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/localhost.kubeconfig
  - /opt/openshift/auth/kubeconfig-loopback
  - /etc/kubernetes/bootstrap-secrets/kubeconfig
  - /opt/openshift/auth/kubeconfig
  - /etc/kubernetes/super-admin.conf
  - /etc/kubernetes/admin.conf
