# What Text and the writer make of each text: the secret goes, and no more.
- in: 'http://u:fa/ke#1@proxy.example:3128/x'
  want: 'http://u:REDACTED@proxy.example:3128/x'
- in: 'http://u:fa@ke@proxy.example, http://v:fake@b.example'
  want: 'http://u:REDACTED@proxy.example, http://v:REDACTED@b.example'
- in: 'http://me@corp.example:fake@proxy.example'
  want: 'http://me@corp.example:REDACTED@proxy.example'
- in: '{"password":"fa\"ke\\","b":1}'
  want: '{"password":"REDACTED","b":1}'
- in: '"{\"password\":\"fa\\\"ke\\\\\",\"b\":1}"'
  want: '"{\"password\":\"REDACTED\",\"b\":1}"'
- in: 'x {"password":12345678,"b":1}'
  want: 'x {"password":"REDACTED","b":1}'
- in: 'x {"auth":"ZmFrZTpmYW'
  want: 'x {"auth":"REDACTED'
- in: 'password: a fake phrase'
  want: 'password: REDACTED'
- in: '"user: a\npassword: a fake phrase\nport: 1"'
  want: '"user: a\npassword: REDACTED\nport: 1"'
- in: "password: 'it''s fake' # note"
  want: "password: 'REDACTED' # note"
- in: 'x password=fa,k&e;1 user=a'
  want: 'x password=REDACTED user=a'
- in: 'x password: fakeword'
  want: 'x password: REDACTED'
- in: '/a.ign?Expires=1&Signature=FAKE0fake0FAKE0fake0FAKE%3D'
  want: '/a.ign?Expires=1&Signature=REDACTED'
- in: 'x credentials=long«Fake0» y'
  want: 'x credentials=REDACTED y'
- in: '/cb?token=fake&state=1'
  want: '/cb?token=REDACTED&state=1'
- in: 'bad token eyJhbGciOiJub25lIn0.eyJzdWIiOiJmYWtlIn0.ZmFrZQ.'
  want: 'bad token REDACTED.'
- in: 'id AKIAraw«FAKEFAKEFAKEFAKE» denied'
  want: 'id AKIAREDACTED denied'
- in: 'ghp_raw«fakefakefakefakefakefakefakefakefake»'
  want: 'ghp_REDACTED'
- in: 'sent Basic ZmFrZTpmYWtl'
  want: 'sent Basic REDACTED'
- in: 'x %7B%22auth%22%3A%22fake1%22%7D'
  want: 'x %7B%22auth%22%3A%22REDACTED%22%7D'
- in: 'data:,%!B(MISSING)%!a(MISSING)uths%!A(MISSING)fake end'
  want: 'data:,REDACTED end'
- in: "a:\n  password: |\n    fake\n\n    fake\n  user: b\n"
  want: "a:\n  password: |\n    REDACTED\n\n    REDACTED\n  user: b\n"
- in: "T a:\nT   password: >-\nT     fake\nT   user: b\n"
  want: "T a:\nT   password: >-\nT     REDACTED\nT   user: b\n"
- in: "password: \"fake\n  fake\"\nuser: b"
  want: "password: \"REDACTED\n  REDACTED\"\nuser: b"
- in: "\u001b[36mpassword\u001b[0m=fake1 a"
  want: "\u001b[36mpassword\u001b[0m=REDACTED a"
- in: "kind: Secret\nmetadata:\n  name: a\nstringData:\n  a: fake\n  b: |\n    fake: 1\n  ca.crt: kept\ntype: Opaque\n---\ndata:\n  a: kept\n"
  want: "kind: Secret\nmetadata:\n  name: a\nstringData:\n  a: REDACTED\n  b: |\n    REDACTED\n  ca.crt: kept\ntype: Opaque\n---\ndata:\n  a: kept\n"
- in: "- apiVersion: v1\n  data:\n    a: ZmFrZQ==\n  kind: Secret\n- apiVersion: v1\n  data:\n    a: kept\n  kind: ConfigMap"
  want: "- apiVersion: v1\n  data:\n    a: REDACTED\n  kind: Secret\n- apiVersion: v1\n  data:\n    a: kept\n  kind: ConfigMap"
- in: "data:\n  a: ZmFrZQ==\nkind: Secret"
  want: "data:\n  a: REDACTED\nkind: Secret"
- in: "content mismatch for file \"/var/lib/kubelet/config.json\" (-want +got):\n- \t\"ZmFrZTpmYWtlMQ\",\n+ \t0x66, 0x61, // +|fa|\nmarking degraded"
  want: "content mismatch for file \"/var/lib/kubelet/config.json\" (-want +got):\n- \t\"REDACTED\",\n+ \tREDACTED\nmarking degraded"
- in: 'content mismatch for file /var/lib/kubelet/config.json: \n\nA: ZmFrZTpmYWtlMQ\"}\n\nB: ZmFrZTpmYWtlMg\"}'
  want: 'content mismatch for file /var/lib/kubelet/config.json: REDACTED'
- in: "password:\n  fake\nuser: b"
  want: "password:\n  REDACTED\nuser: b"
- in: 'GET https://s.example/b.ign?Expires=1&Signature=FAKE0fake%2FFAKE0%3D: attempt #1'
  want: 'GET https://s.example/b.ign?Expires=1&Signature=REDACTED: attempt #1'
- in: 'GET https://s.example/a?token=fake: attempt #1'
  want: 'GET https://s.example/a?token=REDACTED: attempt #1'
- in: 'netroot=iscsi:boot:fake@192.0.2.9::3260::iqn'
  want: 'netroot=iscsi:boot:REDACTED@192.0.2.9::3260::iqn'
- in: 'sshpass -p fake ssh -p 2222 a'
  want: 'sshpass -p REDACTED ssh -p 2222 a'
- in: 'htpasswd -b /tmp/users alice fake failed'
  want: 'htpasswd -b /tmp/users alice REDACTED failed'
- in: 'redis-cli --tls-password=fake -a fake'
  want: 'redis-cli --tls-password=REDACTED -a REDACTED'
- in: 'source: data:,fake'
  want: 'source: data:,REDACTED-4-bytes'
# A diff keeps its frame. The lines of other programs within it, and all after it, stay.
- in: |
    Jan 02 03:04:05 a daemon[1]: Raw diff:
    Jan 02 03:04:05 a daemon[1]:   v1.MachineConfigSpec{
    Jan 02 03:04:05 a daemon[1]:   	Raw: bytes.Join({
    Jan 02 03:04:05 a crio[2]:   indented
    Jan 02 03:04:05 a daemon[1]: - 		`fa"ke`,
    Jan 02 03:04:05 a daemon[1]:   		... // 64 identical bytes
    Jan 02 03:04:05 a daemon[1]:   	}, ""),
    Jan 02 03:04:05 a daemon[1]:   }
    Jan 02 03:04:05 a daemon[1]:   indented
  want: |
    Jan 02 03:04:05 a daemon[1]: Raw diff:
    Jan 02 03:04:05 a daemon[1]:   v1.MachineConfigSpec{
    Jan 02 03:04:05 a daemon[1]:   	Raw: bytes.Join({
    Jan 02 03:04:05 a crio[2]:   indented
    Jan 02 03:04:05 a daemon[1]: - 		`REDACTED`,
    Jan 02 03:04:05 a daemon[1]:   		... // 64 identical bytes
    Jan 02 03:04:05 a daemon[1]:   	}, ""),
    Jan 02 03:04:05 a daemon[1]:   }
    Jan 02 03:04:05 a daemon[1]:   indented
- in: "E0102 03:04:05.1 1 daemon.go:1] content mismatch for file /etc/a: fake\n\nA: fake\nfake\nI0102 03:04:06.1 1 daemon.go:2] next\nplain"
  want: "E0102 03:04:05.1 1 daemon.go:1] content mismatch for file /etc/a: REDACTED\n\nA: REDACTED\nREDACTED\nI0102 03:04:06.1 1 daemon.go:2] next\nplain"
# In a terminal, the command tells that its output is secret.
- in: "[a@b ~]$ oc get secret db -o jsonpath='{.data.a}' | base64 -d\nfake[a@b tmp]$ ls\nkept"
  want: "[a@b ~]$ oc get secret db -o jsonpath='{.data.a}' | base64 -d\nREDACTED[a@b tmp]$ ls\nkept"
- in: "$ oc extract secret/db --to=-\n# a\nfake\n$ cat auth/kubeadmin-password\nfake\n\nkept\n$ oc get secret db\nkept"
  want: "$ oc extract secret/db --to=-\n# a\nREDACTED\n$ cat auth/kubeadmin-password\nREDACTED\n\nkept\n$ oc get secret db\nkept"
- in: "> kind: Secret\n> data:\n>   a: ZmFrZQ==\n> type: Opaque"
  want: "> kind: Secret\n> data:\n>   a: REDACTED\n> type: Opaque"
