id: olm/install-plan-failed
title: An operator's InstallPlan has failed, or waits for approval
doc: >-
  The plan that a Subscription waits for could not be applied, and is final. It is a warning for an operator that is installed already,
  and a plan that waits for approval is only noted. Plans that no Subscription names, or whose operator runs all the same, are passed over.
layer: operator
breaks: [{of: [subjects, "clusterserviceversion/${ns}/${csv}"]}]
variants:
  - name: approval
    when: {waits: "true"}
    severity: info
    summary: ${list:package} waits to be ${goal} until the InstallPlan ${ns}/${plan} is approved
    steps:
      - text: Approve it, if you want all that it lists. One manual Subscription makes every plan of its namespace wait.
        command: oc -n ${ns} patch installplan ${plan} --type merge -p '{"spec":{"approved":true}}'
        risk: Installs or updates those operators, and OLM cannot go back to an older version.
  - name: existing-objects
    contains: [error validating existing CRs]
    summary: "${list:package} cannot be ${goal}, because existing objects do not fit the schema of its new CRD: ${clue}"
    steps:
      - &read {text: Read the whole error., command: "oc -n ${ns} get installplan ${plan} -o jsonpath={.status.conditions}"}
      - text: Correct the objects that it names.
      - &again
        text: Then delete the plan, which is final. If OLM makes no new one, subscribe again.
        command: oc -n ${ns} delete installplan ${plan}
        risk: The plan's record is lost, and a new one may take a newer version. The running operator stays.
  - name: stored-version
    contains: [risk of data loss]
    summary: "${list:package} cannot be ${goal}, because its new CRD drops a version in which objects are stored: ${clue}"
    steps:
      - *read
      - text: Write every object of that CRD again, so that it is stored in the new version, then take the old one out of status.storedVersions.
        risk: An object that is still stored in the old version becomes unreadable. Save them all first.
      - *again
  - name: missing-api
    regexp: 'api-server resource not found|the server could not find the requested resource|no matches for kind'
    summary: "${list:package} cannot be ${goal}, because its bundle uses an API that this cluster does not serve: ${clue}"
    steps:
      - *read
      - text: If the cluster has dropped that API, choose a newer channel or version. If it is another operator's, install that first.
      - *again
  - name: lost-race
    regexp: 'has been modified|etcdserver: |connection refused|context deadline exceeded|no endpoints available|already exists'
    summary: "${list:package} cannot be ${goal}, because its InstallPlan met a passing error, and OLM does not try a failed plan again: ${clue}"
    steps: [*read, *again]
  - name: other
    summary: "${list:package} cannot be ${goal}, because its InstallPlan failed: ${clue}"
    quotes: true
    steps: [*read, {text: "Remove the cause. A failed plan is not tried again, so then delete it and subscribe again."}]
