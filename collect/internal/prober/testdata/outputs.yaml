a name: {tool: getent, text: "192.0.2.5       STREAM api-int.c\n192.0.2.5       DGRAM\n", want: '"ok","addresses":["192.0.2.5"]'}
no name: {tool: getent, status: 2, want: '"unresolved"'}
a record behind an alias:
  tool: dig
  text: ";; ->>HEADER<<- opcode: QUERY, status: NOERROR, id: 1\napi-int.c.\t60\tIN\tCNAME\tlb.c.\nlb.c.\t60\tIN\tA\t192.0.2.5\n"
  want: '"ok","addresses":["192.0.2.5"]'
no record: {tool: dig, text: "status: NXDOMAIN, id: 1", want: no-record}
a name without addresses: {tool: dig, text: "status: NOERROR, id: 1\nstatus: NOERROR, id: 2", want: no-record}
one of two queries lost: {tool: dig, text: "status: NOERROR, id: 1\n;; connection timed out; no servers could be reached", want: '"timeout"'}
a query refused: {tool: dig, text: "status: REFUSED, id: 1", want: server-fails}
no nameserver there: {tool: dig, text: ";; communications error to 192.0.2.53#53: connection refused\n;; no servers could be reached", want: '"refused"'}

ready: {tool: curl, text: "*   Trying 192.0.2.5:6443...\n< HTTP/2 200\nstatus 200\n", want: '"address":"192.0.2.5","outcome":"ok","httpStatus":200'}
refused, by an old curl:
  tool: curl
  text: "*   Trying 192.0.2.5...\n* connect to 192.0.2.5 port 6443 failed: Connection refused\nstatus 000\n"
  status: 7
  want: '"address":"192.0.2.5","outcome":"refused"'
dropped: {tool: curl, text: "*   Trying [2001:db8::5]:6443...\n* Connection timed out after 5001 milliseconds\nstatus 000\n", status: 28, want: '"2001:db8::5","outcome":"timeout"'}
connected to no avail: {tool: curl, text: "* Connected to api-int.c (192.0.2.5) port 6443\n* Operation timed out after 5000 milliseconds\n", status: 28, want: silent}
a balancer without a target: {tool: curl, text: "* OpenSSL SSL_connect: SSL_ERROR_SYSCALL\n", status: 35, want: closed}
a slow lookup is no dead balancer: {tool: curl, text: "* Resolving timed out after 5000 milliseconds\n", status: 28, want: unresolved}
a curl that does not know an option: {tool: curl, text: "curl: option --noproxy: is unknown\n", status: 2, want: '"unknown"'}

open: {tool: bash, text: "connecting\n", want: '"ok"'}
prohibited: {tool: bash, text: "connecting\nbash: connect: No route to host\n", status: 1, want: unreachable}
no answer: {tool: bash, text: "connecting\n", status: 124, want: '"timeout"'}
a host too busy to try: {tool: bash, status: 124, want: '"unknown"'}

a router tells:
  tool: ping
  text: |
    size 1472
    From 192.0.2.1 icmp_seq=1 Frag needed and DF set (mtu = 1450)
    3 packets transmitted, 0 received, +3 errors, 100% packet loss, time 410ms
    size 1372
    3 packets transmitted, 3 received, 0% packet loss, time 410ms
  want: '"passed":1400,"lost":1500,"reported":1450'
a ping that did not end: {tool: ping, text: "size 1472\nPING 192.0.2.10", status: 124, want: '"passed":0,"lost":0'}

two sources:
  tool: chronyc
  text: "^,*,192.0.2.123,2,10,357,12,-0.000120000,-0.000130000,0.020000000\n^,?,192.0.2.124,0,6,0,4294967295,0.000000000,0.000000000,0.000000000\n"
  want: '"answered":7,"selected":true,"offsetSeconds":-0.00012},{"address":"192.0.2.124","answered":0'

a slow disk:
  tool: metrics
  text: |
    etcd_disk_wal_fsync_duration_seconds_bucket{le="0.016"} 900000
    etcd_disk_wal_fsync_duration_seconds_bucket{le="0.032"} 980000
    etcd_disk_wal_fsync_duration_seconds_bucket{le="0.064"} 995000
    etcd_disk_wal_fsync_duration_seconds_bucket{le="+Inf"} 1e+06
  want: '"count":1000000,"p99AboveSeconds":0.032'
half a histogram: {tool: metrics, text: "etcd_disk_wal_fsync_duration_seconds_bucket{le=\"0.016\"} 9\n", want: "null"}
