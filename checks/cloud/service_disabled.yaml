id: cloud/service-disabled
title: A service API is off in the project or subscription
doc: >-
  GCP or Azure refuses calls because a service is not enabled or registered, or the installer or the credential operator finds that it is not.
  The installer's warning about optional services is passed over.
like: provider-error
kinds: [CredentialsRequest.cloudcredential.openshift.io]
logs:
  - contains: [not all required service APIs are enabled, required services are not enabled in this project]
    regexp: 'not all required service APIs|in this project:? (?P<api>[\w., ]*\w)'
  - contains: [before or it is disabled]
    regexp: '(?:apis/api/(?P<api>[\w.]+googleapis\.com)|$)'
  - regexp: 'is not registered to use namespace \W*(?P<provider>Microsoft\.\w+)'
  - regexp: 'Detected required APIs that are disabled: \[(?P<api>[^\]]+)\]'
    lasting: 0s
    minCount: 1
breaks: [{capability: provision}, {of: operator/cloud-credential, when: [{kind: CredentialsRequest}, {namespace: openshift-cloud-credential-operator}]}]
variants:
  - name: azure
    when: {provider: "?*"}
    summary: the Azure subscription is not registered for ${list:provider}, which ${who} needs
    steps:
      - {text: Register it. The credentials are sound., command: "az provider register --namespace ${provider}"}
  - name: gcp
    regexp: '(?:project:? |disabled: \[|apis/api/)(?P<first>[\w-]+\.googleapis\.com)'
    when: {api: "?*"}
    summary: the GCP project has not enabled ${list:api}, which ${who} needs
    steps:
      - {text: Enable each of them. The credentials are sound., command: "gcloud services enable ${first} --project PROJECT"}
  - name: unnamed
    summary: "a service API that ${who} needs is not enabled in the project: ${clue}"
    steps:
      - text: See which one, and enable it. The credentials are sound.
        command: oc -n openshift-cloud-credential-operator logs deployment/cloud-credential-operator -c cloud-credential-operator | grep disabled
