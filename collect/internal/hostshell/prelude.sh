# Starts every script. It lowers the priority and defines run, which follows a command's
# output with a line of the marker, the exit status and the end of its standard error.
if [ "$prepared" != $$ ]; then # a shell may run several scripts
	export LC_ALL=C TZ=UTC SYSTEMD_COLORS=0 PATH="$PATH:/usr/local/bin:/usr/sbin:/sbin"
	set -o pipefail
	{ renice -n 10 -p $$; ionice -c 2 -n 7 -p $$; } >/dev/null 2>&1
	prepared=$$
fi
have() { command -v "$1" >/dev/null || { echo "the host has no $1" >&2; return 127; }; }
# These run in a subshell, which exec spares another fork.
readfile() { [ -e "$1" ] || { echo "the host has no $1" >&2; return 127; }; exec cat -- "$1"; }
within() { have "$2" && exec timeout -k 5 "$@"; }
merged() { have "$1" && "$@" 2>&1; }
gzipped() { have "$1" && "$@" | gzip -1; }
# SECONDS TOOL SCRIPT NAME=VALUE...
probe() { for pair in "${@:4}"; do export "$pair"; done; have "$2" && exec timeout -k 1 "$1" bash -c "$3" 2>&1; }
run() {
	{ err=$(have "$1" 2>&1 && "$@" 2>&1 >&3 3>&- </dev/null); status=$?; } 3>&1
	[ ${#err} -le 600 ] || err=${err: -600}
	printf '\n%s %d %s\n' "$marker" "$status" "${err//$'\n'/ }"
}

role() (
	cd /etc/kubernetes 2>/dev/null
	if [ -e /usr/local/bin/bootkube.sh ] || [ -d /opt/openshift/manifests ]; then echo bootstrap
	elif ls manifests/etcd* >/dev/null 2>&1 || ls manifests/kube-apiserver* >/dev/null 2>&1 || [ -d static-pod-resources/etcd-certs ]; then echo master
	elif grep -qs node-role.kubernetes.io/master /etc/systemd/system/kubelet.service; then echo master
	elif [ -d /etc/kubernetes ]; then echo worker
	fi
)

# The masters that the host's load balancer and etcd know.
peers() { grep -hsoE 'server +[^ ]+ +[^ ]+:6443|https://[^/",= ]+:23(79|80)' /etc/haproxy/haproxy.cfg /etc/kubernetes/manifests/etcd*; }

# Those of the named services of which the journal has no entry. The lists of names can end early in
# a damaged journal, so one search for all that they lack has to agree.
silent_units() {
	local known found silent=()
	known=$(journalctl --quiet --field=_SYSTEMD_UNIT && journalctl --quiet --field=UNIT) || return
	for unit; do [[ $'\n'$known == *$'\n'"$unit".service* ]] || silent+=("$unit"); done
	[ ${#silent[@]} -gt 0 ] || return 0
	found=$(journalctl --no-pager --quiet --lines=1 "${silent[@]/#/--unit=}") && [ -z "$found" ] && echo "${silent[@]}"
}

# No key leaves the host, even from a file that holds both.
only_certificates='FNR == 1 { on = 0 } /^-----BEGIN CERTIFICATE-----/ { print "file " FILENAME; on = 1 } on { print } /^-----END/ { on = 0 }'
certificates() { awk "$only_certificates" "$@"; }

# Old revisions and the public CA bundle rightly hold expired certificates.
certificates_in_use() {
	find -L /etc/kubernetes/static-pod-resources/*-certs /etc/kubernetes/pki /etc/kubernetes/kubelet-ca.crt \
		/var/lib/kubelet/pki/kubelet-client-current.pem /var/lib/kubelet/pki/kubelet-server-current.pem /opt/openshift/tls \
		-type f \( -name '*.crt' -o -name '*.pem' \) ! -path '*trusted-ca*' -exec awk "$only_certificates" {} + 2>/dev/null
	true
}
