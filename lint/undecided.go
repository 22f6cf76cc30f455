package lint

// Question is something that the input hints at and cannot decide.
type Question struct {
	// Text completes "the input does not show ...".
	Text string `json:"text"`
	// Command prints what would decide it.
	Command Command `json:"command"`
	// grave keeps a report without problems from being clean.
	grave bool
}

// Undecided says that the input shows a sign of trouble, but not enough to judge it. The question completes
// "the input does not show ...", and the command prints what would. A report without problems is then inconclusive.
func (p *Pass) Undecided(question string, command Command) {
	p.questions = append(p.questions, Question{question, command, true})
}
