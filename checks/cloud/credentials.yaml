id: cloud/credentials
title: The cloud credentials are wrong, expired, missing or too weak
doc: >
  Reports a provider that keeps refusing the credentials of the cluster or the installer, credentials requests that fail to sync, and a
  credentials secret that stays missing. It passes over requests for other platforms, new keys in their first minutes, and identity providers.
like: provider-answer
needs:
  - {kind: CredentialsRequest.cloudcredential.openshift.io}
logs:
  - contains: [
      InvalidClientTokenId, AuthFailure, UnauthorizedOperation, SignatureDoesNotMatch, InvalidAccessKeyId, ExpiredToken, AccessDenied,
      "connecting to the given credential's issuer", NoCredentialProviders, WebIdentityErr, InvalidIdentityToken, AADSTS, AuthorizationFailed, invalid_grant, "googleapi: Error 40",
      incorrect user name or password, Permission to perform this operation was denied, The request you have made requires authentication,
      ": Authentication failed", Error during SSO authentication, credentials insufficient for performing, credentials cannot be used to either]
    regexp: "(?P<code>\
      \\b(?:InvalidClientTokenId|AuthFailure|UnauthorizedOperation|SignatureDoesNotMatch|InvalidAccessKeyId|ExpiredToken|AccessDenied|\
      NoCredentialProviders|WebIdentityErr|InvalidIdentityToken):|AADSTS\\d+|given credential's issuer|\\bAuthorizationFailed\\b|invalid_grant|\
      googleapi: Error (?:401|403: (?:Required|Permission|The caller|Request had insufficient|\\S+ does not have))|\
      incorrect user name or password|Permission to perform this operation was denied|The request you have made requires authentication|\
      (?:provider client|providerClient|authenticat\\w+)[^:]*: Authentication failed|Error during SSO authentication|\
      credentials insufficient for performing|credentials cannot be used to either)"
    lasting: 5m
    lastWord: true
    about: machine
    # A machine goes on running when the credentials expire under it, so only a few refusals about one are history.
    unless:
      - {subject: machine/*, state: well, repeated: false}
      - {subject: machine/*, state: well, proven: false, writer: ""}
  - contains: [could not retrieve base domains, failed to get projects, failed to list subscriptions]
    in: [installer]
    unless: {regexp: 'invalid_grant|oauth2: |dial tcp|before or it is disabled'}
    lasting: 0s
    lastWord: true
  - regexp: 'Action not allowed with tested creds\W+action\W+(?P<action>[\w-]+:\w+)'
    in: [installer]
    supports: true
  - regexp: '(?P<failing>\b[1-9]\d* of \d+) credentials requests are failing to sync'
    lasting: 5m
    lastWord: true
  # Every install lacks these secrets until the credential operator has run.
  - contains: ['cloud-credentials" not found', 'cloud-credentials\" not found']
    regexp: '[Ss]ecrets? \\*"(?P<secret>[\w-]*cloud-credentials)\\*" not found'
    minDuration: 20m
object:
  - kind: Authentication.config.openshift.io
    where: object.spec.serviceAccountIssuer != ""
    captures: {issuer: object.spec.serviceAccountIssuer}
    cite: spec.serviceAccountIssuer
    supports: true
  - kind: CredentialsRequest.cloudcredential.openshift.io
    condition: {type: InsufficientCloudCreds}
    where: &wanted '!object.status.conditions.exists(c, c.type == "Ignored" && c.status == "True")'
    lasting: 5m
  - kind: CredentialsRequest.cloudcredential.openshift.io
    condition: {type: CredentialsProvisionFailure}
    where: *wanted
    lasting: 5m
unless: [{contains: [service control policy, permissions boundary, RequestDisallowedByPolicy]}]
lacks: [{of: operator/cloud-credential, when: [{kind: CredentialsRequest}, {failing: "?*"}, {secret: "?*"}]}]
breaks:
  - {of: operator/cloud-credential, when: [{kind: CredentialsRequest}, {failing: "?*"}]}
  # The registry has a key of its own, with which no machine is made.
  - {capability: provision, unless: &registry [{operator: image-registry}, {namespace: openshift-image-registry}]}
  - {of: operator/cloud-credential, from: operator/image-registry, when: *registry}
variants:
  - name: installer-rights
    contains: [credentials insufficient for performing, credentials cannot be used to either]
    confidence: confirmed
    summary: the installer created nothing, because its credentials lack ${list:action|rights that it tests for}
    steps:
      - {text: List the actions that were refused., command: "grep 'Action not allowed' INSTALL_DIR/.openshift_install.log"}
      - text: >
          Allow those actions to the installer's user. If an organisation's policy makes the test itself wrong,
          set credentialsMode in install-config.yaml, which skips it.
  - name: clock
    contains: [Signature expired, Signature not yet current]
    summary: "the provider refuses the requests of ${who} because the clock that signs them is wrong: ${clue}"
    steps:
      - {text: Compare the clock of the machine that signs with the true time., command: date -u; chronyc tracking}
      - text: Repair its time source. The credentials need no change.
  - name: issuer-unreadable
    regexp: "Couldn't retrieve verification key|given credential's issuer|AADSTS(?:50166|90061|501661)\\b"
    summary: >-
      the provider cannot read the signing keys of the cluster's OIDC issuer ${issuer|(spec.serviceAccountIssuer)},
      so it gives ${who} no credentials for a service account token
    steps:
      - text: From outside the cluster and without logging in, fetch the issuer's discovery document, and then the jwks_uri in it.
        command: curl -fsS ${issuer}/.well-known/openid-configuration
      - text: >
          Make both public: a bucket may block public access, or have been deleted. If they are, publish the cluster's
          current keys there. There is no key or password to replace.
        command: oc get --raw /openid/v1/jwks
  - name: issuer-unknown
    contains: [No OpenIDConnect provider found]
    summary: the account has no OIDC identity provider for the cluster's issuer ${issuer|(spec.serviceAccountIssuer)}, so ${who} gets no credentials
    steps:
      - {text: See which providers the account has., command: aws iam list-open-id-connect-providers}
      - text: Create one for exactly that issuer, with the audiences openshift and sts.amazonaws.com. There is no key to replace.
  - name: issuer-thumbprint
    contains: [thumbprint]
    summary: the certificate of the cluster's OIDC issuer no longer has the thumbprint that the provider trusts, so ${who} gets no credentials
    steps:
      - {text: Find the issuer's identity provider., command: aws iam list-open-id-connect-providers}
      - text: Give it the thumbprint of the issuer's present CA, with aws iam update-open-id-connect-provider-thumbprint.
  - name: token-untrusted
    regexp: 'Not authorized to perform sts:AssumeRoleWithWebIdentity|Incorrect token audience|No matching federated identity|AADSTS(?:7002[1-5]|70021[1-3])\b'
    summary: "the role or identity that ${who} asks for does not trust its service account token: ${clue}"
    steps:
      - &issuer {text: See which issuer the tokens name., command: "oc get authentication.config cluster -o jsonpath={.spec.serviceAccountIssuer}"}
      - text: >
          Make sure that the role or identity in the component's secret exists, and that it trusts exactly that issuer,
          the subject system:serviceaccount:NAMESPACE:NAME and the audience openshift. There is no key to replace.
  - name: token-rejected
    regexp: 'WebIdentityErr|InvalidIdentityToken|AssumeRoleWithWebIdentity'
    summary: "the provider does not exchange the service account token of ${who} for credentials: ${clue}"
    steps:
      - *issuer
      - text: >
          Read the lines that follow the error. The component must reach the provider's token service, the provider must reach
          that issuer, and the role must trust both. There is no key to replace.
  - name: vcenter-login
    contains: [incorrect user name or password]
    summary: "vCenter does not accept the credentials of ${who}: ${clue}"
    steps:
      - text: Try the login by hand. The user name needs its domain, as in user@vsphere.local, and the retries may have locked the account.
        command: govc about -u USER@DOMAIN@VCENTER
      - text: Put the right user name and password in this secret, from which the components' copies are made.
        command: oc -n kube-system edit secret vsphere-creds
        risk: Machines and volumes depend on it. Save the old secret first, to put it back.
        when: &cluster [{from: [host, pod, object]}, {contains: [Cluster operator]}]
      - {text: Correct the user name and password in install-config.yaml., unless: *cluster}
  - name: action-denied
    regexp: "perform action \\W*(?P<action>[\\w./*]+)|not authorized to perform:? (?P<action>[\\w-]+:\\w+)|\
      (?:Required|Permission) \\W*(?P<action>\\w+\\.\\w+\\.\\w+)|does not have (?P<action>\\w+\\.\\w+\\.\\w+) access"
    summary: the provider accepts the credentials of ${who}, but does not allow them ${action}
    steps:
      - &read-cluster
        text: Read the provider's whole answer.
        command: oc -n ${namespace|openshift-machine-api} get events --field-selector type=Warning; oc get clusteroperators
        when: *cluster
      - &read-installer
        text: Read the provider's whole answer.
        command: grep -E 'level=(error|fatal)' INSTALL_DIR/.openshift_install.log
        unless: *cluster
      - text: Allow ${action} to the identity, on the resource that the answer names, and lift any policy that denies it. A new key would not help.
  - name: vcenter-privilege
    contains: [Permission to perform this operation was denied]
    summary: "the vCenter account of ${who} lacks a privilege: ${clue}"
    steps:
      - {text: See which roles the account has on the object., command: govc permissions.ls INVENTORY_PATH}
      - text: Grant the privileges for that operation on the folder, cluster, datastore and network, propagated to their children. A new password would not help.
  - name: right-missing
    contains: [UnauthorizedOperation, AccessDenied, AuthorizationFailed, "Error 403"]
    summary: "the credentials of ${who} lack a right at the provider: ${clue}"
    steps:
      - *read-cluster
      - *read-installer
      - text: Find the refused action in the provider's audit log, and allow it to the identity. A new key would not help.
  - name: expired
    regexp: 'ExpiredToken|AADSTS7000222\b'
    summary: "the cloud credentials of ${who} have expired: ${clue}"
    steps: &replace
      - *read-cluster
      - *read-installer
      - text: >
          Put a valid, lasting key or password in the provider's secret in kube-system; session tokens and assumed roles do not work there.
          In manual mode, put it in the component's own secret.
        risk: Every component that talks to the provider depends on it. Save the old secret first, to put it back.
        when: *cluster
      - text: >-
          Give the installer a valid, lasting key or password. It takes what it stored earlier, under ~/.aws, ~/.azure, ~/.gcp or ~/.ovirt,
          or what the environment names; its log says which.
        unless: *cluster
  - name: key-rejected
    regexp: "InvalidClientTokenId|AuthFailure|SignatureDoesNotMatch|InvalidAccessKeyId|AADSTS(?:7000215|700016)\\b|invalid_grant|Error 401|\
      requires authentication|Authentication failed|SSO authentication"
    summary: "the provider does not accept the cloud credentials of ${who}: ${clue}"
    steps: *replace
  - name: sees-nothing
    contains: [could not retrieve base domains, failed to get projects, failed to list subscriptions]
    confidence: likely
    summary: "the installer cannot list the project or its DNS zones with the credentials that it found: ${clue}"
    steps:
      - {text: See which credentials it took., command: grep 'Credentials loaded' INSTALL_DIR/.openshift_install.log}
      - text: Give it the key of a service account of that project, and give the account the installer's roles. A personal login may see none, or too many.
  - name: root-too-weak
    when: {condition: InsufficientCloudCreds}
    summary: the cloud credentials for ${list:name} cannot be provisioned, because the root credentials have too few rights
    steps:
      - &read-operator
        text: See which credentials fail, and why.
        command: oc -n openshift-cloud-credential-operator logs deployment/cloud-credential-operator -c cloud-credential-operator --tail=50
      - text: Give the identity in the provider's secret in kube-system the rights that the log lists, or change to manual mode.
  - name: request-failed
    when: {condition: CredentialsProvisionFailure}
    summary: "the cloud credentials for ${name} cannot be provisioned: ${clue}"
    steps:
      - *read-operator
      - text: Repair what that error names, at the provider or in its secret in kube-system.
  - name: sync-failed
    when: {failing: "?*"}
    summary: "the cluster's components get no cloud credentials: ${clue}"
    steps:
      - *read-operator
      - text: "Repair what the log names: the root secret in kube-system may be missing or refused, or the provider out of reach."
  - name: secret-missing
    when: {secret: "?*"}
    confidence: likely
    summary: "${who} has no cloud credentials: the secret ${secret} does not exist"
    steps:
      - {text: See in which mode the credential operator runs., command: "oc get cloudcredential cluster -o jsonpath={.spec.credentialsMode}"}
      - text: In manual mode, create ${secret} from the release's credentials requests with ccoctl. In any other, the operator's log says why it did not.
  - name: other
    summary: "the provider refuses the cloud credentials of ${who}: ${clue}"
    steps: [*read-cluster, *read-installer]
