package lint

// Reworded returns a check that finds the same as another, but says it in other words.
func Reworded(check *Check, words string) *Check {
	reworded := *check
	reworded.Run = func(p *Pass) error {
		err := check.Run(p)
		for i := range p.findings {
			p.findings[i].Summary, p.findings[i].Steps = words, []Step{{Text: words}}
		}
		return err
	}
	return &reworded
}
