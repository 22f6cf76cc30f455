id: runtime/resolver-file-missing
title: The resolver file that the kubelet gives to pods does not exist
doc: Sandboxes cannot be created because the file in the kubelet's resolvConf is missing. A pod that has started since is passed over.
layer: runtime
needs: [{kind: Event}]
logs:
  - contains: ["resolv.conf: no such file"]
    regexp: '(?i)sandbox.*open (?P<file>/(?:run/(?:systemd|NetworkManager|resolvconf)|etc)\S*/resolv\.conf): no such'
    in: [event, status]
    lasting: 1m
    lastWord: true
    unless: {state: [well, started]}
per: [file]
breaks: [{of: subjects}]
summary: "the kubelet${on} gives pods the resolver file ${file}, which does not exist, so ${subjects} cannot start"
steps:
  - text: Enable and start the service that writes the file, such as systemd-resolved, or set the kubelet's resolvConf to one that exists.
    command: systemctl status systemd-resolved; sudo grep resolvConf /var/lib/kubelet/config.yaml
    onHost: true
  - {text: Confirm that the pods start., command: oc get pods -A -o wide --field-selector status.phase=Pending}
