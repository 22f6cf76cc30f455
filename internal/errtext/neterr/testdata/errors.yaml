# An error, and what is read from it. The layers are 1 lookup, 2 connect, 3 TLS and 4 HTTP. One without want is no failed request.
- text: 'Get "https://api-int.c.test:6443/api/v1/nodes?limit=5": dial tcp: lookup api-int.c.test on 10.0.0.2:53: no such host'
  want: {Layer: 1, Fault: no such host, Host: api-int.c.test, Port: 6443, Path: /api/v1/nodes, Name: api-int.c.test, Resolver: 10.0.0.2}
- text: 'Unable to connect to the server: dial tcp: lookup api.c.test: no such host'
  want: {Layer: 1, Fault: no such host, Host: api.c.test, Name: api.c.test}
- text: 'pinging container registry r.test: Get "https://r.test/v2/": proxyconnect tcp: dial tcp: lookup p.test on [::1]:53: read udp [::1]:38212->[::1]:53: read: connection refused'
  want: {Layer: 1, Fault: connection refused, Host: r.test, Port: 443, Path: /v2/, Name: p.test, Resolver: '::1', Proxy: true, Registry: true}
- text: 'lookup a.test on 172.30.0.10:53: read udp 10.128.0.4:5353-\u003e172.30.0.10:53: i/o timeout'
  want: {Layer: 1, Fault: timeout, Host: a.test, Name: a.test, Resolver: 172.30.0.10}
- text: 'see https://docs.test/dns: lookup a.test. on 10.0.0.2:53: server misbehaving'
  want: {Layer: 1, Fault: server misbehaving, Host: a.test, Name: a.test, Resolver: 10.0.0.2}
- text: 'Get https://10.0.0.5:22623/config/master: dial tcp 10.0.0.5:22623: getsockopt: no route to host'
  want: {Layer: 2, Fault: no route to host, Host: 10.0.0.5, Port: 22623, Path: /config/master, Dialled: '10.0.0.5:22623'}
- text: 'err="Get \\\"https://[fd00::5]:6443/readyz\\\": dial tcp [fd00::5]:6443: connect: connection refused"'
  want: {Layer: 2, Fault: connection refused, Host: 'fd00::5', Port: 6443, Path: /readyz, Dialled: '[fd00::5]:6443'}
- text: 'Get "http://u:p@a.test/x": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout'
  want: {Layer: 2, Fault: timeout, Host: a.test, Port: 80, Path: /x, Dialled: '10.0.0.9:3128', Proxy: true}
- text: 'read tcp 10.0.0.7:41234->10.0.0.5:6443: read: connection reset by peer'
  want: {Layer: 2, Fault: connection reset, Host: 10.0.0.5, Port: 6443, Dialled: '10.0.0.5:6443'}
- text: 'Get \"https://a.test:6443/api?a=1\u0026b=2\": EOF'
  want: {Layer: 2, Fault: EOF, Host: a.test, Port: 6443, Path: /api}
- text: 'RouteHealthDegraded: failed to GET route: EOF'
  want: {Layer: 2, Fault: EOF}
- text: 'Unable to connect to the server: EOF'
  want: {Layer: 2, Fault: EOF}
- text: 'Get "https://a.test/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)'
  want: {Layer: 4, Fault: timeout, Host: a.test, Port: 443, Path: /}
- text: 'Get "https://a.test": Forbidden'
  want: {Layer: 4, Fault: HTTP status, Host: a.test, Port: 443, Proxy: true, Status: 403}
- text: 'Get "https://a.test": net/http: TLS handshake timeout'
  want: {Layer: 3, Fault: TLS handshake timeout, Host: a.test, Port: 443}
- text: 'Get "https://w:10250/logs": remote error: tls: internal error'
  want: {Layer: 3, Fault: TLS internal error, Host: w, Port: 10250, Path: /logs}
- text: 'x509: certificate signed by unknown authority (possibly because of \"crypto/rsa: verification error\" while trying to verify candidate authority certificate \"root-ca\")'
  want: {Layer: 3, Fault: unknown authority, Authority: root-ca}
- text: 'tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2024-04-08T14:00:00+02:00 is after 2024-04-08T11:00:00Z, more'
  want: {Layer: 3, Fault: certificate expired, Clock: '2024-04-08T12:00:00Z', Bound: '2024-04-08T11:00:00Z'}
- text: 'x509: certificate has expired or is not yet valid: current time 2024-04-08T12:00:00Z is before 2024-04-08T13:00:00Z'
  want: {Layer: 3, Fault: certificate not yet valid, Clock: '2024-04-08T12:00:00Z', Bound: '2024-04-08T13:00:00Z'}
- text: 'x509: certificate has expired or is not yet valid'
  want: {Layer: 3, Fault: certificate expired or not yet valid}
- text: 'x509: certificate is valid for a.test, *.b.test, not c.test"'
  want: {Layer: 3, Fault: certificate for another name, Host: c.test, Name: c.test, ValidFor: [a.test, '*.b.test']}
- text: 'x509: certificate relies on legacy Common Name field, use SANs instead'
  want: {Layer: 3, Fault: bad certificate}
- text: 'initializing source docker://r.test/o/release:4.17: reading manifest 4.17 in r.test/o/release: manifest unknown'
  want: {Layer: 4, Fault: manifest unknown, Host: r.test, Port: 443, Registry: true, Image: 'r.test/o/release:4.17'}
- text: 'Error reading manifest sha256:ab in r.test:5000/o: unauthorized: authentication required'
  want: {Layer: 4, Fault: unauthorized, Host: r.test, Port: 5000, Registry: true, Image: 'r.test:5000/o@sha256:ab'}
- text: 'Failed to pull image "r.test/o:1": failed to resolve reference "r.test/o:1": r.test/o:1: not found'
  want: {Layer: 4, Fault: manifest unknown, Host: r.test, Port: 443, Registry: true, Image: 'r.test/o:1'}
- text: 'failed to resolve reference "r.test/o:1": unexpected status from HEAD request to https://r.test/v2/o/manifests/1: 401 Unauthorized'
  want: {Layer: 4, Fault: unauthorized, Host: r.test, Port: 443, Registry: true, Image: 'r.test/o:1', Status: 401}
- text: 'reading manifest 1 in r.test/o: received unexpected HTTP status: 503 Service Unavailable'
  want: {Layer: 4, Fault: HTTP status, Host: r.test, Port: 443, Registry: true, Image: 'r.test/o:1', Status: 503}
- text: 'source docker://r.test/o:1: (Mirrors also failed: [m.test:5000/o:1: reading manifest 1 in m.test:5000/o: manifest unknown]): r.test/o:1: Get "https://r.test/v2/": dial tcp: lookup r.test: no such host'
  want: {Layer: 4, Fault: manifest unknown, Host: m.test, Port: 5000, Registry: true, Image: 'r.test/o:1', Mirror: true}
- text: '(Mirrors also failed: [m.test/o:1: manifest unknown]\n[n.test/o:1: Get "https://n.test/v2/": dial tcp [fd00::1]:443: i/o timeout]): r.test/o:1: unauthorized: no'
  want: {Layer: 2, Fault: timeout, Host: n.test, Port: 443, Path: /v2/, Dialled: '[fd00::1]:443', Registry: true, Image: 'r.test/o:1', Mirror: true}
- text: '[m.test/o:1: manifest unknown]): r.test/o:1: Get "https://r.test/v2/": EOF'
  want: {Layer: 4, Fault: manifest unknown, Host: m.test, Port: 443, Registry: true, Image: 'r.test/o:1', Mirror: true}
- text: The connection to the server api.c.test:6443 was refused - did you specify the right host or port?
  want: {Layer: 2, Fault: connection refused, Host: api.c.test, Port: 6443}
- text: 'curl: (6) Could not resolve host: a.test; Unknown error'
  want: {Layer: 1, Fault: lookup failed, Host: a.test, Name: a.test}
- text: 'curl: (7) Failed to connect to a.test port 22623 after 2 ms: Couldn''t connect to server'
  want: {Layer: 2, Fault: connection refused, Host: a.test, Port: 22623}
- text: 'curl: (7) Failed connect to a.test:6443; No route to host'
  want: {Layer: 2, Fault: no route to host, Host: a.test, Port: 6443}
- text: 'curl: (56) Received HTTP code 407 from proxy after CONNECT'
  want: {Layer: 4, Fault: HTTP status, Proxy: true, Status: 407}
- text: 'http: TLS handshake error from 10.0.0.1:4444: EOF'
- text: 'http: TLS handshake error from 10.0.0.1:4444: remote error: tls: bad certificate'
- text: 'pods "a" is invalid: spec: Forbidden: may not change'
- text: 'rpc error: code = DeadlineExceeded desc = context deadline exceeded'
- text: 'failed to list *v1.Pod: Unauthorized'
- text: 'pulling image "r.test/o:1": sh: jq: not found'
- text: 'lookup table: empty'
- text: 'Get "https://a.test/" returned a body that is bad: EOF'
