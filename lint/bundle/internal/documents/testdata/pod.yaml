apiVersion: v1
kind: Pod
metadata:
  annotations:
    note: |
      {"a": "b"}
  creationTimestamp: "2024-01-02T03:04:05Z"
  managedFields:
  - fieldsV1:
      f:status:
        k:{"type":"Ready"}: {}
    manager: kubelet
  name: web-0
  namespace: shop
  uid: 3f2a61c0-5d0e-4b7a-9c11-0a1b2c3d4e5f
spec:
  containers:
  - args:
    - --listen=0.0.0.0:8443
    image: registry.example.com/shop/web:1.2.3
    name: web
    ports:
    - containerPort: 8443
    resources: {}
  tolerations: []
status:
  conditions:
  - lastProbeTime: null
    message: 'containers with unready status: [web], which isn''t what the deployment
      asks for'
    status: "False"
    type: Ready
  message: Back-off restarting the failed container web, which ended with status 1
    a minute ago
  podIP: 10.128.0.7
