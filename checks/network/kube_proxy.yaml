id: network/kube-proxy-absent
title: Nothing programs Service addresses on a node
doc: >-
  Pods on a ready node cannot connect to the address of the kubernetes Service, and kube-proxy has no ready pod there. It passes over
  OpenShift's own plugins and others that take the place of kube-proxy, and distributions that build it in.
layer: pod-network
blamesHost: true
per: [lack]
breaks: [{of: subjects}]
variants:
  - name: not-ready
    when: {itsPod: "?*"}
    summary: pods${on} cannot reach Service addresses such as ${endpoint}, since ${itsPod} ${fails|is not ready}
    lacks: [{of: "pod/kube-system/${itsPod}"}]
    steps:
      - {text: Mend what it complains of., command: "oc -n kube-system describe pod ${itsPod}; oc -n kube-system logs ${itsPod} --tail 30"}
      - {text: Its settings and kubeconfig are in its ConfigMap., command: oc -n kube-system get configmap kube-proxy -o yaml}
  - name: no-daemonset
    when: {lack: daemonset}
    summary: pods${on} cannot reach Service addresses such as ${endpoint}, and the cluster has no kube-proxy DaemonSet
    steps:
      - {text: Check that the network plugin is not meant to take its place., command: oc get daemonsets -A}
      - text: Install it again. With kubeadm, run "kubeadm init phase addon kube-proxy" on a master, with the cluster's own configuration.
  - name: no-pod
    summary: pods${on} cannot reach Service addresses such as ${endpoint}, since the DaemonSet kube-proxy has no pod there
    steps:
      - text: Compare its nodeSelector and tolerations with the node's labels and taints, and correct the one that is wrong.
        command: oc -n kube-system describe daemonset kube-proxy; oc describe node ${host}
steps:
  - {text: Confirm that it is ready on every node., command: oc -n kube-system get pods -l k8s-app=kube-proxy -o wide}
