# Each pod lints one shard of /bundles, and the last to finish merges them into /results/latest.
# The Job completes whatever was found: the exit status of the merge is in /results/latest/status.
apiVersion: batch/v1
kind: Job
metadata:
  name: fleet
spec:
  completionMode: Indexed
  completions: 8 # the number of shards
  parallelism: 4
  # A shard that keeps failing does not stop the others, and an eviction does not count against it.
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
  template:
    spec:
      serviceAccountName: fleet
      automountServiceAccountToken: false
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: bundlelint
          image: bundlelint
          command: [/bin/bash, /scripts/shard.sh]
          args: [--timeout=15m] # for each shard's lint; add --skip, --max-depth and the like
          env:
            - {name: BUNDLES, value: "*"} # shell patterns below /bundles, such as "**/*.tar.gz"
            - {name: MERGE_FLAGS, value: --fail-on=error}
            - {name: SHARDS, value: set by kustomize}
            - name: RUN
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']"}}
            - name: POD
              valueFrom: {fieldRef: {fieldPath: metadata.uid}}
            - name: MEMORY_KIB
              valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Ki}}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: fleet, mountPath: /bundles, subPath: bundles, readOnly: true}
            - {name: fleet, mountPath: /results, subPath: results}
            - {name: scripts, mountPath: /scripts}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: fleet
          persistentVolumeClaim: {claimName: fleet}
        - name: scripts
          configMap: {name: fleet}
        - name: tmp
          emptyDir: {}
