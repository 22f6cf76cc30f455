id: workload/job-failed
title: A Job has given up, or a CronJob no longer succeeds
doc: >-
  A Job has failed in the last day, or the latest run of a CronJob has. The finding quotes the last pod's error. It passes over a failure
  that a success has followed, suspended CronJobs, and the jobs that unpack operators' bundles.
layer: workload
general: true
variants:
  - name: deadline
    when: {ending: DeadlineExceeded}
    summary: "job ${job} did not finish within its ${deadline|deadline}"
    steps:
      - {text: See whether its pod ever ran., command: &events "oc -n ${namespace} get events --sort-by=.lastTimestamp"}
      - text: If it did not, remove what held it up. If it was at work, raise activeDeadlineSeconds.
      - &again
        text: Delete the failed Job, which also clears its alert, and run it again.
        command: oc -n ${namespace} delete job ${name}
        risk: Its pods and their logs go with it. Save the Job's manifest first if nothing creates it again.
  - name: out-of-memory
    contains: [(OOMKilled)]
    summary: "job ${job} has given up: its pod runs out of memory and is killed (OOMKilled)"
    steps: [{text: "Raise the container's memory limit, or let it work in smaller batches.", command: &describe "oc -n ${namespace} describe job ${name}"}, *again]
  - name: error
    regexp: .
    summary: "job ${job} has given up: ${clue}"
    steps: [{text: "Read the log of a failed pod, and fix what it reports.", command: "oc -n ${namespace} logs job/${name} --all-containers"}, *again]
  - name: no-success
    when: {kind: CronJob}
    summary: "the last run of cronjob ${job} left no success, and none has${for}; it keeps no failed Job that could say why"
    steps: [{text: "Set failedJobsHistoryLimit to 1 or more, and read the log of the next run.", command: *events}]
  - name: no-pod
    summary: "job ${job} has given up (${ending|no reason}): the cause is not established, since the bundle has none of its failed pods"
    steps: [{text: "Run it again with restartPolicy Never, which keeps failed pods, and read their logs.", command: *describe}]
