# The faults that only a probe can tell apart. lab.sh reads this file, and its head lists them.

BALANCER=$NET.2 NAMESERVERS=("$NET.53" "$NET.54")

service() { # HOST NAME ADDRESS:PORT COMMAND...: (re)start a server, and wait until it listens
	stop "$1" "$2"
	on "$1" systemd-run --quiet --collect --unit="$2" "${@:4}"
	await "$2 listens" on "$1" sh -c "ss -Hltn src $3 | grep -q ."
}
stop() { on "$1" systemctl stop "${@:2}" 2>/dev/null || true; }

forward() { # HOST NAME FROM TO [BIND OPTION...]
	printf 'listen l\nmode tcp\nbind %s\nserver s %s\ntimeout connect 5s\ntimeout client 1h\ntimeout server 1h\n' "$3 ${*:5}" "$4" | put "$1" "/run/$2.cfg"
	service "$1" "$2" "$3" haproxy -db -n 200 -f "/run/$2.cfg"
}

nameserver() { # NUMBER [OPTION...]
	service bootstrap "lab-dns$1" "${NAMESERVERS[$1]}:53" dnsmasq --keep-in-foreground --conf-file=/dev/null --pid-file= --user=root \
		--no-resolv --no-hosts --bind-interfaces --listen-address="${NAMESERVERS[$1]}" --local=/lab.test/ "${@:2}"
}

kubelet_uses() { # NODE SERVER
	on "$1" sh -ec "sed -i 's,server: .*,server: https://$2:6443,' /var/lib/kubelet/kubeconfig; systemctl restart kubelet"
	await "$1 serving" serving "$1"
}

fault_named() {
	local a
	for a in "$BALANCER" "${NAMESERVERS[@]}"; do on bootstrap ip addr add "$a/32" dev eth0; done
	heal_record
	nameserver 1 --host-record="api-int.lab.test,$BALANCER"
	heal_balancer
	printf 'nameserver %s\n' "${NAMESERVERS[@]}" | put worker-0 /etc/resolv.conf
	kubelet_uses worker-0 api-int.lab.test
}
heal_named() {
	resolv worker-0
	kubelet_uses worker-0 "$API"
	stop bootstrap lab-dns0 lab-dns1 lab-balancer
	local a
	for a in "$BALANCER" "${NAMESERVERS[@]}"; do on bootstrap ip addr del "$a/32" dev eth0; done
}

fault_record() { nameserver 0; }
heal_record() { nameserver 0 --host-record="api-int.lab.test,$BALANCER"; }

fault_balancer() { stop bootstrap lab-balancer; }
heal_balancer() { forward bootstrap lab-balancer "$BALANCER:6443" "$API:6443"; }

fault_interposer() {
	on bootstrap openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj '/CN=Inspecting Proxy' \
		-addext subjectAltName=DNS:api-int.lab.test -out /run/proxy.pem -keyout /run/proxy.pem.key 2>/dev/null
	forward bootstrap lab-balancer "$BALANCER:6443" "$API:6443 ssl verify none" ssl crt /run/proxy.pem
}
heal_interposer() { heal_balancer; }

# The lab's etcd listens only on loopback, so it gets the master's address too.
etcd_rule() { on master-0 iptables "$1" INPUT -p tcp --dport 2379 -s "$NET.${ADDR[worker-0]}" -j DROP; }
fault_firewall() {
	forward master-0 lab-etcd "$API:2379" 127.0.0.1:2379
	k label node worker-0 node-role.kubernetes.io/master= >/dev/null
	etcd_rule -I
}
heal_firewall() {
	etcd_rule -D
	k label node worker-0 node-role.kubernetes.io/master- >/dev/null
	stop master-0 lab-etcd
}

fault_mtu() { lan ip link set "$1" mtu 1400; }
heal_mtu() { lan ip link set "$1" mtu 1500; await "$1 serving" serving "$1"; }

# The others keep to the rightful holder, so that a test does not depend on who answers ARP first.
fault_duplicate() {
	local address=$NET.${ADDR[worker-0]} mac
	mac=$(on worker-0 cat /sys/class/net/eth0/address)
	lan ip neigh replace "$address" lladdr "$mac" dev br0 nud permanent
	on master-0 ip neigh replace "$address" lladdr "$mac" dev eth0 nud permanent
	on bootstrap ip addr add "$address/32" dev eth0
}
heal_duplicate() {
	local address=$NET.${ADDR[worker-0]}
	on bootstrap ip addr del "$address/32" dev eth0
	lan ip neigh del "$address" dev br0
	on master-0 ip neigh del "$address" dev eth0
}
