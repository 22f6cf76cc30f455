# What Object makes of each object, which is given in YAML.

# A Secret keeps its lengths. A certificate with a key after it goes too.
- in: '{kind: Secret, data: {a: b64«fake», tls.crt: b64«certificate«»key«»»}, stringData: {b: faked}}'
  want: '{kind: Secret, data: {a: b64«4 bytes long», tls.crt: b64«len«certificate«»key«»» bytes long»}, stringData: {b: 5 bytes long}}'

# Embedded documents keep their shape.
- in: |
    {kind: ControllerConfig, spec: {internalRegistryPullSecret: b64«{"auths":{"quay.example":{"auth":"fake1"}}}»,
    gzip: gz«{"auths":{"quay.example":{"auth":"fake1"}}}», url: "data:,url«{"auths":{"quay.example":{"auth":"fake1"}}}»", yaml: str«a:
      password: fake1
      flow: {token: fake1, b: 1}
    pullSecret: '{"auths":{"quay.example":{"auth":"fake1"}}}'
    »}}
  want: |
    {kind: ControllerConfig, spec: {internalRegistryPullSecret: b64«{"auths":{"quay.example":{"auth":"REDACTED"}}}»,
    gzip: gz«{"auths":{"quay.example":{"auth":"REDACTED"}}}», url: "data:,url«{"auths":{"quay.example":{"auth":"REDACTED"}}}»", yaml: str«a:
      password: REDACTED
      flow: {token: REDACTED, b: 1}
    pullSecret: '{"auths":{"quay.example":{"auth":"REDACTED"}}}'
    »}}

# Bytes stay base64.
- in: '{kind: ConfigMap, binaryData: {key.der: derKey«», password: b64«fake», a: b64«key«»», b: b64«token=fake1»}}'
  want: |
    {kind: ConfigMap, binaryData: {key.der: b64«REDACTED», password: REDACTED, b: b64«token=REDACTED», a: b64«REDACTED
    REDACTED
    REDACTED
    REDACTED
    REDACTED
    »}}

# A unit is needed, so it loses only what looks random.
- in: '{kind: MachineConfig, spec: {config: {systemd: {units: [{contents: "ExecStart=/bin/enrol x9Qz7Kp2Vb4Lm8Rt3Xc6 --now"}]}}}}'
  want: '{kind: MachineConfig, spec: {config: {systemd: {units: [{contents: "ExecStart=/bin/enrol REDACTED --now"}]}}}}'
