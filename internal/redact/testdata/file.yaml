# What File makes of each file: every line stays in its place.
- in: "{\n  \"z\": 1.0,\n  \"token\": \"fake\", \"a\": [{\"password\": 123456}]\n}\n"
  want: "{\n  \"z\": 1.0,\n  \"token\": \"REDACTED\", \"a\": [{\"password\": \"REDACTED\"}]\n}\n"
- in: |
    $ oc login -p fake
    $ oc get cm,route -o yaml
    items:
    - data:
        a: |
          é: 1
          password: fake
        b: 'a command that is long enough to be folded: redis-cli -h cache -a
          fake ping' # token=fake
      kind: ConfigMap
    - kind: Route
      spec: {tls: {key: fake}}
    - kind: Secret
      stringData:
        a: fake
       damaged: [
    kind: List
    $ exit
  want: |
    $ oc login -p REDACTED
    $ oc get cm,route -o yaml
    items:
    - data:
        a: |
          é: 1
          password: REDACTED
        b: "a command that is long enough to be folded: redis-cli -h cache -a REDACTED ping"
     # token=REDACTED
      kind: ConfigMap
    - kind: Route
      spec: {tls: {key: "REDACTED"}}
    - kind: Secret
      stringData:
        a: REDACTED
       damaged: REDACTED
    kind: List
    $ exit
# Arguments get back the references that the kubelet expanded. The labels are not arguments.
- in: '{"info": {"runtimeSpec": {"process": {"args": ["run", "--to=a:fake-value", "pin 4711 47110", "9443"], "env": ["TO=fake-value", "N=4711", "A_PORT=9443", "POD=web-0"]}}, "config": {"envs": [{"key": "TO", "value": "fake-value"}]}}, "labels": {"pod": "web-0"}}'
  want: '{"info": {"runtimeSpec": {"process": {"args": ["run", "--to=a:$(TO)", "pin $(N) 47110", "9443"], "env": ["TO=", "N=", "A_PORT=", "POD="]}}, "config": {"envs": [{"key": "TO", "value": ""}]}}, "labels": {"pod": "web-0"}}'
