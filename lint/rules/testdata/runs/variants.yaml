# Variants have their own advice.
input: |
  -- control-plane/a/failed-units.txt --
  backup.service loaded failed failed Backup
  -- control-plane/a/journals/backup.log --
  May 01 10:00:00 a backup[1]: error: the tape is jammed
  -- control-plane/a/journals/agent.log --
  May 01 10:00:00 a agent[1]: lost disk sda
rule: |
  id: site/test
  title: x
  unit: {names: back*}
  logs: [{contains: [lost disk], units: [agent]}]
  steps: [{text: Wipe., risk: All., command: wipe}, {text: Elsewhere., when: {role: bootstrap}}]
  variants:
  - {name: disk, regexp: 'disk (?P<disk>sd.)', summary: '${disk}${on}${pod|}', steps: [{text: 'Replace ${disk}.'}]}
  - {name: other, severity: warning, summary: '${unit}: ${clue}', steps: [{text: Look.}]}
cases:
  - findings: ["error disk sda on a; control-plane/a/journals/agent.log:1 lost disk sda; [{Replace sda.  } {Wipe. wipe All.}]", "warning other backup: the tape is jammed; control-plane/a/journals/backup.log:1 error: the tape is jammed; [{Look.  }]"]
