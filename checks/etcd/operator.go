package etcd

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// noticeTime is how long a member can be down before others say so.
const noticeTime = 2 * time.Minute

// The ways in which the operators speak of members. Early releases list several names before "are".
var (
	memberCount   = sift.Lazy(`(?:(\d+) of |: |^)(\d+) members are available`)
	unwellMembers = sift.Lazy(`([\w.-]+(?:,[\w.-]+)*) (?:members )?(is unhealthy|are unhealthy|has not started|have not started)`)
	healthyMember = sift.Lazy(`name:"([\w.-]+)"[^{}]*Healthy:true`)
	lostNode      = sift.Lazy(`node "([\w.-]+)" not ready`)
)

func (c *census) readOperators() {
	for _, operator := range c.Objects(bundle.KindClusterOperator) {
		for _, condition := range operator.Conditions {
			for line := range strings.SplitSeq(condition.Message, "\n") {
				evidence := operator.CiteCondition(condition)
				if evidence.Text = strings.TrimSpace(line); operator.Name == "etcd" {
					c.readMembersLine(operator, evidence)
				}
				if strings.Contains(line, "master nodes not ready") {
					for _, m := range lostNode().FindAllStringSubmatch(line, -1) {
						c.record(m[1], outage{sign: nodeDown, evidence: evidence})
					}
				}
			}
		}
	}
}

func (c *census) readMembersLine(operator *bundle.Object, evidence bundle.Evidence) {
	line := evidence.Text
	for _, m := range healthyMember().FindAllStringSubmatch(line, -1) {
		c.member(m[1]).serving = true
	}
	if !strings.Contains(line, "members are") {
		return
	}
	if m := memberCount().FindStringSubmatch(line); m != nil && c.available == c.size {
		// A count too large for an int comes back as the largest, which is as good.
		c.available, _ = strconv.Atoi(cmp.Or(m[1], m[2]))
		c.size, _ = strconv.Atoi(m[2])
		// The count is as new as any change in the same status.
		newest := slices.MaxFunc(operator.Conditions, func(a, b bundle.Condition) int { return a.Since.Compare(b.Since) })
		c.counted = evidence
		c.counted.Time = newest.Since.Add(-noticeTime)
	}
	// Available stays true while a minority is down, so only Degraded dates the outage.
	degraded := operator.Condition("Degraded")
	o := outage{sign: unhealthy, evidence: evidence, since: degraded.Since}
	if degraded.Status == "False" {
		o.since, o.justBegun = time.Time{}, true
	}
	for _, m := range unwellMembers().FindAllStringSubmatch(line, -1) {
		if o.what = "is unhealthy"; strings.HasSuffix(m[2], "started") {
			o.what = "was added but has not started"
		}
		for name := range strings.SplitSeq(m[1], ",") {
			if name != "members" {
				c.record(strings.TrimPrefix(name, "NAME-PENDING-"), o)
			}
		}
	}
}
