# What becomes of each text under a fixed key, after a survey of it. Without `want`, it stays.
cluster:
  in: |
    lookup api-int.birch.acme.de on 172.30.0.10:53; https://shop-eu.apps.birch.acme.de/ NO_PROXY=.acme.de,.cluster.local
    baseDomain: acme.de
    infrastructureName: birch-x7k2p
    nodeName: birch-x7k2p-master-0
  want: |
    lookup api-int.cluster0001.domain0001.example on 172.30.0.10:53; https://name0001.apps.cluster0001.domain0001.example/ NO_PROXY=.domain0001.example,.cluster.local
    baseDomain: domain0001.example
    infrastructureName: cluster0002
    nodeName: cluster0002-master-0
hosts:
  in: |
    nodeName: wk-1.plant.example.com
    nodeName: wk-10
    kubernetes.io/hostname: master-0
    pod etcd-wk-1.plant.example.com, rendered-master-0a1b, wk-10_logs, \nwk-1, WK-10
    Node gpu7 is reporting, as are master-3 and worker-4
  want: |
    nodeName: host003-n001.name0001.domain0001.example
    nodeName: host003-n002
    kubernetes.io/hostname: host002-master-n001
    pod etcd-host003-n001.name0001.domain0001.example, rendered-master-0a1b, host003-n002_logs, \nhost003-n001, HOST003-N002
    Node host001-n001 is reporting, as are host002-master-n002 and host004-worker-n001
spellings:
  in: |
    https://api.birch.example.com:6443 ^api\.birch\.example\.com$ api-birch-example-com:6443 dc=example,dc=com
    iqn.2025-01.com.example:disk EXAMPLE.COM ?host=api.birch.example.com%3A6443&a=b%3Dc
  want: |
    https://api.cluster0001.domain0001.example:6443 ^api\.cluster0001\.domain0001\.example$ api-cluster0001-domain0001-example:6443 dc=domain0001,dc=example
    iqn.2025-01.example.domain0001:disk DOMAIN0001.EXAMPLE ?host=api.cluster0001.domain0001.example%3A6443&a=b%3Dc
addresses:
  in: |
    10.0.1.5:6443 10.0.1.6/24 10.0.1.0/24 10.0.0.0/16 10.0.0.0/8 192.168.7.1 198.51.100.7
    ip-10-0-1-5.ec2.internal NODE_ip_10_0_1_5_IP 5.1.0.10.in-addr.arpa 1.0.10.in-addr.arpa 10.0.1.5.443 \u003e10.0.1.5 10.0.1.5-10.0.1.6
    [fd2e:6f44::5]:6443 fd2e:6f44::/64 2001:db8::1: refused, 52:54:00:aa:bb:cc 52-54-00-AA-BB-CC enx525400aabbcc 5254.00aa.bbcc
    lookup 4.4.f.6.e.2.d.f.ip6.arpa
  want: |
    10.19.184.5:6443 10.19.184.6/24 10.19.184.0/24 10.19.0.0/16 10.0.0.0/8 192.168.136.1 198.211.38.7
    ip-10-19-184-5.ec2.internal NODE_ip_10_19_184_5_IP 5.184.19.10.in-addr.arpa 184.19.10.in-addr.arpa 10.19.184.5.443 \u003e10.19.184.5 10.19.184.5-10.19.184.6
    [fd23:9596:84c1:457f:5a40:9086:806f:3105]:6443 fd23:9596:84c1:457f::/64 3307:7f9f:59ae:5c5d:6a97:6661:4d8:d601: refused, 02:2f:a4:50:8c:a5 02-2F-A4-50-8C-A5 enx022fa4508ca5 022f.a450.8ca5
    lookup 6.9.5.9.3.2.d.f.ip6.arpa
node in a default network:
  in: 'hostIP: 10.130.5.7 in 10.128.0.0/14, and 172.30.0.1'
  want: 'hostIP: 10.131.168.7 in 10.128.0.0/14, and 172.30.0.1'
people:
  in: |
    [alice@desk7 ~]$ oc whoami; mail jo.doe@acme.de or admin@acme.de or bob@gmail.com, then ask bob
    Accepted publickey for u1234 from 127.0.0.1; /home/carol/.kube; User "dave" cannot get; http://erin:REDACTED@proxy:3128
  want: |
    [user0001@host001-n001 ~]$ oc whoami; mail user0007@domain0001.example or admin@domain0001.example or user0006@gmail.com, then ask bob
    Accepted publickey for user0005 from 127.0.0.1; /home/user0002/.kube; User "user0003" cannot get; http://user0004:REDACTED@proxy:3128
clouds:
  in: |
    arn:aws:iam::210987654321:user/frank 210987654321.dkr.ecr.us-east-1.amazonaws.com logs-eu.s3.amazonaws.com
    /subscriptions/0b7e4a52-6a3e-4f0e-9d57-1f6f1c1a2b3c/resourceGroups/shop-rg/ gce://shop-prod-7/us-east1-b/a
    clusterID: 1c7e4a52-6a3e-4f0e-9d57-1f6f1c1a2b3c
  want: |
    arn:aws:iam::644850872394:user/user0001 644850872394.dkr.ecr.us-east-1.amazonaws.com name0001.s3.amazonaws.com
    /subscriptions/cd88256e-58bd-40da-8097-5e903356d1c5/resourceGroups/project0002/ gce://project0001/us-east1-b/a
    clusterID: 0f9a3d7e-3be7-40cd-80bb-297681de7e58
API groups:
  in: 'finalizers: [backups.acme.com/clean] v1beta1.backups.acme.com'
  want: 'finalizers: [backups.domain0001.example/clean] v1beta1.backups.domain0001.example'
words:
  words: [Acme, zürich, abc]
  in: 'AcmeCorp ACME_HOME acme2 ZÜRICH abc abcd'
  want: 'word0002Corp WORD0002_HOME word00022 WORD0003 word0001 abcd'
data URLs:
  in: 'data:,server%20ntp.acme.de%0A10.0.1.5%2F24 data:;base64,MTAuMC4xLjU='
  want: 'data:,server%20ntp.domain0001.example%0A10.19.184.5%2F24 data:;base64,MTAuMTkuMTg0LjU='
what everybody has:
  in: |
    127.0.0.1 0.0.0.0/0 255.255.255.0 169.254.169.254 10.128.2.7 172.30.0.1 100.64.0.3/16 8.8.8.8 ::1 fd02::1 ff:ff:ff:ff:ff:ff 0a:58:0a:80:02:07
    quay.io/openshift-release-dev/ocp-release registry.redhat.io ec2.us-east-1.amazonaws.com machine.openshift.io widgets.vendor.io/v1
    kubernetes.default.svc.cluster.local http://web.shop:8080 nodeName: localhost.localdomain
    User "system:serviceaccount:a:b" cannot; /home/core/a; core@localhost
what only looks like a name:
  in: |
    v1.2.3.4 version 3.4.5.6 kernel 4.18.0-305.19.1.el8 1.3.6.1.4.1 2024-10-24-13-16-37 12:30:45 2024:10:24:13:16:37 std::face
    bootkube.sh:12 main.go:7 metadata.name spec.containers.0.name getty@tty1.service rc.local net.ipv4.conf.all
    aa:bb:cc:dd:ee:ff:00:11 curve25519-sha256@libssh.org k8s.io/api@v0.1.0 100%25 nodeName: the name of a node
