package main

import (
	"fmt"
	"math"
	"slices"
)

// verdict holds a figure against its limit. The figure is NaN if it was not measured.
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

// standard returns Allotment's newest result that a target may rest on: the scenario's
// own size and default flags. An empty version stands for any.
func (all results) standard(name, kubernetes string) *result {
	s := scenarios[slices.Index(scenarioNames(), name)]
	return all.newest(func(r *result) bool {
		return r.Scenario == name && r.Contender == allotmentName && r.Size == s.size && r.Setting == "" &&
			(kubernetes == "" || r.Kubernetes == kubernetes)
	})
}

func (all results) verdicts() []verdict {
	return slices.Concat(all.defaultVerdicts(), all.growthVerdicts(), all.conditionVerdicts(), all.noiseVerdicts(), all.narrowVerdicts(), all.stressVerdicts(),
		all.rotationVerdicts(), all.waveVerdicts(), all.tokenVerdicts(), all.budgetVerdicts(), all.spreadVerdicts())
}

func (all results) defaultVerdicts() []verdict {
	ours := all.standard(defaultScenario, "")
	bare := all.beside(ours, baselineName)
	against := func(measure, phase string, limit float64) verdict {
		return verdict{measure, ours.of(phase, seconds).median() / bare.of(phase, seconds).median(), limit, "× baseline"}
	}
	asked := func(measure, phase string) verdict {
		return verdict{measure, ours.of(phase, requests).median(), math.Floor(1.02*ours.of(phase, copyCount).median()) + 10, ""}
	}
	verdicts := []verdict{
		against("Rotate one", rotateOne, 1.05),
		against("Rotate all", rotateAll, 0.9),
		against("Revoke", revoke, 1.2),
		against("Provision", provision, 1.2),
		asked("Requests, rotate one", rotateOne),
		asked("Requests, rotate all", rotateAll),
		{"Writes on restart, worst run", ours.of(restart, writes).worst(), 0, ""},
		{"CPU, whole run", ours.cpu().median() / bare.cpu().median(), 1.8, "× baseline"},
		{"Peak memory, worst run", ours.peak().worst(), 64, "MiB"},
	}
	for _, version := range []string{"1.34", "1.37"} {
		verdicts = append(verdicts, verdict{"Peak memory, 128 KiB Secrets, Kubernetes " + version, all.standard(largeScenario, version).peak().worst(), 96, "MiB"})
	}
	return verdicts
}

func (all results) growthVerdicts() (verdicts []verdict) {
	for _, growth := range []struct{ scenario, title string }{
		{manyScenario, "5,000 tenants"}, {wideScenario, "500 sources"}, {deepScenario, "16 deep"},
	} {
		var usual *result
		grown := all.standard(growth.scenario, "")
		if grown != nil {
			usual = all.standard(defaultScenario, grown.Kubernetes)
		}
		perCopy := func(what string, measure func(sample) float64) verdict {
			both := func(r *result) float64 { return r.of(provision, measure).median() + r.of(rotateAll, measure).median() }
			return verdict{fmt.Sprintf("%s: %s per copy", growth.title, what), both(grown) / both(usual), 1.2, "× default"}
		}
		verdicts = append(verdicts, perCopy("time", secondsPerCopy), perCopy("CPU", cpuPerCopy),
			verdict{growth.title + ": peak memory", grown.peak().worst(), 150, "MiB"})
	}
	return verdicts
}

func (all results) conditionVerdicts() []verdict {
	bursts, guards, members := all.standard(burstScenario, ""), all.standard(guardsScenario, ""), all.standard(membersScenario, "")
	slowdown := func(r *result, condition string) float64 {
		return r.of(labelOf(rotateAll, condition), seconds).median() / r.of(rotateAll, seconds).median()
	}
	return []verdict{
		{"Ten rotations in a burst: requests", bursts.of(burst, requests).median() / bursts.of(rotateOne, requests).median(), 1.5, "× one"},
		{"Rotation with the guards on", slowdown(guards, guarded), 1.15, "× off"},
		{"Rotation while a member hangs", slowdown(members, hanging), 1.1, "× usual"},
		{"Rotation while a member is dead", slowdown(members, dead), 1.1, "× usual"},
		{"Memory of an idle member", members.of(idleMembers, func(s sample) float64 { return s.GrownMiB / memberCount }).median(), 10, "MiB"},
	}
}

// noiseVerdicts hold Allotment's worst wait under each noise against the baseline's usual one.
func (all results) noiseVerdicts() (verdicts []verdict) {
	ours := all.standard(noiseScenario, "")
	bare := all.beside(ours, baselineName)
	for _, n := range noises {
		var later series
		for _, wait := range waits {
			label := labelOf(n.phase, wait)
			later = append(later, ours.of(label, seconds).worst()-bare.of(label, seconds).median())
		}
		verdicts = append(verdicts, verdict{"Another team's worst wait while " + n.title, later.worst(), 1, "s over baseline"})
	}
	return verdicts
}

func (all results) narrowVerdicts() []verdict {
	ours := all.standard(narrowScenario, "")
	growth := func(phase string) float64 {
		return ours.of(labelOf(phase, manySources), cpuPerCopy).median() / ours.of(phase, cpuPerCopy).median()
	}
	isRotation := func(s sample) bool { return s.Phase == rotateOften || s.Phase == rotateApart }
	return []verdict{
		{"One recipient among 990 sources: CPU, back to back", growth(rotateOften), 2, "× one source"},
		{"One recipient among 990 sources: CPU, a second apart", growth(rotateApart), 2, "× one source"},
		{"One recipient: cluster-wide lists", ours.where(isRotation, lists).worst(), 0, ""},
	}
}

func (all results) stressVerdicts() []verdict {
	newcomer, hoarded, blind := all.standard(newcomerScenario, ""), all.standard(hoardScenario, ""), all.standard(blindScenario, "")
	restarted := labelOf(hoard, afterRestart)
	running := func(s sample) bool { return s.Phase == hoard && s.label() != restarted }
	bare := all.beside(newcomer, baselineName)
	return []verdict{
		{"New tenant during a rotation", newcomer.of(newTenant, seconds).median() / bare.of(newTenant, seconds).median(), 1.5, "× baseline"},
		{"Memory that one team adds", hoarded.where(running, grownMiB).worst(), 32, "MiB"},
		{"Memory that one team adds, after a restart", hoarded.of(restarted, grownMiB).worst(), 32, "MiB"},
		{"From losing sight to a red status", blind.of(labelOf(loseSight, redStatus), seconds).worst(), 50, "s"},
		{"From losing sight to a moving gauge", blind.of(labelOf(loseSight, movingGauge), seconds).worst(), 50, "s"},
	}
}

func (all results) rotationVerdicts() []verdict {
	rolled, watching, pods := all.standard(restartsScenario, ""), all.standard(workloadsScenario, ""), all.standard(podsScenario, "")
	on := func(phase string, measure func(sample) float64) float64 {
		return watching.of(labelOf(phase, restarting), measure).median()
	}
	isRoll := func(s sample) bool { return s.Phase == rollAll || s.Phase == rollAcrossKills }
	verdicts := []verdict{
		{"Restarting 200 workloads", rolled.of(rollAll, seconds).median() / all.beside(rolled, baselineName).of(rollAll, seconds).median(), 1.25, "× baseline"},
		{"Most patches of one workload, also across kills", rolled.where(isRoll, writes).worst(), 1, ""},
		{"Rotation with restarts on", on(rotateAll, seconds) / watching.of(rotateAll, seconds).median(), 1.05, "× off"},
		{"Memory that 5,000 labelled workloads add", on(peak, peakMiB) - watching.of(peak, peakMiB).median(), 25, "MiB"},
	}
	for _, command := range []string{withWho, withUnused} {
		label, title := labelOf(askAbout, command), "`"+command+"` over 10,000 pods: "
		verdicts = append(verdicts,
			verdict{title + "time", pods.of(label, seconds).median() / pods.of(labelOf(askAbout, withKubectl), seconds).median(), 1.5, "× kubectl"},
			verdict{title + "peak memory", pods.of(label, peakMiB).worst(), 100, "MiB"})
	}
	return verdicts
}

func (all results) tokenVerdicts() []verdict {
	ours := all.standard(tokensScenario, "")
	growth := func(phase string, measure func(sample) float64) float64 {
		return ours.of(labelOf(phase, withTokens), measure).median() / ours.of(phase, measure).median()
	}
	return []verdict{
		{"With tokens: rotate all", growth(rotateAll, seconds), 1.1, "× plain"},
		{"With tokens: peak memory", growth(peak, peakMiB), 1.15, "× plain"},
		{"With tokens: writes on restart", ours.of(labelOf(restart, withTokens), writes).worst(), 0, ""},
	}
}
