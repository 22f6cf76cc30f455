apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-dns
  name: dns-1-a
  ownerReferences: [{kind: ReplicaSet, name: dns-1}]
spec: {nodeName: m0}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: web}
spec: {nodeName: m0}
---
{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: db, labels: {app: db}}, spec: {nodeName: m1}}
---
{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: db}, spec: {clusterIP: 172.30.0.9, selector: {app: db}}}
---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata: {name: dns}
