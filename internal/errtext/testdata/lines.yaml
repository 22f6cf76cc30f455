# A raw line, and its level and text.
- text: '++ echo ''Error: no bridge'''
  want: 'Noise ++ echo ''Error: no bridge'''
- text: '/a/b.rb:3:in `token'': no queue (KeyError)'
  want: Fatal no queue (KeyError)
- text: '2020-01-02 03:04:05.000000 C | etcdmain: member removed'
  want: 'Fatal etcdmain: member removed'
- text: '2024-01-02 03:04:05.678 UTC [7] FATAL:  no lock file'
  want: Fatal no lock file
- text: "2024-01-02T03:04:05.000Z\tERROR\tsetup\tno manager\t{\"error\": \"no token\"}"
  want: 'Error no manager: no token'
- text: '2024/01/02 03:04:05 [emerg] 1#1: no certificate'
  want: Fatal no certificate
- text: '2024/01/02 03:04:05 listen tcp :80: bind: address already in use'
  want: 'Suspect listen tcp :80: bind: address already in use'
- text: 'E0102 03:04:05.000000       1 main.go:10] "Sync failed" err="open \"a\": denied" pod="b"'
  want: 'Error Sync failed: open "a": denied'
- text: E0102 03:04:05.000000       1 main.go:10] "command failed" err="bad flag"
  want: Error bad flag
- text: E0102 03:04:05.000000       1 main.go:10] "msg"="Reconciler error" "error"="no subnet" "name"="a"
  want: 'Error Reconciler error: no subnet'
- text: 'E0102 03:04:05.000000       1 main.go:10] watch ended: context canceled'
  want: 'Noise watch ended: context canceled'
- text: 'Error: unknown flag: --x'
  want: 'Error unknown flag: --x'
- text: 'Expected single docker ref, found:'
  want: 'Suspect Expected single docker ref, found:'
- text: F0102 03:04:05.000000       1 main.go:10] no config
  want: Fatal no config
- text: FATA[0000] no runtime
  want: Fatal no runtime
- text: I0102 03:04:05.000000       1 main.go:10] failed to reach the peer
  want: Mention failed to reach the peer
- text: I0102 03:04:05.000000       1 main.go:10] synced with 0 errors
  want: Plain synced with 0 errors
- text: 'KeyError: ''HOME'''
  want: 'Fatal KeyError: ''HOME'''
- text: 'a.service: Failed at step EXEC spawning /a: Permission denied'
  want: 'Suspect a.service: Failed at step EXEC spawning /a: Permission denied'
- text: 'a.service: Failed with result ''exit-code''.'
  want: 'Noise a.service: Failed with result ''exit-code''.'
- text: level=error caller=a.go:1 err="no rules"
  want: Error no rules
- text: level=error msg=Bootstrap failed to complete
  want: Error Bootstrap failed to complete
- text: 'panic: nil map'
  want: 'Fatal panic: nil map'
- text: time="2024-01-02T03:04:05Z" level=fatal msg="no store" error="disk gone"
  want: 'Fatal no store: disk gone'
- text: writing to /var/log/error.log
  want: Plain writing to /var/log/error.log
- text: '{"level":"ERROR","message":"no run","stack_trace":"a.BException: c\n\tat d"}'
  want: 'Error no run: a.BException: c'
- text: '{"level":"panic","ts":1.5,"msg":"cannot open wal","error":"crc mismatch"}'
  want: 'Fatal cannot open wal: crc mismatch'
- text: '{"level":50,"err":{"message":"no key"},"msg":"no start"}'
  want: 'Error no start: no key'
- text: '{"s":"E","msg":"no start","attr":{"error":"no lock"}}'
  want: 'Error no start: no lock'
