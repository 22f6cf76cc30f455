# The step for each sign, a regular expression over the reasons for what is missing. Reasons that carry their own way out need none.
- sign: 'namespaces with unhealthy pods'
  step: "if the trouble is in an application, add --unhealthy-namespaces, or -n NAMESPACE for all of one"
- sign: 'no space left on device|disk quota exceeded'
  step: "write to a disk with more room with --dest-file, or narrow the logs with --since"
- sign: '--exec'
  step: "add --exec to read alerts, etcd's health and host files through the platform's pods, without SSH"
- sign: 'tls: internal error'
  step: "a kubelet has no serving certificate: look for its Pending CSR with `oc get csr`, or give SSH access with --key"
- sign: 'ssh [^ ]+: (timed out|connection refused|connect: |lookup )'
  step: "SSH did not get through: pass --jump USER@BASTION, or name the hosts with --master and --bootstrap"
- sign: 'needs SSH, which is turned off'
  step: "run bundlegather where it has an SSH key for the nodes, without --ssh never"
- sign: '401 Unauthorized|x509:'
  step: "log in again, or pass --master and --key so that a master asks the API"
- sign: 'forbidden to this user'
  step: "use a kubeconfig with more rights; manifest.json lists each refusal"
- sign: 'stopped by --timeout'
  step: "raise --timeout, or narrow the logs with --since"
- sign: '--max-(log-)?size'
  step: "raise the size limit, or narrow the logs with --since"
