# A long message, and what its clue must keep.
- text: 'hosts a, b and c never joined: see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: it is valid for ::1, a, not b'
  keeps:
  - hosts a, b and c never joined
  - for ::1, a, not b
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: (Mirrors also failed: [m.test/a: manifest unknown]): r.test/a: pinging container registry r.test: see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, '
  keeps:
  - 'm.test/a: manifest unknown'
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: 1 node had taint {a.io/master: }, which the pod does not tolerate)]'
  keeps:
  - 'taint {a.io/master: }'
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: 2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No victims.see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, '
  keeps:
  - Insufficient cpu
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: Get "https://a.example.com/b": dial tcp 192.0.2.1:443: i/o timeout'
  keeps:
  - a.example.com
  - '192.0.2.1:443: i/o timeout'
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: Route "shop" is invalid: spec.host: Invalid value: "a b": a host must be a name, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, '
  keeps:
  - '"shop" is invalid'
  - spec.host
  - 'value: "a b"'
  - a host must be
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: no object ''https://b.example.com/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/deep/boot-7.img'' was found'
  keeps:
  - b.example.com
  - /boot-7.img
  - was found
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: proxy http://user:fake-canary@proxy.example.com: no such host'
  keeps:
  - 'proxy.example.com: no such host'
- text: 'while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: while syncing the example: the caller ''0a1b2c3d0a1b2c3d0a1b2c3d0a1b2c3d'' may not perform ''disks/write'' here. see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, see the manual for more on this, '
  keeps:
  - perform 'disks/write'
