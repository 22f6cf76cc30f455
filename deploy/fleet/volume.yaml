apiVersion: v1
kind: Namespace
metadata:
  name: bundlelint
  labels:
    bundlelint/part: volume
    pod-security.kubernetes.io/enforce: restricted
---
# It has no rights. A new namespace's default account may come too late for the pod below.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: fleet
  labels: {bundlelint/part: volume}
---
# Holds the folders bundles/ and results/.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: fleet
  labels: {bundlelint/part: volume}
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 100Gi}
---
# Holds the volume, so that bundles can be copied in and reports out.
apiVersion: v1
kind: Pod
metadata:
  name: files
  labels: {bundlelint/part: volume}
spec:
  serviceAccountName: fleet
  automountServiceAccountToken: false
  terminationGracePeriodSeconds: 1
  # OpenShift gives the volume to the pod's user. Elsewhere, add "fsGroup: 65532" here and in job.yaml.
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: files
      image: bundlelint
      command: [sleep, infinity]
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      volumeMounts:
        - {name: fleet, mountPath: /bundles, subPath: bundles}
        - {name: fleet, mountPath: /results, subPath: results}
        - {name: tmp, mountPath: /tmp}
  volumes:
    - name: fleet
      persistentVolumeClaim: {claimName: fleet}
    - name: tmp
      emptyDir: {}
