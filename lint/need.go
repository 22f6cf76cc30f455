package lint

import (
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Capability is a kind of thing that one part of a cluster does for another.
type Capability string

// The capabilities, with what Need.Of names for each.
const (
	// Running: a pod, unit, host, workload, Service, operator or other object works; of Cluster, the control plane does.
	// What stops a part stops the whole, so a pod's fault also covers its workload, Services and operator.
	Running  Capability = "run"
	Schedule Capability = "schedule" // some node takes the pod that From names
	Memory   Capability = "memory"   // of a host
	Disk     Capability = "disk"     // space on a host
	Network  Capability = "network"  // the pod network on a host
	// Resolve, Reach and Trust are the steps of a request to a peer: API, Ignition, Routes, Kubelets, Registries, a Service, a pod or a host.
	Resolve   Capability = "resolve"
	Reach     Capability = "reach"
	Trust     Capability = "trust"
	Pull      Capability = "pull"      // images
	Mount     Capability = "mount"     // volumes
	Write     Capability = "write"     // to etcd
	Admit     Capability = "admit"     // by a webhook
	Provision Capability = "provision" // machines and other resources, by the provider
)

// Subjects that stand only in a Need: the peers that every cluster has, and sets that a fault of one member touches.
const (
	API        Subject = "peer/api"
	Ignition   Subject = "peer/ignition"
	Routes     Subject = "peer/routes"
	Kubelets   Subject = "peer/kubelets"
	Registries Subject = "peer/registries"

	AnyNode   Subject = "any/node"
	AnyMaster Subject = "any/master"

	anyOperator   Subject = "any/operator"
	anyAPIService Subject = "any/apiservice"
)

// Need is something that a fault breaks, or that a symptom lacks.
type Need struct {
	Capability Capability `json:"capability"`
	// Of is what provides it, and From who uses it: a host, namespace, workload or operator stands for all that is in it. Empty means any.
	Of   Subject `json:"of,omitempty"`
	From Subject `json:"from,omitempty"`
}

// Onset is when a fault began on one subject.
type Onset struct {
	Subject Subject
	At      time.Time
	// Exact marks a recorded change of state. Otherwise it began no later than At, as with the first line of a rotated log.
	Exact bool
}

// Link says why a finding stands beneath one of its causes.
type Link struct {
	Cause string `json:"cause"`
	// Need is what the finding lacks and the cause breaks. It is zero where a check declares the link as an Effect.
	Need Need `json:"need,omitzero"`
	// Assumed means that it rests on the order in which the platform's components depend on each other, and not on the error itself.
	Assumed bool   `json:"assumed,omitempty"`
	Reason  string `json:"reason"`
}

// Course says why a finding is no problem, at least yet. Such a finding has the severity Info.
type Course string

// The courses.
const (
	TooRecent Course = "too-recent"
	// Planned is a normal part of an install or update. So is a general finding that only follows from it.
	Planned   Course = "planned"
	Recovered Course = "recovered"
)

// complaint is the error of one subject, in the cluster's own words.
type complaint struct {
	subject Subject
	text    string
}

// Stops says that the fault keeps the subjects from working.
func (f *Finding) Stops(subjects ...Subject) {
	for _, subject := range subjects {
		f.Breaks = append(f.Breaks, Need{Capability: Running, Of: subject})
	}
}

// Awaits says that the finding follows if one of the subjects does not work.
func (f *Finding) Awaits(subjects ...Subject) {
	for _, subject := range subjects {
		f.Lacks = append(f.Lacks, Need{Capability: Running, Of: subject})
	}
}

// Quotes hands the driver a subject's error, whole, from which it works out what the subject lacks.
// An empty text means that the subject gives no reason. An error in its own flags or files lacks nothing.
func (f *Finding) Quotes(subject Subject, errorText string) {
	f.complaints = append(f.complaints, complaint{subject, errorText})
}

// Fails is for a check that sees that a subject does not work, without knowing why: Stops, Awaits and Quotes in one.
// A need that a finding both breaks and lacks is explained only by one that knows more: a specific one, or one of a lower layer.
func (f *Finding) Fails(subject Subject, errorText string) {
	f.Stops(subject)
	f.Awaits(subject)
	f.Quotes(subject, errorText)
}

// OnlyAsSymptom is for a state that is too young to judge by itself: the finding is dropped unless a problem is stated to explain it.
func (f *Finding) OnlyAsSymptom() { f.onlyAsSymptom = true }

// OfApplication says that the fault reaches no further than an application, so that as an error it ranks below the cluster's own.
func (f *Finding) OfApplication() { f.ofApplication = true }

// Explains is Observe for a check that knows why the signal's pod, unit or object fails. It does not stop the host.
func (f *Finding) Explains(s *bundle.Signal) {
	f.Observe(s)
	for _, subject := range SubjectsOf(s.Origin) {
		if subject.kind() != "host" {
			f.Stops(subject)
		}
	}
}

// Echoes says that the finding only repeats a log, so that any finding which cites that log explains it.
func (f *Finding) Echoes(log *bundle.Log) {
	f.Lacks = append(f.Lacks, Need{Capability: account, Of: logSubject(log)})
}

// account is the capability of making sense of a log.
const account Capability = "account"

func logSubject(log *bundle.Log) Subject { return Subject("log/" + log.Path + " " + log.Unit) }

// Weigh sets the finding's course or confidence by the judgement on its best evidence.
func (f *Finding) Weigh(standing bundle.Standing) {
	switch standing {
	case bundle.Over:
		f.Course = Recovered
	case bundle.Planned:
		f.Course = Planned
	case bundle.Recent:
		f.Course = TooRecent
	case bundle.Unproven:
		f.Confidence = Likely
	case bundle.Lasting:
	}
}
