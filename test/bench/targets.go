package main

import (
	"fmt"
	"math"
	"slices"
)

// verdict compares a figure with its target. The figure is NaN if it was not measured.
type verdict struct {
	measure       string
	figure, limit float64
	unit          string
}

func (v verdict) String() string {
	switch {
	case math.IsNaN(v.figure) || math.IsNaN(v.limit):
		return "not measured"
	case v.figure <= v.limit:
		return "met"
	default:
		return "**missed**"
	}
}

// forTarget returns Allotment's newest result that may decide a target: one at the scenario's own size, with the
// default flags. An empty version of Kubernetes matches any.
func (all results) forTarget(name, kubernetes string) *result {
	s := scenarios[slices.Index(scenarioNames(), name)]
	return all.newest(func(r *result) bool {
		unaltered := r.Size == s.size && r.Setting == ""
		rightVersion := kubernetes == "" || r.Kubernetes == kubernetes
		return r.Scenario == name && r.Contender == allotmentName && unaltered && rightVersion
	})
}

func (all results) verdicts() []verdict {
	return slices.Concat(all.defaultVerdicts(), all.growthVerdicts(), all.conditionVerdicts(), all.noiseVerdicts(), all.narrowVerdicts(), all.stressVerdicts(),
		all.rotationVerdicts(), all.waveVerdicts(), all.tokenVerdicts(), all.budgetVerdicts(), all.spreadVerdicts(), all.adoptVerdicts(), all.anyVerdicts(),
		all.findVerdicts(), all.reportVerdicts(), all.ageVerdicts())
}

func (all results) defaultVerdicts() []verdict {
	ours := all.forTarget(defaultScenario, "")
	base := all.comparableTo(ours, baselineName)
	against := func(measure, phase, contender string, limit float64) verdict {
		theirs := all.comparableTo(ours, contender).valuesOf(phase, seconds)
		return verdict{measure, ours.valuesOf(phase, seconds).median() / theirs.median(), limit, "× " + contender}
	}
	asked := func(measure, phase string) verdict {
		return verdict{measure, ours.valuesOf(phase, requests).median(), math.Floor(1.02*ours.valuesOf(phase, copyCount).median()) + 10, ""}
	}
	verdicts := []verdict{
		against("Rotate one", rotateOne, baselineName, 1.05),
		against("Rotate all", rotateAll, baselineName, 0.9),
		against("Revoke", revoke, baselineName, 1.1),
		against("Provision", provision, baselineName, 1.25),
		against("Provision", provision, withStatusName, 1.05),
		against("New tenant during a rotation", newTenant, accurateName, 1),
		{"Requests, provision", ours.valuesOf(provision, requests).median(), 6100, ""},
		asked("Requests, rotate one", rotateOne),
		asked("Requests, rotate all", rotateAll),
		{"Writes on restart, worst run", ours.valuesOf(restart, writes).worst(), 0, ""},
		{"CPU, whole run", ours.cpu().median() / base.cpu().median(), 1.8, "× baseline"},
		{"Peak memory", ours.peak().median(), 64, "MiB"},
		{"Peak memory, worst run", ours.peak().worst(), 64, "MiB"},
	}
	for _, version := range []string{"1.34", "1.37"} {
		verdicts = append(verdicts, verdict{"Peak memory, 128 KiB Secrets, Kubernetes " + version, all.forTarget(largeScenario, version).peak().worst(), 96, "MiB"})
	}
	return verdicts
}

func (all results) growthVerdicts() (verdicts []verdict) {
	for _, growth := range []struct{ scenario, title string }{
		{mostScenario, "10,000 tenants"}, {manyScenario, "5,000 tenants"}, {wideScenario, "500 sources"}, {deepScenario, "16 deep"},
	} {
		var usual *result
		grown := all.forTarget(growth.scenario, "")
		if grown != nil {
			usual = all.forTarget(defaultScenario, grown.Kubernetes)
		}
		perCopy := func(what string, measure func(sample) float64) verdict {
			both := func(r *result) float64 {
				return r.valuesOf(provision, measure).median() + r.valuesOf(rotateAll, measure).median()
			}
			return verdict{fmt.Sprintf("%s: %s per copy", growth.title, what), both(grown) / both(usual), 1.2, "× default"}
		}
		verdicts = append(verdicts, perCopy("time", secondsPerCopy), perCopy("CPU", cpuPerCopy))
		verdicts = append(verdicts, verdict{growth.title + ": writes on restart", grown.valuesOf(restart, writes).worst(), 0, ""})
		// The target for memory is for up to 50,000 copies.
		if growth.scenario != mostScenario {
			verdicts = append(verdicts, verdict{growth.title + ": peak memory", grown.peak().worst(), 150, "MiB"})
		}
	}
	return verdicts
}

func (all results) conditionVerdicts() []verdict {
	bursts, guards, members := all.forTarget(burstScenario, ""), all.forTarget(guardsScenario, ""), all.forTarget(membersScenario, "")
	slowdown := func(r *result, condition string) float64 {
		return r.valuesOf(labelOf(rotateAll, condition), seconds).median() / r.valuesOf(rotateAll, seconds).median()
	}
	return []verdict{
		{"Ten rotations in a burst: requests", bursts.valuesOf(burst, requests).median() / bursts.valuesOf(rotateOne, requests).median(), 1.5, "× one"},
		{"Rotation with the guards on", slowdown(guards, guarded), 1.15, "× off"},
		{"Rotation while a member hangs", slowdown(members, hanging), 1.1, "× usual"},
		{"Rotation while a member is dead", slowdown(members, dead), 1.1, "× usual"},
		{"Memory of an idle member", members.valuesOf(idleMembers, func(s sample) float64 { return s.GrownMiB / memberCount }).median(), 10, "MiB"},
	}
}

// noiseVerdicts compare Allotment's worst wait under each noise with the baseline's median.
func (all results) noiseVerdicts() (verdicts []verdict) {
	ours := all.forTarget(noiseScenario, "")
	base := all.comparableTo(ours, baselineName)
	for _, n := range noises {
		var later series
		for _, wait := range probeWaits {
			label := labelOf(n.phase, wait)
			later = append(later, ours.valuesOf(label, seconds).worst()-base.valuesOf(label, seconds).median())
		}
		verdicts = append(verdicts, verdict{"Another team's worst wait while " + n.title, later.worst(), 1, "s over baseline"})
	}
	return verdicts
}

func (all results) narrowVerdicts() []verdict {
	ours := all.forTarget(narrowScenario, "")
	growth := func(phase string) float64 {
		return ours.valuesOf(labelOf(phase, manySources), cpuPerCopy).median() / ours.valuesOf(phase, cpuPerCopy).median()
	}
	isRotation := func(s sample) bool { return s.Phase == rotateOften || s.Phase == rotateApart }
	return []verdict{
		{"One recipient among 990 sources: CPU, back to back", growth(rotateOften), 2, "× one source"},
		{"One recipient among 990 sources: CPU, a second apart", growth(rotateApart), 2, "× one source"},
		{"One recipient: cluster-wide lists", ours.valuesWhere(isRotation, lists).worst(), 0, ""},
	}
}

func (all results) stressVerdicts() []verdict {
	newcomer, hoarded, blind := all.forTarget(newcomerScenario, ""), all.forTarget(hoardScenario, ""), all.forTarget(blindScenario, "")
	restarted := labelOf(hoard, afterRestart)
	running := func(s sample) bool { return s.Phase == hoard && s.label() != restarted }
	base := all.comparableTo(newcomer, baselineName)
	return []verdict{
		{"New tenant during a rotation", newcomer.valuesOf(newTenant, seconds).median() / base.valuesOf(newTenant, seconds).median(), 1.5, "× baseline"},
		{"Memory that one team adds", hoarded.valuesWhere(running, grownMiB).worst(), 32, "MiB"},
		{"Memory that one team adds, after a restart", hoarded.valuesOf(restarted, grownMiB).worst(), 32, "MiB"},
		{"From losing sight to a red status", blind.valuesOf(labelOf(loseWatchRights, redStatus), seconds).worst(), 50, "s"},
		{"From losing sight to a moving gauge", blind.valuesOf(labelOf(loseWatchRights, movingGauge), seconds).worst(), 50, "s"},
	}
}

func (all results) rotationVerdicts() []verdict {
	rolled, watching, pods := all.forTarget(restartsScenario, ""), all.forTarget(workloadsScenario, ""), all.forTarget(podsScenario, "")
	on := func(phase string, measure func(sample) float64) float64 {
		return watching.valuesOf(labelOf(phase, restarting), measure).median()
	}
	isRoll := func(s sample) bool { return s.Phase == rollAll || s.Phase == rollAcrossKills }
	verdicts := []verdict{
		{"Restarting 200 workloads", rolled.valuesOf(rollAll, seconds).median() / all.comparableTo(rolled, baselineName).valuesOf(rollAll, seconds).median(), 1.25, "× baseline"},
		{"Most patches of one workload, also across kills", rolled.valuesWhere(isRoll, writes).worst(), 1, ""},
		{"Rotation with restarts on", on(rotateAll, seconds) / watching.valuesOf(rotateAll, seconds).median(), 1.05, "× off"},
		{"Memory that 5,000 labelled workloads add", on(peak, peakMiB) - watching.valuesOf(peak, peakMiB).median(), 25, "MiB"},
	}
	for _, command := range []string{whoCommand, unusedCommand} {
		label, title := labelOf(askAboutPods, command), "`"+command+"` over 10,000 pods: "
		verdicts = append(verdicts,
			verdict{title + "time", pods.valuesOf(label, seconds).median() / pods.valuesOf(labelOf(askAboutPods, kubectlCommand), seconds).median(), 1.5, "× kubectl"},
			verdict{title + "peak memory", pods.valuesOf(label, peakMiB).worst(), 100, "MiB"})
	}
	return verdicts
}

func (all results) tokenVerdicts() []verdict {
	ours := all.forTarget(tokensScenario, "")
	growth := func(phase string, measure func(sample) float64) float64 {
		return ours.valuesOf(labelOf(phase, withTokens), measure).median() / ours.valuesOf(phase, measure).median()
	}
	return []verdict{
		{"With tokens: rotate all", growth(rotateAll, seconds), 1.1, "× plain"},
		{"With tokens: peak memory", growth(peak, peakMiB), 1.15, "× plain"},
		{"With tokens: writes on restart", ours.valuesOf(labelOf(restart, withTokens), writes).worst(), 0, ""},
	}
}

func (all results) budgetVerdicts() []verdict {
	ours := all.forTarget(budgetScenario, "")
	base := all.comparableTo(ours, baselineName)
	// The first of n writes starts the clock, so n writes that are 10 s apart take (n-1) × 10 s.
	perTenSeconds := func(s sample) float64 { return 10 * float64(max(s.Writes-1, 0)) / s.Seconds }
	return []verdict{
		{"Under a budget: provision", ours.valuesOf(provision, seconds).median() / base.valuesOf(provision, seconds).median(), 1.3, "× baseline"},
		{"Changing one share: quotas written", ours.valuesOf(labelOf(changeShares, quotaWrites), writes).worst(), 2, ""},
		{"Changing one share: CPU among 2,000 tenants", ours.valuesOf(labelOf(changeShares, largeCluster), cpu).median() / ours.valuesOf(changeShares, cpu).median(), 1.2, "× among 500"},
		{"Pods coming and going: quotas written", ours.valuesOf(labelOf(churnPods, quotaWrites), writes).worst(), 0, ""},
		{"Pods coming and going: status writes", ours.valuesOf(labelOf(churnPods, statusWrites), perTenSeconds).worst(), 1, "in 10 s"},
		{"Memory that a budget adds", ours.valuesOf(peak, peakMiB).median() - ours.valuesOf(labelOf(peak, withoutBudget), peakMiB).median(), 10, "MiB"},
	}
}

func (all results) spreadVerdicts() []verdict {
	ours := all.forTarget(spreadScenario, "")
	base := all.comparableTo(ours, baselineName)
	return []verdict{
		{"2,000 tenants in 4 members only: rotate", ours.valuesOf(rotateMembers, seconds).median() / base.valuesOf(rotateMembers, seconds).median(), 1.1, "× baseline"},
	}
}

// adoptVerdicts compare each run of the command with the run of the bare client that was next to it.
func (all results) adoptVerdicts() []verdict {
	ours := all.forTarget(adoptScenario, "")
	command, bare := ours.valuesOf(adopt, seconds), all.comparableTo(ours, baselineName).valuesOf(adopt, seconds)
	var ratios series
	if len(command) == len(bare) {
		for i := range command {
			ratios = append(ratios, command[i]/bare[i])
		}
	}
	return []verdict{{"`adopt` of 1,000 namespaces", ratios.median(), 1.5, "× baseline"}}
}

func (all results) findVerdicts() []verdict {
	usual, large := all.forTarget(findScenario, ""), all.forTarget(findLargeScenario, "")
	took := usual.valuesOf(findValue, seconds).median()
	return []verdict{
		{"`find` over 20,000 Secrets and 10,000 pods: time", took / usual.valuesOf(dumpCluster, seconds).median(), 0.5, "× kubectl"},
		{"`find` over 20,000 Secrets and 10,000 pods: peak memory", usual.valuesOf(findValue, peakMiB).worst(), 100, "MiB"},
		{"`find` at ten times the Secrets' size: time", large.valuesOf(findValue, seconds).median() / took, 10, "× at 4 KiB"},
		{"`find` at ten times the Secrets' size: peak memory", large.valuesOf(findValue, peakMiB).worst(), 150, "MiB"},
	}
}

func (all results) waveVerdicts() []verdict {
	ours := all.forTarget(wavesScenario, "")
	return []verdict{{"CPU with waves at rest, while one of 4,000 workloads flaps", ours.valuesOf(labelOf(flap, withWaves), cpu).median() / ours.valuesOf(flap, cpu).median(), 1.2, "× without"}}
}
