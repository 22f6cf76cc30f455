id: tls/ignition-ca-mismatch
title: A host does not trust the cluster's API or machine-config server
doc: >-
  Ignition, a kubelet, bootkube or the installer keeps finding an unknown authority on port 22623 or 6443: the machines carry
  files from different installer runs, or a load balancer ends TLS itself. A certificate for another name on port 22623 counts too.
  Registries, pods' requests and bursts of less than five minutes, as in a rotation, are passed over.
layer: tls
needs:
  - {name: host logs, logs: {medium: [journal, serial, installer, log]}}
request:
  when:
    - {fault: unknown-authority, port: ["6443", "22623"]}
    - {fault: unknown-authority, server: "", contains: [Unable to connect to the server, Kubernetes API]}
    - {fault: wrong-name, port: "22623"}
when: [{from: host}, {medium: installer}]
unless:
  - {peer: registries}
  # The bootstrap host goes on asking after the masters have taken over with certificates of their own.
  - {role: bootstrap, during: ["", install, update]}
per: []
breaks:
  - {of: subjects}
  - {of: host, unless: {hostState: well}}
  - &api {capability: trust, of: api, from: host}
  - &ignition {capability: trust, of: ignition, from: host}
lacks: [*api, *ignition]
variants:
  - name: other-name
    when: {fault: wrong-name}
    only: true
    confidence: likely
    summary: >-
      ${who} does not trust the machine-config server${for} (${cause}):
      a load balancer ends TLS or leads elsewhere, or the Ignition file asks for another name
    steps:
      - &look
        text: See who answers, and when its certificate was made. Ask from a machine that is not a cluster node, since nodes reject port 22623.
        command: >-
          openssl s_client -connect ${server,apiHost|API_HOST}:${port|6443} </dev/null |
          openssl x509 -noout -subject -issuer -dates -ext subjectAltName
      - text: Let the load balancer pass TLS on port 22623 through to this cluster's machines, and have the Ignition file ask for api-int.
  - name: other-run
    when: {authority: "?*"}
    summary: >-
      ${who} does not trust ${address|the API server}${for} (unknown authority): the ${authority} in its Ignition file or credentials
      has the signer's name but another key, so the two come from different installer runs
    steps:
      - *look
      - &regenerate
        text: >-
          Take the machines of earlier attempts out of the load balancer. If there are none, generate the Ignition files once,
          in an empty directory, and install every host from those.
        when: {during: bootstrap}
      - &renew
        text: >-
          Leave only this cluster's machines in the load balancer, and give new hosts its current Ignition file:
          that of the installer's last run or, once the cluster is up, the secret worker-user-data of openshift-machine-api.
        unless: {during: bootstrap}
  - name: unknown-signer
    summary: >-
      ${who} does not trust ${address|the API server}${for} (unknown authority):
      its files and the server come from different installer runs, or a load balancer ends TLS
    steps:
      - *look
      - text: If the issuer is not one of the cluster's own signers, let the load balancer pass TLS through. Otherwise go on.
      - *regenerate
      - *renew
steps:
  - {text: Confirm that the hosts join., command: oc get nodes}
