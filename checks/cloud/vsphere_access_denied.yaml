id: vsphere/access-denied
title: vCenter cannot be reached or trusted, or the account lacks privileges
doc: >-
  The installer, the machine controller or the problem detector cannot connect to vCenter, finds the credentials malformed, or lists
  privileges that the account lacks. A wrong password is reported with the other providers' credentials. A session that is renewed, and a
  restart of vCenter, are passed over.
like: provider-error
logs:
  - contains: [in credentials contains new line, missing privileges for, privileges missing for]
  - contains: ['/sdk": ', '/sdk\": ', "/sdk: dial tcp", "/sdk: x509"]
    regexp: 'https://(?P<vcenter>[\w.-]+)(?::443)?/sdk.*(?:x509: |dial tcp|proxyconnect|deadline exceeded|Forbidden)'
  - contains: [unable to connect to vCenter]
    unless: [{accountRefused: true}]
breaks: [{capability: provision}, {capability: mount}]
variants:
  - name: newline
    contains: [contains new line]
    summary: "the vCenter credentials in kube-system/vsphere-creds end in a line break: ${clue}"
    steps:
      - text: Encode them again without it, as printf does and echo does not.
        command: oc -n kube-system edit secret vsphere-creds
        risk: Machines and volumes depend on it. Save the old secret first, to put it back.
  - name: privileges
    regexp: '(?:missing privileges|privileges missing) for (?P<object>[^:]+): (?P<privileges>[\w., ]*\w)'
    summary: "the vCenter account lacks privileges on ${object}: ${privileges}"
    steps:
      - {text: See which roles the account has there., command: govc permissions.ls INVENTORY_PATH}
      - text: Grant those privileges on that object, propagated to its children where it is a cluster or folder. A new password would not help.
  - name: untrusted
    contains: ["x509: "]
    summary: "${who} does not accept the certificate of ${vcenter|vCenter}: ${clue}"
    steps:
      - text: See the certificate's issuer, names and dates.
        command: openssl s_client -connect ${vcenter}:443 </dev/null | openssl x509 -noout -issuer -dates -ext subjectAltName
      - text: >-
          Address vCenter by a name in that certificate, and trust its CA, which it serves as /certs/download.zip: in the system's store on
          the installer's machine, and in a cluster in the config map that spec.trustedCA of proxy/cluster names.
  - name: name-unknown
    contains: [no such host, server misbehaving]
    summary: "${who} cannot resolve the name of ${vcenter|vCenter}: ${clue}"
    lacks: [{of: operator/dns}]
    steps:
      - {text: "Look it up from there, and correct the name or the name server.", command: "getent hosts ${vcenter}"}
  - name: unreachable
    summary: "${who} cannot connect to ${vcenter|vCenter}: ${clue}"
    lacks: [{of: cluster}]
    steps:
      - {text: Try it from there., command: "curl -kv --max-time 10 https://${vcenter}/sdk"}
      - text: Make sure that vCenter runs and that port 443 is open to it. Behind a proxy, list it in noProxy.
      - text: If the address in the error is the ingress address, a wildcard record for the cluster's domain has captured the name. Keep only that for *.apps.
        when: {from: [pod, object]}
