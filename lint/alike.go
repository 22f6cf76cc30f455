package lint

// Identify says what the fault is, apart from whom it hits. Findings of one check and variant for which fault
// gives the same text must differ only in their subjects: reports show them as one, with the first one's steps.
// It is called only where the check has several such findings. A finding that is not identified stands alone.
func (f *Finding) Identify(fault func() string) { f.fault = fault }

// markAlike fills in SameAs. The findings are in rank order.
func markAlike(findings []Finding) {
	type sort struct {
		check, variant string
		severity       Severity
		confidence     Confidence
		course         Course
	}
	type fault struct {
		sort
		identity string
	}
	sortOf := func(f *Finding) sort { return sort{f.Check, f.Variant, f.Severity, f.Confidence, f.Course} }
	counts, first := map[sort]int{}, map[fault]string{}
	for i := range findings {
		counts[sortOf(&findings[i])]++
	}
	for i := range findings {
		f := &findings[i]
		if f.fault != nil && counts[sortOf(f)] > 1 {
			key := fault{sortOf(f), f.fault()}
			if f.SameAs = first[key]; f.SameAs == "" {
				first[key] = f.ID
			}
		}
		f.fault = nil
	}
}
