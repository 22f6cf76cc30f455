success: {status: 0, want: silence}
bad install-config: {status: 3, want: silence}
old bad install-config:
  status: 1
  log: &badConfig |
    level=fatal msg="failed to fetch Master Machines: failed to load asset \"Install Config\": platform.gcp.project: Invalid value"
  want: silence
install-config since fixed: {status: 1, oldLog: *badConfig, log: "level=fatal msg=timeout\n", want: all hosts}
interrupt: {status: 8, want: silence}
old interrupt: {status: 1, interrupted: true, want: silence}
nothing started: {status: 1, empty: true, want: a reason}
infrastructure: {status: 4, empty: true, want: all hosts}
bootstrap: {status: 5, want: all hosts}
install: {status: 6, want: no bootstrap}
only waiting: {verb: wait-for install-complete, status: 6, want: all hosts}
operators: {status: 7, want: no bootstrap}
bootstrap preserved: {status: 6, preserve: "1", want: all hosts}
old install:
  status: 1
  log: &initializing |
    level=info msg="Waiting up to 30m0s for the cluster at https://api.c.example:6443 to initialize..."
  want: no bootstrap
earlier install got on: {status: 1, oldLog: *initializing, want: all hosts}
killed: {status: 137, want: all hosts}
