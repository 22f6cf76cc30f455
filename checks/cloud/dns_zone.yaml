id: cloud/dns-zone
title: The base domain's zone is missing, or cannot take the cluster's records
doc: >-
  The installer finds no zone for the base domain, or finds the cluster's records there already; or the ingress operator cannot publish the
  routes' wildcard. DNS that the user runs, and refusals of the credentials, are passed over.
like: provider-call
logs:
  - contains: &missing [
      o public route53 zone found, o public Route 53 hosted zones found, o public DNS zones found, o matching public DNS Zone found, no public zone found,
      no matching Route53Zone found, "failed to get public zone", "failed to find public zone"]
  - contains: &taken [the zone already has record sets, " already exists in ", "Tried to create resource record set"]
    regexp: 'already has record sets|record \S+ already exists in|CNAME record already exists in|record already exists in|record set .* but it already exists'
    in: [installer, log]
  - contains: [The DNS provider failed to ensure the record, failed to provision in some zones, failed to publish DNS record to zone]
breaks:
  - {capability: provision, when: {from: outside}, unless: {contains: [Cluster operator]}}
  - {capability: [resolve, reach], of: routes, unless: [{contains: *missing}, {contains: *taken}]}
  - {of: operator/ingress, unless: [{contains: *missing}, {contains: *taken}]}
variants:
  - name: no-zone
    contains: *missing
    summary: "the account has no public DNS zone for the base domain: ${clue}"
    steps:
      - {text: See who serves the base domain., command: dig +short NS BASE_DOMAIN}
      - text: >-
          Create a public zone of exactly that name in this account and delegate it, or correct baseDomain in install-config.yaml.
          For a cluster without public names, set publish to Internal.
  - name: records-exist
    contains: *taken
    summary: "the DNS zone already holds records for this cluster's name: ${clue}"
    steps:
      - {text: See whether another cluster answers under that name., command: "curl -k --max-time 10 https://api.${domain|CLUSTER_DOMAIN}:6443/version"}
      - text: Choose another cluster name or, if the records are left from an earlier install, delete them.
        risk: A cluster that still uses the records becomes unreachable. Export the zone first, to put them back.
  - name: zone-gone
    regexp: 'NoSuchHostedZone|no matching hosted zone|ParentResourceNotFound|ResourceGroupNotFound|Error 404'
    summary: "the ingress operator cannot publish the routes' wildcard, because a zone in the DNS config does not exist: ${clue}"
    steps:
      - &zones {text: See which zones the cluster writes to., command: oc get dns.config cluster -o yaml}
      - text: Create that zone again, or correct its ID or tags there.
        command: oc edit dns.config cluster
        risk: The wildcard is published in the zones that you name. Note the old values, to put them back.
  - name: unpublished
    summary: "the ingress operator cannot publish the routes' wildcard: ${clue}"
    lacks: [{capability: provision}, {of: service/openshift-ingress/router-default}]
    steps:
      - {text: Read the provider's answer for each zone., command: oc -n openshift-ingress-operator get dnsrecords -o yaml}
      - *zones
      - {text: "If the cluster has custom serviceEndpoints, see that they are right for its region.", command: oc get infrastructure cluster -o yaml}
