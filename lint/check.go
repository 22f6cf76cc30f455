// Package lint runs checks over a bundle's facts, links causes to their
// symptoms and ranks them, so that the first finding is the most probable root cause.
package lint

import (
	"fmt"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Check is one class of failure and the way to recognise it.
type Check struct {
	// ID is "area/name" and never changes.
	ID string
	// Title says in one line what is wrong. Doc explains how it is recognised and what is passed over.
	Title, Doc string
	// Layer ranks the check's findings among roots: the lowest layer with evidence is blamed first.
	Layer Layer
	// General marks a check that names what is broken without knowing why. It ranks below specific ones.
	General bool
	// Needs lists alternatives: with none of them in the bundle, the check is listed as not checked.
	Needs []Input
	// Kinds and Patterns declare what Run reads beyond the standard kinds.
	Kinds    []bundle.Kind
	Patterns []*bundle.Pattern
	// Causes says which findings of other checks its own findings explain.
	Causes []Effect
	// SymptomOf says the reverse, for a check whose findings almost any other can explain. Each Check names a cause.
	SymptomOf []Effect
	// Run reports findings through the pass. It may run at the same time as other checks.
	// An error means that the check itself failed, never that it found something.
	Run func(*Pass) error
}

// Layer is a level of the stack, lowest first.
type Layer int

// The layers.
const (
	LayerHost Layer = iota + 1 // clock, disk, host name
	LayerDNS
	LayerRouting // addresses, load balancers, proxies
	LayerTLS
	LayerImage
	LayerRuntime
	LayerBootstrap
	LayerEtcd
	LayerAPIServer
	LayerCloud
	LayerNode
	LayerPodNetwork
	LayerWorkload
	LayerIngress
	LayerOperator
)

// Effect is a kind of symptom that a check's findings explain.
type Effect struct {
	// Check is an id, or a pattern such as "workload/*" or "*".
	Check string
	Scope Scope
	// When, if set, must agree as well.
	When func(cause, symptom *Finding) bool
}

// Scope says how closely a symptom must be related to its cause.
type Scope int

// The scopes.
const (
	// SameComponent: they share a subject, or one's subject belongs to the
	// other's, as a pod does to its Deployment and its operator. Sharing only a host is not enough.
	SameComponent Scope = iota
	// SameHost: that, or the symptom is on a host that is a subject of the cause.
	SameHost
	// WholeCluster: any finding of that check.
	WholeCluster
)

// Effects returns one Effect for each of the checks.
func Effects(scope Scope, checks ...string) []Effect {
	effects := make([]Effect, len(checks))
	for i, check := range checks {
		effects[i] = Effect{Check: check, Scope: scope}
	}
	return effects
}

// Pass is what a check is given: the facts, and ways to report.
type Pass struct {
	*bundle.Bundle

	findings []Finding
	skipped  string
	failure  error
	cautions []string
	progress []HostProgress
}

// Report adds a finding. The driver fills in ID, Check, Remedy and CausedBy.
func (p *Pass) Report(f Finding) { p.findings = append(p.findings, f) }

// NotChecked lists the check as not checked, for a lack that Needs cannot express.
func (p *Pass) NotChecked(format string, args ...any) { p.skipped = fmt.Sprintf(format, args...) }

// Caution puts a sentence at the top of the report that must be read before acting on it.
func (p *Pass) Caution(format string, args ...any) {
	p.cautions = append(p.cautions, fmt.Sprintf(format, args...))
}

// Progress records how far a host got in a failed install.
func (p *Pass) Progress(progress HostProgress) { p.progress = append(p.progress, progress) }
