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
	// AdaptCommands lets the driver reword its commands for a cluster that is not OpenShift, and leave out those that it lacks.
	AdaptCommands bool
	// Needs lists alternatives: with none of them in the bundle, the check is listed as not checked.
	Needs []Input
	// Kinds and Patterns declare what Run reads beyond the standard kinds.
	Kinds    []bundle.Kind
	Patterns []*bundle.Pattern
	// Causes names the checks whose findings its own explain. A finding's Breaks say that without naming any.
	Causes []Effect
	// SymptomOf says the reverse, for a check whose findings almost any other can explain. Each Check names a cause.
	SymptomOf []Effect
	// Alerts names the Prometheus alerts that tell of the same fault. One that fires for a finding's subject joins its evidence.
	Alerts []string
	// Last makes it run after the others, and gives it Pass.OtherAlerts.
	Last bool
	// Hinders marks a check of the readiness for an update, and says what its errors do to one.
	Hinders Hindrance
	// Mistakes are flaws in its definition that do not keep it from running. Each report on it cautions of them.
	Mistakes []string
	// Variants, if set, lists the kinds of fault that it tells apart, with the advice for each.
	Variants func() []Variant
	// Verify, if set, looks for the mistakes in its definition that loading did not take the time for. It is meant for tests.
	Verify func() error
	// Run reports findings through the pass. It may run at the same time as other checks.
	// An error means that the check itself failed, never that it found something.
	Run func(*Pass) error
}

// Variant documents one of a check's kinds of fault. Words in capitals stand for the values of a finding.
type Variant struct {
	// Name is empty for a check that has only one.
	Name string `json:"name"`
	// Severity is empty where that is Error, or depends on the finding.
	Severity Severity `json:"severity,omitempty"`
	Summary  string   `json:"summary"`
	// Steps are all that it can give; a finding leaves out those that do not apply.
	Steps []Step `json:"steps"`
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

// Pass is what a check is given: the facts, and ways to report.
type Pass struct {
	*bundle.Bundle
	// Plan is nil unless the readiness for an update is asked about.
	Plan *Plan

	otherAlerts []*bundle.Alert
	findings    []Finding
	skipped     string
	failure     error
	cautions    []string
	questions   []Question
	progress    []HostProgress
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
