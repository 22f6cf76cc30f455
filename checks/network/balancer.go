package network

import (
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
)

// balancerPatience is more than a rollout behind a load balancer and its health checks take.
const balancerPatience = 10 * time.Minute

// balancerFault is a way in which a load balancer fails its clients. The fix takes the ports and the back ends.
type balancerFault struct{ variant, does, fix string }

var (
	noListener = balancerFault{"refused", "refuses connections",
		"Make sure that the load balancer runs, and have it pass %s as plain TCP to %s. A firewall that rejects looks the same."}
	noTarget = balancerFault{"no-target", "closes connections",
		"The load balancer listens but has no live target: check that its pool for %s holds %s, and that their health checks pass."}
	noAnswer = balancerFault{"no-answer", "does not answer",
		"Check that the address is the load balancer's, and open %s in any firewall before it, and between it and %s."}
)

// balancerFaults leaves out what a server itself, or DNS, would say.
var balancerFaults = map[neterr.Fault]balancerFault{
	neterr.Refused: noListener, neterr.EOF: noTarget, neterr.Reset: noTarget,
	neterr.Timeout: noAnswer,
}
