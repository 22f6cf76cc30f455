a worker with a mirror:
  role: worker
  cluster: {self: 192.0.2.20, masters: [192.0.2.10], suspects: [192.0.2.21, 198.51.100.1]}
  settings: |
    2: br-ex: <BROADCAST,UP> mtu 9000 qdisc noqueue state UNKNOWN \    link/ether 52:54:00:00:00:20 brd ff:ff:ff:ff:ff:ff
    2: br-ex    inet 192.0.2.20/24 brd 192.0.2.255 scope global br-ex\       valid_lft forever
    192.0.2.10 dev br-ex src 192.0.2.20 uid 0 \    cache expires 590sec mtu 1400
    nameserver 192.0.2.53
        server: https://api-int.c.example:6443
    [[registry]]
      location = "registry.example/other"
      [[registry.mirror]]
        location = "wrong.example/other"
    [[registry]]
      location = "registry.example/release"
      [[registry.mirror]]
        location = "mirror.example:5000/release"
      [[registry.mirror]]
        location = "second.example/release"
    pause_image = "registry.example/release@sha256:00"
  want: |
    getent NAME=api-int.c.example
    dig NAME=api-int.c.example SERVER=192.0.2.53
    getent NAME=api.c.example
    dig NAME=api.c.example SERVER=192.0.2.53
    getent NAME=console-openshift-console.apps.c.example
    dig NAME=console-openshift-console.apps.c.example SERVER=192.0.2.53
    getent NAME=mirror.example
    dig NAME=mirror.example SERVER=192.0.2.53
    curl ENDPOINT=192.0.2.10:6443
    curl ENDPOINT=api-int.c.example:6443
    curl ENDPOINT=api-int.c.example:6443
    bash HOST=console-openshift-console.apps.c.example PORT=443
    bash HOST=mirror.example PORT=5000
    ping ADDRESS=192.0.2.10 SIZES=56
    ping ADDRESS=192.0.2.10 SIZES=8972 1472 1372 1252
    arping ADDRESS=192.0.2.20
    arping NIC=br-ex ADDRESS=192.0.2.21
    openssl ENDPOINT=api-int.c.example:6443 NAME=api-int.c.example PROXY=
    openssl ENDPOINT=console-openshift-console.apps.c.example:443 NAME=console-openshift-console.apps.c.example PROXY=
    openssl ENDPOINT=mirror.example:5000 NAME=mirror.example PROXY=
    openssl ENDPOINT=192.0.2.10:6443 NAME=api-int.c.example PROXY=

a master on IPv6, with an MTU on its route:
  role: master
  cluster: {self: "2001:db8::10", masters: ["2001:db8::11"]}
  settings: |
    2: ens3: <BROADCAST,UP> mtu 9000 qdisc noqueue \    link/ether 52:54:00:00:00:10 brd ff:ff:ff:ff:ff:ff
    2: ens3    inet6 2001:db8::10/64 scope global
    2001:db8::11 from :: dev ens3 proto kernel src 2001:db8::10 metric 256 mtu 1400 pref medium
  want: |
    curl ENDPOINT=[2001:db8::11]:6443
    bash HOST=2001:db8::11 PORT=2379
    bash HOST=2001:db8::11 PORT=2380
    bash HOST=2001:db8::11 PORT=10250
    ping ADDRESS=2001:db8::11 SIZES=56
    ping ADDRESS=2001:db8::11 SIZES=1352 1232
    openssl ENDPOINT=[2001:db8::11]:6443 NAME= PROXY=

a bootstrap host behind a proxy:
  role: bootstrap
  settings: |
    RELEASE_IMAGE=registry.example/release@sha256:00
    export HTTPS_PROXY="http://proxy.example:3128"
    export NO_PROXY=".c.example,localhost"
  want: |
    getent NAME=proxy.example
    bash HOST=proxy.example PORT=3128
    openssl ENDPOINT=registry.example:443 NAME=registry.example PROXY=proxy.example:3128

addresses that are no cluster's, and names that are none:
  role: master
  cluster: {api: "https://api-int.$(id):6443", appsDomain: "a b", bootstrap: localhost, masters: [127.0.0.1, 169.254.0.9, "--help", "$(id)", "fe80::1%a"]}
  settings: |
    nameserver -x
        server: https://localhost:6443
    pause_image = "localhost/pause"
  want: ""

a node of a hosted cluster:
  role: worker
  cluster: {api: "https://api.c.hypershift.local:443"}
  settings: "    server: https://192.0.2.1:6443"
  want: |
    curl ENDPOINT=192.0.2.1:6443
    curl ENDPOINT=192.0.2.1:6443
    openssl ENDPOINT=192.0.2.1:6443 NAME= PROXY=
