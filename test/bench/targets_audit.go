package main

func (all results) reportVerdicts() []verdict {
	const title = "`report` over 100,000 copies and 10,000 pods"
	ours := all.forTarget(reportScenario, "")
	isCount := func(s sample) bool { return s.Phase == countLists }
	verdicts := []verdict{
		{title + ": most lists begun of one resource", ours.valuesWhere(isCount, lists).worst(), 1, ""},
		{title + ": most times that one object is listed", ours.valuesWhere(isCount, mostListed).worst(), 1, ""},
	}
	who := ours.valuesOf(labelOf(makeReports, whoCommand), seconds).median()
	for _, format := range reportFormats {
		label := labelOf(makeReports, format)
		verdicts = append(verdicts,
			verdict{title + ", as " + format + ": time", ours.valuesOf(label, seconds).median() / who, 2, "× `who`"},
			verdict{title + ", as " + format + ": peak memory", ours.valuesOf(label, peakMiB).worst(), 200, "MiB"})
	}
	return append(verdicts,
		verdict{"The page of that report: size", ours.valuesOf(labelOf(makeReports, htmlFormat), printedMiB).worst(), 5, "MiB"},
		verdict{"The page of that report: until it is usable", ours.valuesOf(openPage, seconds).median(), 2, "s"})
}

// ageVerdicts compare each rotation with the same one without ages, in the same cluster and in another scenario's result.
func (all results) ageVerdicts() (verdicts []verdict) {
	ours := all.forTarget(agesScenario, "")
	for _, rotation := range []struct{ title, phase, other string }{
		{"rotate one", rotateOne, defaultScenario},
		// In the default scenario, this rotation also has the writes for a new tenant.
		{"rotate all", rotateAll, tokensScenario},
	} {
		title := "With ages and expiry: writes of " + rotation.title
		written := ours.valuesOf(labelOf(rotation.phase, withAges), writes).median()
		verdicts = append(verdicts,
			verdict{title + ", against none in use", written, ours.valuesOf(rotation.phase, writes).median(), ""},
			verdict{title + ", against the scenario `" + rotation.other + "`", written, all.forTarget(rotation.other, "").valuesOf(rotation.phase, writes).median(), ""})
	}
	return verdicts
}
