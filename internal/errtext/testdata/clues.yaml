# A message and its clue.
- text: |-
    ADegraded: 1 of 3 pods are ready
    BDegraded: Get "https://a.example.com/healthz": dial tcp 192.0.2.1:443: connect: connection refused
  want: 'Get "https://a.example.com/healthz": dial tcp 192.0.2.1:443: connect: connection refused'
- text: |-
    ADegraded: pod/a is terminated: Error: I0102 03:04:05.000000       1 main.go:10] up
    ADegraded: F0102 03:04:05.000000       1 main.go:10] no config
  want: no config
- text: 'Degraded: no bucket'
  want: no bucket
- text: all is well
  want: all is well
- text: 'degraded: A=False (Down: no minimum availability: x), B=False (Unmet: pod a: no node), C=Unknown (Later: no route)'
  want: 'pod a: no node'
- text: 'no sandbox: rpc error: code = Unknown desc = layer not known'
  want: 'no sandbox: layer not known'
- text: secret \\\"a\\\" not found
  want: secret "a" not found
- text: 'wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: a little long'
  want: 'wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: wrapped: a little long'
