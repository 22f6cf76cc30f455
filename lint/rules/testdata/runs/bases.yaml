input: |
  May 01 10:00:00 worker-3 backup-agent[812]: repository is already locked
  May 01 10:00:01 worker-3 other[9]: repository is already locked
  May 01 10:00:02 worker-3 other[9]: repository is already locked
rule: |
  base: backup
  severity: warning
  logs: [{units: [backup-agent]}]
  steps: [{text: Confirm.}]
  ---
  id: site/locked
  like: backup
  summary: locked ${count} times
  steps: [{text: Unlock.}]
cases:
  - more: "logs: [{contains: [already locked]}]"
    findings: ["warning  locked 1 times; input:1 repository is already locked; [{Unlock.  } {Confirm.  }]"]
  - more: "severity: error\nlogs: [{contains: [already locked], units: [other]}]"
    findings: [error  locked 3 times]
