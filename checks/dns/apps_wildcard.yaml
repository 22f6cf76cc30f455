id: dns/apps-wildcard-missing
title: The *.apps wildcard does not resolve inside the cluster
doc: >-
  The platform's own routes (OAuth, console, canary) are not found, or their name server fails, for five minutes and to the end;
  on a cloud, where the ingress operator publishes the record, for fifteen. While an install moves, that counts only
  where the platform is known to be no cloud. Timeouts to the cluster's DNS service are
  a fault of the pod network and are passed over.
layer: dns
needs:
  - {kind: ClusterOperator.config.openshift.io}
  - {name: console or authentication logs, logs: {namespace: [openshift-console*, openshift-authentication*]}}
request:
  - when: {fault: &answered [no-such-host, server-misbehaving, lookup-failed]}
    unless: {platform: &clouds [AWS, AlibabaCloud, Azure, GCP, IBMCloud, PowerVS]}
  - when: {fault: *answered, platform: *clouds}
    lasting: 15m
# Other components are given routes of other clusters, such as a remote registry or log store.
when:
  - namespace: &checkers ["", openshift-console*, openshift-authentication*, openshift-ingress*]
    lookedUp: [oauth-openshift.*, console-openshift-console.*, canary-openshift-ingress-canary.*]
  - {namespace: *checkers, lookedUp: "*.apps.*", inDomain: "true"}
  - {namespace: openshift-monitoring, lookedUp: oauth-openshift.*}
unless:
  - {lookedUp: ["*.svc", "*.svc.*", "*.cluster.local"]}
  - {peer: registries}
  - {medium: collection}
  - {during: [bootstrap, install], moving: "true", platform: ["", AWS, AlibabaCloud, Azure, GCP, IBMCloud, PowerVS]}
per: []
breaks:
  - {of: subjects}
  - {capability: resolve, of: routes}
  - {capability: reach, of: routes}
lacks:
  - {capability: provision, when: {platform: *clouds}}
  - {capability: resolve, of: routes, when: {platform: *clouds}} # there the record follows the routers
variants:
  - name: upstream-fails
    when: {fault: server-misbehaving}
    regexp: &zone 'lookup [\w-]+\.(?P<zone>[\w.-]*\w)'
    summary: the upstream name server fails for the wildcard *.${zone}, so ${who} cannot reach the cluster's routes${for} (${cause})
    steps:
      - &ask {text: Ask for the name from a node., command: "cat /etc/resolv.conf; getent hosts ${lookedUp}", onHost: true}
      - text: Find the upstream server that fails in CoreDNS's log, and repair it or its forwarding for that zone.
        command: oc -n openshift-dns logs ds/dns-default -c dns --tail=20
  - name: no-record
    when: {fault: no-such-host}
    regexp: *zone
    summary: >-
      the wildcard record *.${zone} is missing from the DNS that the nodes use,
      so ${who} cannot reach the cluster's routes${for} (${cause})
    steps:
      - *ask
      - text: Create *.${zone}, pointing at the ingress load balancer, in the zone that the nodes' name servers answer from.
      - text: The ingress operator does so if it has the rights; its record says why it did not.
        command: oc -n openshift-ingress-operator get dnsrecord default-wildcard -o yaml
        when: {platform: *clouds}
  - name: other
    summary: ${who} cannot resolve the route ${lookedUp}${for}, so the *.apps wildcard is missing or its name server fails (${cause})
    steps: [*ask]
steps:
  - {text: Confirm that the operators recover., command: oc get clusteroperators authentication console ingress}
