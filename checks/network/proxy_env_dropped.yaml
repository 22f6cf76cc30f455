id: network/proxy-env-dropped
title: systemd drops a proxy URL that holds a percent sign
doc: >-
  systemd takes the percent sign of an escaped login for a specifier, says so once as it starts, and runs the host's services without
  that variable. Other variables are passed over, and so are nodes that work all the same.
layer: routing
confidence: confirmed
blamesHost: true
logs:
  - contains: ["Failed to resolve specifiers in ", "Failed to resolve unit specifiers in "]
    regexp: '(?:(?P<file>/[\w./@-]+):\d+: )?Failed to resolve (?:unit )?specifiers in \W?(?i:https?_proxy)='
    in: [journal, serial, log]
    endures: true
per: []
summary: systemd${on} takes the percent sign in the proxy's URL for a specifier and drops the variable, so services there run without the proxy
breaks:
  - {capability: reach, from: host}
  - {capability: pull, of: registries, from: host}
steps:
  - {text: See that the variables are missing., command: "systemctl show-environment | cut -d= -f1", onHost: true}
  - text: >-
      Best use a proxy login that needs no percent escapes, in install-config.yaml or the Proxy object. Otherwise write each %
      as %% in ${file|the file that sets it}, and reload systemd.
  - text: Restart the services that pull images.
    command: sudo systemctl daemon-reexec; sudo systemctl try-restart crio release-image
    onHost: true
    risk: Pulls that are under way start again. There is nothing to undo.
