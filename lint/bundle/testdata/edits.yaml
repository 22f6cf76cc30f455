- topic: edits
  show: '{{range .Edits}}{{.Time.Format "15:04"}} {{.}}{{if .ByHand}} (hand){{end}}: {{fields .Fields}}; {{else}}none{{end}}'
  parts:
  - &node |
    -- node.yaml --
    apiVersion: v1
    kind: Node
    metadata: {name: m0, ownerReferences: [{kind: Machine, name: a}], creationTimestamp: '2024-05-01T08:00:00Z'}
    status: {conditions: [{type: Ready, status: 'True'}]}
    -- timestamp --
    2024-05-01 11:00:00 +0000 UTC
  - &map |
    -- namespaces/shop/core/configmaps.yaml --
    apiVersion: v1
    kind: ConfigMap
    data: {mode: fast, size: '3'}
    metadata:
      namespace: shop
      name: web
      creationTimestamp: '2024-05-01T09:00:00Z'
      labels: {a: b}
  - &version |
    -- cv.yaml --
    apiVersion: config.openshift.io/v1
    kind: ClusterVersion
    metadata: {name: version, creationTimestamp: '2024-05-01T08:00:00Z'}
    status:
      history:
  cases:
  - name: a manager's later write, with the old value from the last apply
    files:
    - *node
    - *map
    - |2
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"data":{"mode":"slow","size":"3"}}'}
        managedFields:
        - {manager: kubectl-client-side-apply, time: '2024-05-01T09:00:00Z', fieldsV1: {'f:data': {'f:size': {}}}}
        - {manager: kubectl-edit, time: '2024-05-01T10:00:00Z', fieldsV1: {'f:data': {'f:mode': {}}}}
    want: |
      09:00 ConfigMap shop/web was created by kubectl-client-side-apply (hand): sets data.size to 3;
      10:00 ConfigMap shop/web was changed by kubectl-edit (hand): changes data.mode from slow to fast;
  - name: status, labels by a controller and housekeeping are none
    files:
    - *node
    - *map
    - |2
        ownerReferences: [{kind: Shop, name: a}]
        managedFields:
        - {manager: kubectl, subresource: status, time: '2024-05-01T10:00:00Z', fieldsV1: {'f:data': {}}}
        - {manager: old-operator, time: '2024-05-01T10:01:00Z', fieldsV1: {'f:data': {}, 'f:status': {}}}
        - {manager: labeller, time: '2024-05-01T10:02:00Z', fieldsV1: {'f:metadata': {'f:labels': {}}}}
        - {manager: kube-controller-manager, time: '2024-05-01T10:03:00Z', fieldsV1: {'f:data': {}}}
        - {manager: shop-operator, time: '2024-05-01T10:04:00Z', fieldsV1: {'f:data': {'f:size': {}}}}
    want: '10:04 ConfigMap shop/web was changed by shop-operator: sets data.size to 3;'
  - name: drift from the last apply has no time
    files:
    - *node
    - *map
    - |2
        ownerReferences: [{kind: Shop, name: a}]
        deletionTimestamp: '2024-05-01T10:30:00Z'
        annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"data":{"mode":"slow"},"immutable":false}'}
    want: |
      00:00 ConfigMap shop/web was changed after it was last applied: changes data.mode from slow to fast;
      10:30 ConfigMap shop/web was deleted: ;
  - name: a Secret shows that it changed and no more
    files:
    - *node
    - |
      -- namespaces/shop/core/secrets.yaml --
      apiVersion: v1
      kind: Secret
      data: {colour: Ymx1ZQ==}
      metadata:
        namespace: shop
        name: db
        creationTimestamp: '2024-05-01T09:00:00Z'
        ownerReferences: [{kind: Shop, name: a}]
        annotations:
          kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"colour":"red"}}'
          auth.openshift.io/certificate-not-before: '2024-05-01T09:30:00Z'
        managedFields: [{manager: oc, time: '2024-05-01T10:00:00Z', fieldsV1: {'f:data': {}}}]
    want: |
      09:30 Secret shop/db got a new certificate: ;
      10:00 Secret shop/db was changed by oc (hand): changes data.colour;
  - name: a ReplicaSet says what, and the Deployment who
    files:
    - *node
    - |
      -- all.yaml --
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        {namespace: shop, name: web, ownerReferences: [{kind: Shop, name: a}], creationTimestamp: '2024-05-01T09:00:00Z', managedFields: [
         {manager: kubectl-set, time: '2024-05-01T10:00:00Z', fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"c"}': {'f:image': {}}}}}}}}]}
      spec: {template: {spec: {containers: [{name: c, image: 'web:2'}]}}}
      status: {replicas: 1, conditions: [{type: Available, status: 'True'}]}
      {{range $i := 2}}
      ---
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata:
        {namespace: shop, name: web-h{{$i}}, ownerReferences: [{kind: Deployment, name: web}], creationTimestamp: '2024-05-01T{{if $i}}10{{else}}09{{end}}:00:01Z',
         annotations: {deployment.kubernetes.io/revision: '{{if $i}}10{{else}}9{{end}}'}}
      spec:
        replicas: {{$i}}
        template:
          metadata: {labels: {pod-template-hash: h{{$i}} }}
          spec: {containers: [{name: c, image: 'web:{{$i}}', env: [{name: DB_PASSWORD, value: hunter{{$i}}x}]}]}
      {{end}}
    want: |
      10:00 Deployment shop/web got a new revision (10) by kubectl-set (hand):
      changes containers[c].env[DB_PASSWORD].value and changes containers[c].image from web:0 to web:1;
  - name: ControllerRevisions
    files:
    - *node
    - |
      -- namespaces/shop/apps/controllerrevisions.yaml --
      {{range $i := 2}}
      ---
      apiVersion: apps/v1
      kind: ControllerRevision
      revision: 1{{$i}}
      metadata: {namespace: shop, name: agent-h{{$i}}, ownerReferences: [{kind: DaemonSet, name: agent}], creationTimestamp: '2024-05-01T10:0{{$i}}:00Z'}
      data: {spec: {template: {$patch: replace, spec: {containers: [{name: c, args: [run, '--v={{$i}}']}]}}}}
      {{end}}
    want: '10:01 DaemonSet shop/agent got a new revision (11): changes containers[c].args from --v=0 to --v=1;'
  - name: a static pod's revisions
    files:
    - *node
    - |
      -- namespaces/openshift-etcd/core/configmaps.yaml --
      {{range $i := 2}}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: openshift-etcd, name: config-1{{$i}}, ownerReferences: [{kind: ConfigMap, name: revision-status-1{{$i}} }], creationTimestamp: '2024-05-01T10:0{{$i}}:00Z'}
      data: {config.yaml: '{"same":1,"flags":{"quota":["{{$i}}G"]}}'}
      {{end}}
    want: '10:01 ConfigMap openshift-etcd/config got a new revision (11): changes data.config.yaml.flags.quota from 0G to 1G;'
  - name: rendered MachineConfigs, by file, unit and kernel argument
    files:
    - *node
    - |
      -- cluster-scoped-resources/machineconfiguration.openshift.io/machineconfigs.yaml --
      {{range $i := 2}}
      ---
      apiVersion: machineconfiguration.openshift.io/v1
      kind: MachineConfig
      metadata: {name: rendered-worker-{{if $i}}a{{else}}f{{end}}0, creationTimestamp: '2024-05-01T10:0{{$i}}:00Z'}
      spec:
        kernelArguments: [quiet{{if $i}}, nosmt{{end}}]
        config:
          storage: {files: [{path: /etc/chrony.conf, contents: {source: 'data:,rtcsync%0Aserver%20ntp{{$i}}%0A'}}]}
          systemd: {units: [{name: a.service, enabled: {{eq $i 0}} }]}
      {{end}}
    want: |
      10:01 MachineConfigPool worker got a new revision (rendered-worker-a0): changes file /etc/chrony.conf from server ntp0 to server ntp1,
      changes unit a.service.enabled from true to false and adds nosmt to kernelArguments;
  - name: updates count, and the install does not
    files:
    - *node
    - *map
    - *version
    - |2
        - {version: 4.16.2, startedTime: '2024-05-01T10:00:00Z'}
        - {version: 4.16.1, startedTime: '2024-05-01T08:00:00Z', completionTime: '2024-05-01T09:20:00Z'}
    - |
      -- csv.yaml --
      apiVersion: operators.coreos.com/v1alpha1
      kind: ClusterServiceVersion
      metadata: {namespace: shop, name: db.v2, creationTimestamp: '2024-05-01T10:20:00Z'}
      spec: {replaces: db.v1}
    want: |
      10:00 ClusterVersion version was updated: changes version from 4.16.1 to 4.16.2;
      10:20 ClusterServiceVersion shop/db.v2 was updated: changes version from db.v1 to db.v2;
  - name: an install that has not ended
    files: [*node, *map, *version, "  - {version: 4.16.1, startedTime: '2024-05-01T08:00:00Z'}"]
    want: none
  - name: a host's reboot, kernel, OS and files
    files:
    - *node
    - |
      -- control-plane/m0/journals/journal.log --
      May 01 07:50:00 m0 kernel: Linux version 5.14.0-1 (builder)
      ~~ Boot 1f ~~
      May 01 10:00:00 m0 kernel: Linux version 5.14.0-2 (builder)
      -- control-plane/m0/journals/kubelet.log --
      May 01 09:50:00 m0 kubelet[1]: a
      ~~ Reboot ~~
      May 01 10:01:00 m0 kubelet[1]: b
      -- control-plane/m0/rpm-ostree/status --
        staged
            Version: 416.3 (2024-04-30T00:00:00Z)
      * booted
            Version: 416.2 (2024-04-20T00:00:00Z)
        rollback
            Version: 416.1 (2024-04-10T00:00:00Z)
      -- control-plane/m0/etc-times.txt --
      1714559400.5 /etc/sysctl.d/90-a b.conf
      1714559401.0 /etc/hosts
      1714559500.0 /etc/kubernetes/static-pod-resources/x
      1714559600.0 /etc/kubernetes/audit.log
      1714540000.0 /etc/fstab
    want: |
      10:00 Node m0 was rebooted: changes kernel from 5.14.0-1 to 5.14.0-2 and changes OS version from 416.1 to 416.2;
      10:30 Node m0 was changed: changes file /etc/sysctl.d/90-a b.conf and changes file /etc/hosts;
