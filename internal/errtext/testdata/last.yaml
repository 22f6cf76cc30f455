# A log, which may go on with one line many times, and its last error.
- name: Python's chain
  text: |-
    KeyError: 'A'

    During handling of the above exception, another exception occurred:

    Traceback (most recent call last):
    OSError: no start
  want: 'OSError: no start: KeyError: ''A'''
- name: a chain of causes
  text: "a.BeanException: no bean\n\tat a.B.c(B.java:1)\nCaused by: a.StateException: no client\n\t... 3 more\nCaused by: a.FileException: /a/b.jks"
  want: 'a.BeanException: no bean: a.StateException: no client: a.FileException: /a/b.jks'
- name: a colon before another message
  text: |-
    E0102 03:04:05.000000       1 main.go:10] cannot read:
    I0102 03:04:05.000000       1 main.go:10] bye
  want: 'cannot read:'
- name: a list below a colon
  text: |-
    Error: bad settings:
      - a is 0
      - b is empty
    I0102 03:04:05.000000       1 main.go:10] bye
  want: 'bad settings: a is 0; b is empty'
- name: a list of fields
  text: |-
    a.ValidationError: 1 validation error for Env
    queue_url
  want: 'a.ValidationError: 1 validation error for Env: queue_url'
- name: a vague line alone
  text: |-
    I0102 03:04:05.000000       1 main.go:10] starting
    F0102 03:04:05.000000       1 main.go:10] leaderelection lost
  want: leaderelection lost
- name: above a usage text
  text: |-
    Error: unknown flag: --x
    Usage:
  then: '      --y   fail on error'
  times: 200
  want: 'unknown flag: --x'
- name: above systemd's lines
  text: |-
    cp: cannot stat 'a'
    + exit 1
    a.service: Main process exited, code=exited, status=1/FAILURE
    Failed to start Copy files.
  want: 'cp: cannot stat ''a'''
- name: an inner exception
  text: |-
    a.BException: no store
     ---> a.IOException: disk full
       at A.B()
  want: 'a.BException: no store: a.IOException: disk full'
- name: an orderly end
  text: |-
    I0102 03:04:05.000000       1 main.go:10] Shutting down
    E0102 03:04:05.000000       1 main.go:10] context canceled
  want: ''
- name: an outlived error
  text: E0102 03:04:05.000000       1 main.go:10] no leader
  then: I0102 03:04:05.000000       1 main.go:10] synced
  times: 60
  want: ''
- name: before the way out
  text: |-
    [ERROR] a is read-only
    [ERROR] Store initialization failed.
    [ERROR] Aborting
  want: a is read-only
- name: causes as a list
  text: |-
    Error: cannot start
    Caused by:
        0: reading a.toml
        1: denied
  want: 'cannot start: reading a.toml; denied'
- name: error before a mention
  text: |-
    E0102 03:04:05.000000       1 main.go:10] no quorum
    I0102 03:04:05.000000       1 main.go:10] probe failed
  want: no quorum
- name: fatal before a later error
  text: |-
    F0102 03:04:05.000000       1 main.go:10] no config
    E0102 03:04:05.000000       1 main.go:10] cannot flush
  want: no config
- name: klog's long value
  text: "E0102 03:04:05.000000       1 main.go:10] \"Run failed\" err=<\n\tno route table\n >"
  want: '"Run failed": no route table'
- name: printed on the way out
  text: |-
    E0102 03:04:05.000000       1 main.go:10] no metrics
    open /a: no such file or directory
  want: 'open /a: no such file or directory'
- name: the later of two errors
  text: |-
    E0102 03:04:05.000000       1 main.go:10] first
    E0102 03:04:05.000000       1 main.go:10] second
    I0102 03:04:05.000000       1 main.go:10] bye
  want: second
- name: the reason for a lost lease
  text: |-
    E0102 03:04:05.000000       1 main.go:10] cannot renew: timeout
    F0102 03:04:05.000000       1 main.go:10] leaderelection lost
  want: 'cannot renew: timeout'
