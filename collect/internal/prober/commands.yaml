# Every command that a probe runs on a host. Values reach it as variables, and never as text of the script.
# A test holds docs/collecting.md to the same commands.

settings:
  tool: ip
  script: |
    ip -o link; ip -o addr; ip -o route show default; ip neigh
    for peer in $PEERS; do ip -o route get "$peer"; done
    grep -s '^nameserver' /etc/resolv.conf
    grep -hsE '^ *(server|certificate-authority-data):' /var/lib/kubelet/kubeconfig /etc/kubernetes/kubeconfig /opt/openshift/auth/kubeconfig-kubelet
    grep -hsE '^ *(\[\[registry|location|insecure|pause_image |RELEASE_IMAGE=)' /etc/containers/registries.conf /etc/crio/crio.conf.d/* /usr/local/bin/release-image-download.sh
    grep -hsE '(HTTPS|NO)_PROXY=' /etc/mco/proxy.env /etc/profile.d/proxy.sh | sed 's,//.*@,//,'
    grep -sE '^\s*[0-9.]+/[0-9]+' /etc/keepalived/keepalived.conf
    ls -d /etc/coredns/Corefile /etc/{docker,containers}/certs.d/* 2>/dev/null

resolve:
  tool: getent
  script: getent ahosts "$NAME"

ask:
  tool: dig
  script: for type in A AAAA; do dig +time=2 +tries=2 +noall +comments +answer "@$SERVER" "$NAME" $type & done; wait

readyz:
  tool: curl
  script: curl -q -gksv -m 5 -A bundlegather/probe --noproxy '*' -o /dev/null -w 'status %{http_code}\n' "https://$ENDPOINT/readyz"

connect:
  tool: bash
  script: echo connecting; exec 3<>"/dev/tcp/$HOST/$PORT"

ping:
  tool: ping
  script: for size in $SIZES; do echo "size $size"; ping -n -c 3 -i 0.2 -W 1 -M do -s "$size" "$ADDRESS" && break; done

ownAddress:
  tool: arping
  script: set -- $(ip -o addr show to "$ADDRESS"); [[ $(ip -o link show dev "$2") == *link/ether* ]] && arping -D -c 1 -w 1 -I "$2" "$ADDRESS"

otherAddress:
  tool: arping
  script: arping -b -c 2 -w 2 -I "$NIC" "$ADDRESS"

time:
  tool: chronyc
  script: chronyc -c -n sources

etcd:
  tool: curl
  script: |
    set -- /etc/kubernetes/static-pod-resources/etcd-certs/secrets/etcd-all-*/etcd-peer-*.crt
    if [ -e "$1" ]; then set -- -k --cert "$1" --key "${1%.crt}.key" https://127.0.0.1:2379/metrics; else set -- http://127.0.0.1:2379/metrics; fi
    curl -q -sS -m 5 --noproxy '*' "$@" | grep '^etcd_disk_.*_duration_seconds_bucket'

handshake:
  tool: openssl
  script: openssl s_client -showcerts -connect "$ENDPOINT" ${NAME:+-servername "$NAME"} ${PROXY:+-proxy "$PROXY"}
