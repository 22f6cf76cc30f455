# Each field of a log source.
input: |
  May 01 10:00:00 a agent[1]: lost disk sda
  May 01 10:00:00 b agent[1]: lost disk sda
  May 01 10:00:00 b other[1]: lost disk sdc
  May 01 10:01:00 a agent[1]: lost disk sdb
  May 01 10:06:00 a agent[1]: lost disk sda
  May 01 10:07:00 a agent[1]: found disk sdb
rule: |
  id: site/test
  steps: [{text: Look.}]
  summary: ${disk} on ${hosts}, ${count}
  logs:
  - regexp: '(?:lost|dropped) disk (?P<disk>\w+)'
cases:
  - more: "  "
    findings: ["sda on a and b, 3;", "sdb on a, 1;", "sdc on b, 1;"]
  - more: "  units: [ag*]"
    findings: ["sda on a and b, 3;", "sdb on a, 1;"]
  - more: "  minCount: 2"
    findings: ["sda on a, 2;"]
  - more: "  minDuration: 5m"
    findings: ["sda on a, 2;"]
  - more: "  minDuration: 7m"
    findings: []
  - more: "  in: [event]"
    findings: []
  - more: "  namespaces: [app]"
    findings: []
  - more: |2-
        lasting: 5m
        when: {proven: true}
    findings: ["sda on a, 2;"]
  - more: "  unless: [{host: a}, {disk: sdc, unit: oth*}]"
    findings: ["sda on b, 1;"]
  - more: |2-
        when: {regexp: 'sd[bc]'}
      per: []
    findings: ["sdb on a and b, 2;"]
  - more: "  supports: true"
    findings: []
  - more: "  clearedBy: {regexp: 'found disk (?P<disk>\\w+)'}"
    findings: ["sda on a and b, 3;", "sdc on b, 1;"]
