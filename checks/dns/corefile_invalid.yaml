id: dns/corefile-invalid
title: CoreDNS exits because it cannot use its Corefile
doc: >-
  CoreDNS names a line of its Corefile, or a plugin whose settings it rejects, and exits. It passes over a failed reload, after which
  CoreDNS goes on with the Corefile that it had.
layer: pod-network
confidence: confirmed
needs: [{name: CoreDNS logs, logs: {container: [coredns, dns]}}]
logs:
  - contains: [" - Error during parsing: ", " - Syntax error: "]
    regexp: 'Corefile:(?P<line>\d+) - (?:Error during parsing|Syntax error): (?P<why>.*)'
    unless: [{writer: well}, {contains: [reload]}]
    lasting: 0s
    lastWord: true
per: [line]
breaks: [{of: subjects}]
summary: "CoreDNS exits because of line ${line} of its Corefile: ${why}"
variants:
  - name: removed-plugin
    contains: ["directive 'proxy'", "property 'upstream'", "property 'resyncperiod'", "directive 'federation'"]
    steps:
      - text: This CoreDNS has dropped that word. Write forward for proxy, and delete upstream, resyncperiod and federation.
        command: oc -n ${namespace|kube-system} edit configmap coredns
        risk: It changes how all pods resolve names. Save the ConfigMap first, and apply it again to undo this.
  - name: other
    steps:
      - text: Correct that line, and check the braces above it. On OpenShift, correct the DNS object, from which the operator writes the file.
        command: oc -n ${namespace|kube-system} get configmaps -o yaml | grep -A40 'Corefile:'
steps:
  - {text: Confirm that its pods become ready., command: "oc -n ${namespace|kube-system} get pods"}
