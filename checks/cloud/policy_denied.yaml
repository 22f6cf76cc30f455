id: cloud/policy-denied
title: A policy of the organisation forbids a call to the provider
doc: >-
  A service control policy or permissions boundary on AWS, an organisation's constraint on GCP or a policy on Azure refuses a call that
  the credentials allow. A plain denial, and a failed precondition that names no constraint, are passed over.
like: provider-error
kinds: [CredentialsRequest.cloudcredential.openshift.io]
logs:
  - contains: [
      deny in a service control policy, no service control policy allows, deny in a permissions boundary, no permissions boundary allows,
      RequestDisallowedByPolicy, was disallowed by policy, " constraints/", "'constraints/", orgpolicy:projects/]
    regexp: "service control policy|permissions boundary|[Dd]isallowed ?[Bb]y ?[Pp]olicy|(?i:violat).*constraints/\\w+\\.|constraints/\\w+\\.\\S+ violated|\
      orgpolicy:projects/"
breaks: [{capability: provision}, {of: operator/cloud-credential, when: [{kind: CredentialsRequest}, {namespace: openshift-cloud-credential-operator}]}]
variants:
  - name: aws
    regexp: '(?:perform:? (?P<action>[\w-]+:\w+).*)?(?P<policy>service control policy|permissions boundary)'
    when: {action: "?*"}
    summary: a ${policy} of the AWS organisation forbids ${action} to ${who}
    steps:
      - text: From the organisation's management account, see which policies apply.
        command: aws organizations list-policies-for-target --filter SERVICE_CONTROL_POLICY --target-id ACCOUNT_ID
      - text: Meet the policy's condition, such as a region, tag or encrypted disk, or get an exemption. New keys or rights change nothing.
  - name: gcp
    regexp: 'constraints/(?P<constraint>\w+\.[\w.]*\w)'
    summary: the GCP organisation's constraint ${constraint} forbids what ${who} asks for
    steps:
      - {text: Read the constraint., command: "gcloud org-policies describe ${constraint} --effective --project PROJECT"}
      - text: >-
          Meet it, or get the project an exemption. publish: Internal avoids public addresses, secureBoot gives shielded VMs,
          and manual credentials avoid service account keys. New keys or rights change nothing.
  - name: azure
    regexp: '[Dd]isallowed ?[Bb]y ?[Pp]olicy(?:.*?policyAssignment\W+name\W+(?P<policy>[^"\\]+))?'
    summary: an Azure policy (${policy|not named here}) forbids a resource that ${who} asks for
    steps:
      - {text: Read the policies that apply., command: az policy assignment list --disable-scope-strict-match --output table}
      - text: Meet the policy, such as by a tag, region or private address, or get the resource group an exemption. New keys or rights change nothing.
  - name: other
    summary: "a policy of the organisation forbids what ${who} asks for: ${clue}"
    steps:
      - text: Find the refused call in the provider's audit log, which names the policy. New keys or rights change nothing.
        command: grep -i policy INSTALL_DIR/.openshift_install.log
        when: {from: outside}
      - {text: Find the refused call in the provider's audit log., unless: {from: outside}}
