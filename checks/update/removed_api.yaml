id: update/removed-api
title: Clients still use an API that the next minor version drops
doc: >-
  An APIRequestCount shows requests in the last day for an API that the target removes, and names the callers. It is a note on a cluster
  at rest, and a warning for an update that is planned, requested or under way. It passes over the platform's own controllers,
  collectors, and APIs that go only in later versions.
layer: operator
severity: info
variants:
  - name: callers
    when: {callers: "?*"}
    summary: OpenShift ${dropped} drops the API ${api}, which is still called by ${callers}
    steps:
      - &look {text: See who calls it., command: "oc get apirequestcount ${api} -o jsonpath='{..username}'"}
      - text: Before the update, move these clients and their manifests to the API's current version. They get 404 after it.
  - name: unknown-callers
    confidence: likely
    summary: OpenShift ${dropped} drops the API ${api}, which had ${requests} requests in the last day; the bundle does not show from whom
    steps:
      - *look
      - text: Move all but the platform's own controllers to the API's current version before the update.
steps:
  - {text: Confirm that the count of the current hour stays at 0., command: "oc get apirequestcount ${api}"}
