id: bundle/narrow-scope
title: The collection left out namespaces that have unhealthy pods
doc: >-
  The collector takes the platform's namespaces, and counts the unhealthy pods in the others. Those are named here and in a caution,
  as is a --since of under an hour. Namespaces whose pods are all well are passed over.
layer: operator
severity: info
summary: "namespaces with unhealthy pods were not collected, and so not checked: ${list:left}"
steps:
  - {text: Collect their objects and the failing pods' logs too., command: bundlegather --unhealthy-namespaces}
