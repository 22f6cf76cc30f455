# Objects, in YAML, that must stay as they are: references and certificates.
- |
  {kind: Deployment, spec: {template: {spec: {initContainers: [{env: [
    {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}, {name: TOKEN_FILE, value: t},
    {name: PASSWORD, value: $(OTHER)}, {name: TLS_SECRET, value: serving-cert}, {name: USE_TOKEN, value: "true"},
    {name: SECRET_NAME, value: db}, {name: TOKEN_AUDIENCE, value: api}, {name: TOPOLOGY_KEY, value: topology.kubernetes.io/zone},
    {name: GOOGLE_APPLICATION_CREDENTIALS, value: /etc/gcp/Key.json}, {name: NO_PROXY, value: ".svc,10.0.0.0/16"}]}]}}}}
- '{kind: Deployment, spec: {template: {spec: {initContainers: [{resources: {limits: {cpu: 100m, example.com/token: "2"}}}]}}}}'
- '{kind: Deployment, spec: {template: {spec: {initContainers: [{args: [--token-file, /etc/t, --use-token, --v=2, --pull-secret=pull-secret]}]}}}}'
- |
  {kind: Pod, spec: {automountServiceAccountToken: true, imagePullSecrets: [{name: a}], volumes: [{secret: {secretName: b}}],
    tolerations: [{key: example.com/token, value: gpu, effect: NoSchedule}]}}
- '{kind: Deployment, metadata: {annotations: {operator.openshift.io/dep-a.etcd-client.secret: 4lKSoQ==}}}'
- '{kind: Machine, spec: {providerSpec: {value: {credentialsSecret: {name: a}, userDataSecret: {name: b}}}}}'
- '{kind: BuildConfig, spec: {triggers: [{github: {secret: "${HOOK}"}}]}}'
- '{kind: CertificateSigningRequest, spec: {request: b64«request«»»}, status: {certificate: b64«certificate«»»}}'
- "{kind: Secret, data: {tls.crt: b64«certificate«»», ca-bundle.crt: b64«# a\ncertificate«»certificate«»»}}"
- '{kind: Route, spec: {tls: {certificate: str«certificate«»»}}}'
- '{kind: MachineConfig, spec: {config: {storage: {files: [{path: /etc/kubernetes/ca.crt, contents: {source: "data:,url«certificate«»»"}}]}}}}'
- "{kind: MachineConfig, spec: {config: {storage: {files: [{path: /etc/resolv.conf, contents: {source: \"data:;base64,gz«nameserver 192.0.2.1\n»\"}}]}}}}"
- "{kind: MachineConfig, spec: {config: {storage: {files: [{path: /etc/crio/crio.conf.d/00-a, contents: {source: \"data:,url«[crio]\nlog_level = 1»\"}}]}}}}"
- '{kind: MachineConfig, spec: {config: {systemd: {units: [{contents: "After=NetworkManager-wait-online.service\nWhat=/dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_drive0"}]}}}}'
- |
  {kind: ConfigMap, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"kind":"ConfigMap","data":{"mode":"slow"}}'}}}
