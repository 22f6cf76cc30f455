namespace: bundlelint
resources: [volume.yaml, job.yaml]
images:
  - name: bundlelint
    newName: registry.example.com/tools/bundlelint # where you pushed it
    newTag: latest
configMapGenerator:
  - name: fleet
    files: [shard.sh]
# A pod is told its index, but not how many there are.
replacements:
  - source: {kind: Job, fieldPath: spec.completions}
    targets:
      - select: {kind: Job}
        fieldPaths: ["spec.template.spec.containers.0.env.[name=SHARDS].value"]
