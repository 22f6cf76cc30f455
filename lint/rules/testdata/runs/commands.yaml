# Captured text stays one word of a command.
input: |
  May 01 10:00:00 a agent[1]: lost disk $(id); it's
  May 01 10:00:00 a agent[1]: lost disk sdb
rule: |
  id: a/b
  summary: x
  per: []
  logs: [{regexp: 'lost disk (?P<disk>.+)'}]
cases:
  - more: "steps: [{text: x, command: 'ls ${disk} ${pod}'}]"
    findings: ["{x ls '$(id); it'\\''s' POD }"]
  - more: "steps: [{text: x, command: 'ls ${list:disk}'}]"
    findings: ["{x ls '$(id); it'\\''s' sdb }"]
  - more: "steps: [{text: x, command: date, onRole: master}]"
    findings: ["{x ssh core@HOST date }"]
