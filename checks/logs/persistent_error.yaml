id: log/persistent-error
title: An error repeats to the end of a failing component's log
doc: >-
  Whatever its wording, one error comes at least three times over five minutes and up to the end, in the log of a container that is not
  ready, of a node that is not ready, or of an operator that is unwell. In a bundle of a few chosen logs any of them counts, and so does a
  fatal last line. The logs of components that are well, and errors that every bootstrap prints, are passed over.
layer: workload
general: true
summary: "${program} ${does}: ${clue}"
steps:
  - text: &read Read what came before the first of these errors; the cause is not established.
    command: oc -n ${namespace} logs ${pod} -c ${container}
    when: &ofContainer {pod: "?*", container: "?*"}
  - {text: *read, command: "sudo journalctl -b -u ${unit}", onHost: true, when: {unit: "?*"}, unless: [*ofContainer, {medium: installer}]}
  - {text: *read, command: "less ${path}", when: [{unit: ""}, {medium: installer}], unless: *ofContainer}
  - text: Fix what the error names, then confirm that it stops.
