id: tls/clock-skew
title: A clock is wrong
doc: >-
  A host keeps rejecting a certificate that starts more than a minute in its future, the collector measured a clock that is
  30 seconds or more from the others, or etcd or the API server complain of the time for five minutes and to the end.
  A clock that is stepped at boot, after which the errors stop, is passed over.
layer: host
needs: [{name: logs, logs: {}}]
# The complaints, other than about certificates, that only clocks cause.
logs:
  - contains: &tokens
      - service account token is not valid yet
      - service account token is issued in the future
      - validation failed, token not valid yet
    lasting: 5m
  - contains: [prober found high clock drift, the clock difference against peer]
    lasting: 5m
when: {ofPlatform: "true"}
breaks:
  - {of: subjects, when: {sign: certificate}}
  - {capability: trust, from: subjects, when: {sign: certificate, from: [pod, object]}}
  - {capability: trust, from: host, when: &blind [{sign: certificate, from: host}, {sign: harmful}]}
  - {of: host, when: *blind, unless: {hostState: well}}
  - {capability: trust, of: api, when: {contains: *tokens}}
# The gravest sign comes first, and the others are further evidence.
variants:
  - name: behind-issuer
    when: {sign: certificate, skew: "?*"}
    summary: >-
      the clock of ${who} is at least ${skew} behind that of the certificate's issuer:
      at ${clock} it rejects as not yet valid a certificate that starts at ${start}
    steps: &compare
      - text: Compare the clock with the true time; for a host that is still in Ignition, look in its firmware or hypervisor.
        command: date -u; chronyc tracking
        onHost: true
  - name: probably-behind
    when: {sign: certificate}
    confidence: likely
    summary: the clock of ${who} is probably behind that of the certificate's issuer (${cause})${for}
    steps: *compare
  - name: measured
    when: {sign: harmful}
    confidence: confirmed
    summary: &measured the clock of ${wrong} is up to ${skew} from those of the other machines
    steps: *compare
  - name: tokens
    contains: *tokens
    confidence: likely
    summary: "the API server keeps rejecting tokens that were issued in its future, so the masters' clocks differ: ${message}"
    steps: *compare
  - name: collector
    when: {sign: collector}
    severity: warning
    confidence: likely
    summary: "the clock of the collecting machine is ${skew} from that of ${wrong}: one side is wrong"
    steps: *compare
  - name: measured-slight
    when: {sign: noticeable}
    severity: warning
    confidence: confirmed
    summary: *measured
    steps: *compare
  # A slow network gives this warning too, and etcd itself does not depend on the time.
  - name: etcd
    severity: warning
    confidence: likely
    summary: "etcd keeps measuring a clock difference between its members: ${message}"
    steps: *compare
steps:
  - text: >-
      Set the hardware or hypervisor clock in UTC, and give the hosts an NTP server that they can reach.
      If it was the installer's machine that was wrong, correct it and generate the Ignition files again.
  - {text: Confirm that a time source is selected (marked *)., command: chronyc sources, onHost: true}
