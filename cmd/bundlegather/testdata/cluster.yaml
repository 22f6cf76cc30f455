# A cluster with the namespace "default", in which every other list is empty.
/: {json: {items: []}}
/api: {json: {versions: [v1]}}
/api/v1: {json: {groupVersion: v1, resources: [{name: secrets, kind: Secret, namespaced: true, verbs: [list]}]}}
/apis:
  json:
    groups:
      - {name: config.openshift.io, versions: [{groupVersion: config.openshift.io/v1, version: v1}]}
      - {name: x.example, versions: [{groupVersion: x.example/v1, version: v1}]}
/apis/config.openshift.io/v1:
  json:
    groupVersion: config.openshift.io/v1
    resources:
      - {name: clusteroperators, kind: ClusterOperator, verbs: [list]}
      - {name: infrastructures, kind: Infrastructure, verbs: [list]}
/apis/x.example/v1: {json: {groupVersion: x.example/v1, resources: [{name: widgets, kind: Widget, namespaced: true, verbs: [list]}]}}
/api/v1/namespaces: {json: {items: [{metadata: {name: default}}]}}
