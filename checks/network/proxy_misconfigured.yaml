id: network/proxy-misconfigured
title: Traffic goes to the proxy when it should not, or the other way round
doc: >-
  Reports internal addresses that are sent to the proxy, a proxy that is unreachable or refuses what the cluster needs, and
  image pulls that dial a public address directly although a proxy is set. It passes over RBAC denials, other programs
  with proxy in their name, and a failed lookup of the proxy itself.
layer: routing
kinds: [Proxy.config.openshift.io]
needs:
  - {name: logs, logs: {}}
  - {kind: ClusterOperator.config.openshift.io}
request:
  when:
    - {proxy: "true", layer: [connect, http]}
    - {proxy: "true", fault: not-tls}
    - {peer: registries, layer: connect}
  lasting: 5m
  lastWord: true
logs:
  # Go reports a refused tunnel in the proxy's own words, and these are not the standard ones.
  - contains:
      - SSL Forbidden
      - Tunnel Connection Failed
      - URLBlocked
      - authenticationrequired
      - ": notresolvable"
      - ": cannotconnect"
      - missing in NO_PROXY
      - "GET route: Forbidden"
      - "GET route: Service Unavailable"
    regexp: "endpoint\\(\\\\*\"https://(?P<server>[\\w.-]+).*?(?P<refusal>missing in NO_PROXY)\
      |GET route: (?P<refusal>Forbidden|Service Unavailable)\
      |https://(?P<server>[\\w.-]+)\\S*: \
      (?P<refusal>[A-Za-z ]*(?:SSL Forbidden|Tunnel Connection Failed|URLBlocked|authenticationrequired|notresolvable|cannotconnect))"
    lasting: 5m
    lastWord: true
when: {detour: "?*"}
per: [detour]
breaks:
  - {of: subjects}
  - {capability: reach, from: subjects}
  - {capability: pull, of: registries, from: subjects}
  - {capability: reach, from: host, when: &ownService {from: host, pod: ""}}
  - {capability: pull, of: registries, from: host, when: *ownService}
  - {capability: reach, of: routes, when: {detour: internal, server: ["", "*.apps.*"]}}
variants:
  - name: api-server
    when: [{detour: internal, kind: APIService}, {detour: internal, contains: failed calling webhook}]
    summary: "the API server sends its requests for ${server} to a proxy, since its NO_PROXY does not cover the cluster's own addresses: ${reason}"
    steps:
      - {text: See its proxy variables., command: "sudo grep -ih -A1 no_proxy /etc/kubernetes/manifests/kube-apiserver*", onRole: master}
      - text: >-
          Add the service and pod ranges, .svc and .cluster.local to NO_PROXY: in its manifest on each master, or on OpenShift
          in spec.noProxy of the Proxy object.
  - name: no-proxy-ignored
    when: {detour: internal, exempt: "true"}
    summary: "${who} sends internal requests for ${server} to the proxy, since it does not follow the cluster's noProxy: ${reason}"
    steps:
      - text: Compare the cluster's noProxy, which covers ${server}, with the program's own NO_PROXY.
        command: &show oc get proxy cluster -o jsonpath={.status}
      - text: Restart a program that is older than the setting. If it cannot read address ranges, add ${server} itself to spec.noProxy.
  - name: internal-request
    when: {detour: internal}
    summary: "${who} sends internal requests for ${server|the cluster's own routes} to the proxy, since noProxy does not cover it: ${reason}"
    steps:
      - {text: "Check that noProxy lacks ${server|the cluster's own routes}.", command: *show}
      - text: Add the machine network and the cluster's domain to spec.noProxy (in install-config.yaml, for an install).
        command: oc edit proxy cluster
        risk: The change rolls out to every node and can reboot each in turn. Putting the old list back undoes it in the same way.
  - name: percent-in-url
    when: {detour: bypassed, escaped: "true"}
    confidence: likely
    summary: "${who} dials ${server|the outside} directly, probably because systemd drops a proxy URL that holds a percent sign: ${reason}"
    lacks: [{capability: reach, from: host}]
    steps:
      - {text: See whether systemd has complained., command: "sudo journalctl -b -g 'resolve.*specifiers' | cut -d= -f1", onHost: true}
      - text: If so, use a proxy login that needs no percent escapes, or write each % as %% in the file that it names.
  - name: bypassed
    when: {detour: bypassed}
    summary: "${who} bypasses the cluster's proxy and dials ${server|the outside} directly: ${reason}"
    steps:
      - text: See whether ${service} has the proxy variables.
        command: systemctl show -p Environment -p EnvironmentFiles ${service}
        onHost: true
      - text: Give it a drop-in with EnvironmentFile=/etc/mco/proxy.env, then restart it.
        command: sudo systemctl restart ${service}
        onHost: true
        risk: Whatever the service is doing is interrupted. To undo it, remove the drop-in and restart again.
  - name: proxy-unreachable
    when: {detour: unreachable}
    summary: "${who} cannot reach ${server|the outside} through the proxy: ${reason}"
    steps:
      - {text: "Check the proxy's address, port and scheme.", command: *show}
      - text: Correct them, or start the proxy and open its port to the nodes. Put a host that needs no proxy in noProxy.
  - name: proxy-refuses
    summary: "${who} cannot reach ${server|the outside}, since the proxy refuses: ${reason}"
    steps:
      - {text: "Check the login in the proxy's URL, and look up the request in the proxy's own log.", command: *show}
      - text: Correct the login, or have the proxy admit the nodes and allow ${server|the outside}. Put a host that needs no proxy in noProxy.
steps:
  - {text: Confirm that all settles., command: "oc get clusteroperators,machineconfigpools"}
