id: auth/identity-provider
title: An identity provider is misconfigured or unreachable
doc: >-
  The authentication operator cannot apply a provider, or the OAuth server keeps failing with it, so its users cannot log in.
  Users' names are left out of the report. Wrong passwords, and errors that logins follow, are passed over.
layer: ingress
kinds: [Authentication.operator.openshift.io]
needs: [{kind: ClusterOperator}, {name: OAuth server logs, logs: {namespace: openshift-authentication}}]
logs:
  - contains: [failed to apply IDP, error validating secret openshift-config/, error validating configMap openshift-config/]
    regexp: 'failed to apply IDP (?P<provider>.+?) config|error validating (?:secret|configMap) openshift-config/'
    in: [condition, installer, log]
    lasting: 1m
    lastWord: true
  - contains: ["Error authenticating "]
    regexp: 'Error authenticating .* with provider \\?"(?P<provider>[^"\\]+)'
    clearedBy: {contains: ["Login with provider "], regexp: 'Login with provider "(?P<provider>[^"]+)" succeeded'}
    namespaces: [openshift-authentication]
    minCount: 2
    lasting: 0s
    lastWord: true
  - contains: ["AuthenticationError: "]
    regexp: 'AuthenticationError: .*(?:x509: |dial tcp|proxyconnect|deadline exceeded|users.user.openshift.io |unauthorized_client|invalid_client|cannot be claimed by identity)'
    namespaces: [openshift-authentication]
    minCount: 2
    lasting: 0s
    lastWord: true
per: [provider]
breaks: [{of: subjects}, {of: operator/authentication, when: {medium: [condition, installer]}}]
variants:
  - name: missing-key
    regexp: 'validating (?P<type>secret|configMap) openshift-config/(?P<object>[\w.-]+): missing required key: \\?"(?P<key>[^"\\]+)'
    summary: the ${type} openshift-config/${object} of an identity provider lacks the key ${key}
    steps:
      - {text: See which keys it has., command: "oc -n openshift-config describe ${type} ${object}"}
      - text: Store the value under exactly that key.
        command: oc -n openshift-config set data ${type}/${object} --from-file=${key}=FILE
        risk: The OAuth pods restart with it. Setting the key again replaces it.
  - name: missing-object
    regexp: 'validating (?P<type>secret|configMap) openshift-config/(?P<object>[\w.-]+): .*not found'
    summary: an identity provider names the ${type} ${object}, which does not exist in openshift-config
    steps:
      - text: Create it in that namespace, or correct its name in oauth/cluster.
        command: oc -n openshift-config get ${type}
  - name: untrusted
    regexp: 'x509: |certificate expired|no certificates found'
    summary: "the cluster does not accept the certificate of the identity provider ${provider|that users log in with}: ${clue}"
    steps:
      - &config {text: See the provider's address and the objects that it names., command: oc get oauth cluster -o yaml}
      - text: >-
          Put its CA's whole chain under ca.crt in a config map of openshift-config, and name that as the provider's ca.
          If the certificate has expired or is for another name, renew it or correct the address.
  - name: bind
    regexp: 'error binding to .* for search phase|LDAP Result Code 49'
    summary: "the LDAP server of ${provider} refuses the account with which the cluster searches it: ${clue}"
    steps:
      - *config
      - text: Unlock that account or correct bindDN, and put its password, without a line break, under bindPassword in the secret that the provider names.
  - name: search
    regexp: 'LDAP Result Code (?:32|34|10|1)\b|multiple entries found'
    summary: "the LDAP search of ${provider} does not find exactly one user: ${clue}"
    steps: [*config, {text: "Correct the base DN, attribute or filter in the provider's url, and try them with ldapsearch."}]
  - name: client
    contains: [unauthorized_client, invalid_client]
    summary: "the identity provider ${provider|that users log in with} refuses the cluster's client ID or secret: ${clue}"
    steps: [*config, {text: "Correct clientID, or put a valid secret, without a line break, under clientSecret in the secret that the provider names."}]
  - name: identity-taken
    contains: [cannot be claimed by identity]
    severity: warning
    summary: a user cannot log in, because a User of that name already belongs to another identity, as after a provider was renamed
    steps:
      - {text: Find the user's old identity., command: oc get identities}
      - text: Delete the old Identity and its User, or set the provider's mappingMethod to add.
        risk: With add, equal names at different providers are one user. A deleted User is made again at login, and keeps the roles bound to its name.
  - name: user-deleted
    regexp: 'users.user.openshift.io \S+ not found'
    severity: warning
    summary: a user of ${provider|an identity provider} cannot log in, because their User was deleted and their Identity was left
    steps:
      - {text: Find the Identity whose User does not exist., command: "oc get identities,users"}
      - text: Delete it. Both are made again at the next login.
        command: oc delete identity IDENTITY
        risk: With the mappingMethod lookup nothing is made again, and both must be created by hand.
  - name: unreachable
    regexp: 'dial tcp|proxyconnect|deadline exceeded|Network Error|i/o timeout'
    summary: "the cluster cannot reach the identity provider ${provider|that users log in with}: ${clue}"
    quotes: true
    steps:
      - *config
      - text: Correct that address, or open the way to it from the masters. Behind a proxy, allow it there or list it in noProxy; LDAP never uses one.
  - name: provider-down
    regexp: 'response status 5\d\d|\b50[234] [A-Z]'
    summary: "the identity provider ${provider|that users log in with} answers with an error of its own: ${clue}"
    steps:
      - text: Repair the provider itself, or the proxy in front of it; the cluster's settings need no change. Until then, use a kubeconfig that holds a certificate.
  - name: wrong-issuer
    regexp: 'response status 4\d\d|issuer .*(?:does not|did not) match|invalid character'
    summary: "the address of the identity provider ${provider|that users log in with} is not that of its OpenID issuer: ${clue}"
    steps:
      - *config
      - text: Set issuer to exactly the value in the provider's /.well-known/openid-configuration. Newer Keycloak has no /auth in its paths.
  - name: other
    summary: "the identity provider ${provider|that users log in with} does not work: ${clue}"
    steps: [*config]
steps:
  - {text: Confirm that the operator has rolled the change out., command: oc get clusteroperator authentication}
