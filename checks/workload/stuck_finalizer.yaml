id: workload/stuck-finalizer
title: A namespace or object stays Terminating for a finalizer
doc: >-
  A deletion has waited five minutes for a finalizer. The finding looks for the controller by the finalizer's name. It passes over the
  protection of claims and volumes in use, the platform's Secrets and ConfigMaps, pods on a node that is down, and a
  namespace that waits only for an unavailable API.
layer: workload
breaks: [{of: subjects, unless: {kind: Namespace}}]
lacks: [{of: "pod/${controller}"}]
variants:
  - name: controller-fails
    when: {controller: "?*"}
    regexp: .
    summary: "${what} has been Terminating${for}, held by the finalizer ${finalizers}, whose controller ${controller} fails: ${clue}"
    steps: [{text: "Repair the controller, and the deletion ends by itself.", command: &pods "oc get pods -A | grep -e operator -e controller"}]
  - name: controller-runs
    when: {controller: "?*"}
    summary: "${what} has been Terminating${for}, held by the finalizer ${finalizers}, whose controller is probably ${controller}"
    steps: [{text: "Read that controller's log for why it cannot clean up, and remove the obstacle.", command: *pods}]
  - name: no-controller
    when: {holders: "?*"}
    summary: &held "${what} has been Terminating${for}, held by the finalizer ${finalizers}, whose controller is not in the bundle"
    steps:
      - {text: See which objects carry it., command: "oc -n ${in|default} get ${holders} -o custom-columns=KIND:.kind,NAME:.metadata.name,FINALIZERS:.metadata.finalizers"}
      - text: If the controller runs elsewhere, read its log. If it was removed, install it again until it has cleaned up.
      - text: Otherwise clean up by hand, and remove the finalizer from those objects. Never empty a namespace's spec.finalizers.
        command: oc -n ${in|default} edit ${holders} ${object|}
        risk: What the controller would have removed, such as disks or load balancers, is left behind. It cannot be undone.
  - name: other
    summary: *held
    steps: [{text: "See what remains, and find the controller of its finalizer.", command: "oc describe namespace ${in}"}]
