no image:
  status: {containerStatuses: [{name: host, state: {waiting: {reason: ImagePullBackOff, message: no such host}}}]}
  error: "ImagePullBackOff: no such host"
no program:
  status: {containerStatuses: [{name: host, state: {terminated: {reason: StartError, message: no sleep}}}]}
  error: "StartError: no sleep"
evicted: {status: {phase: Failed, reason: Evicted, message: disk pressure}, error: "Evicted: disk pressure"}
pending: {status: {phase: Pending}, error: "(Pending): context canceled"}
