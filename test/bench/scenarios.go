package main

import (
	"fmt"
	"slices"
)

// size is the load. A KiB of 0 stands for a password. Depth is the number of levels in the tree of tenants.
type size struct{ Tenants, Sources, KiB, Depth int }

func (s size) String() string {
	text := fmt.Sprintf("%d × %d × %d KiB", s.Tenants, s.Sources, s.KiB)
	if s.KiB == 0 {
		text = fmt.Sprintf("%d × %d × %d bytes", s.Tenants, s.Sources, passwordBytes)
	}
	if s.Depth > 1 {
		text += fmt.Sprintf(", %d deep", s.Depth)
	}
	return text
}

type scenario struct {
	name string
	size size
	// pairs is how many runs each contender gets.
	pairs      int
	contenders []string
	// steps names the phases, in order.
	steps []string
	// withPeers adds the peers whose programs were given.
	withPeers bool
	// members starts two members.
	members bool
	// narrow sends each source to a single tenant.
	narrow bool
	// pods runs Kubernetes' workload controllers and a stand-in node.
	pods bool
	// budget puts all tenants under one budget.
	budget bool
	// spread keeps each tenant's copies in one of several members.
	spread bool
	// existing starts from namespaces that have no Tenants, and runs Allotment's controller for every contender.
	existing bool
	// audited gives each tenant readers, and some sources a certificate and a max-age.
	audited bool
}

const (
	writersScenario = "writers"
	defaultScenario = "default"
	largeScenario   = "large"
	burstScenario   = "burst"
	guardsScenario  = "guards"
	membersScenario = "members"
	deepScenario    = "deep"
	wideScenario    = "wide"
	manyScenario    = "5000"
	mostScenario    = "10000"

	noiseScenario    = "noise"
	narrowScenario   = "narrow"
	newcomerScenario = "newcomer"
	hoardScenario    = "hoard"
	blindScenario    = "blind"

	restartsScenario  = "restarts"
	workloadsScenario = "workloads"
	wavesScenario     = "waves"
	podsScenario      = "pods"
	tokensScenario    = "tokens"
	budgetScenario    = "budget"
	spreadScenario    = "spread"
	adoptScenario     = "adopt"

	findScenario      = "find"
	findLargeScenario = "find-large"
	reportScenario    = "report"
	agesScenario      = "ages"
)

var (
	onlyAllotment = []string{allotmentName}
	withBaseline  = []string{baselineName, allotmentName}
	growthSteps   = []string{provision, rotateAll, restart}
)

// scenarios run in this order. The scenario writers comes first, since it finds the baseline's best concurrency.
var scenarios = []scenario{
	{name: writersScenario, size: size{250, 4, 4, 1}, pairs: 1, contenders: []string{baselineName}, steps: []string{provision, sweep, sweep, sweep}},
	{
		name: defaultScenario, size: size{500, 10, 4, 1}, pairs: 11, contenders: []string{baselineName, allotmentName, withStatusName}, withPeers: true,
		steps: []string{provision, rotateOne, rotateAll, newTenant, revoke, repair, restart},
	},
	{name: largeScenario, size: size{200, 10, 128, 1}, pairs: 1, contenders: onlyAllotment, withPeers: true, steps: growthSteps},
	{
		name: burstScenario, size: size{500, 2, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision}, slices.Repeat([]string{rotateOne, burst}, 5)),
	},
	{
		name: guardsScenario, size: size{500, 3, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision}, slices.Repeat([]string{rotateAll, guardsOn, rotateAll, guardsOff}, 5)),
	},
	{
		name: membersScenario, size: size{200, 3, 4, 1}, pairs: 1, contenders: onlyAllotment, members: true,
		steps: slices.Concat(
			[]string{idleMembers, provision}, slices.Repeat([]string{rotateAll}, 5),
			[]string{memberJoins, memberHangs}, slices.Repeat([]string{rotateAll}, 5),
			[]string{memberDies}, slices.Repeat([]string{rotateAll}, 5),
		),
	},
	{name: noiseScenario, size: size{300, 10, 4, 1}, pairs: 1, contenders: withBaseline, steps: noisePhases()},
	{
		name: narrowScenario, size: size{1000, 990, 4, 1}, pairs: 1, contenders: withBaseline, narrow: true,
		steps: []string{provision, rotateOften, rotateApart, shareRest, rotateOften, rotateApart},
	},
	{
		name: newcomerScenario, size: size{500, 10, 4, 1}, pairs: 1, contenders: withBaseline,
		steps: slices.Concat([]string{provision}, slices.Repeat([]string{rotateAll, newTenant}, 5)),
	},
	{name: hoardScenario, size: size{100, 30, 4, 1}, pairs: 1, contenders: withBaseline, steps: []string{provision, hoard}},
	{name: blindScenario, size: size{100, 10, 4, 1}, pairs: 1, contenders: withBaseline, steps: []string{provision, loseWatchRights}},
	{
		name: restartsScenario, size: size{200, 1, 4, 1}, pairs: 1, contenders: withBaseline, pods: true,
		steps: []string{provision, deploy, rollAll, rollAll, rollAll, rollAcrossKills},
	},
	{
		name: workloadsScenario, size: size{500, 10, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision, deploy}, slices.Repeat([]string{restartsOff, rotateAll, peak, restartsOn, rotateAll, peak}, 5)),
	},
	{
		name: wavesScenario, size: size{400, 10, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision, deploy, restartsOn}, slices.Repeat([]string{wavesOff, flap, wavesOn, flap}, 3)),
	},
	{name: podsScenario, size: size{500, 10, 4, 1}, pairs: 1, contenders: onlyAllotment, steps: slices.Concat([]string{provision, startPods}, slices.Repeat([]string{askAboutPods}, 5))},
	{
		name: tokensScenario, size: size{500, 10, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision}, slices.Repeat([]string{tokensOn, rotateAll, rotateAll, peak, tokensOff, rotateAll, rotateAll, peak}, 3)),
	},
	{
		name: budgetScenario, size: size{500, 10, 4, 1}, pairs: 1, contenders: withBaseline, budget: true,
		steps: []string{provision, changeShares, churnPods, budgetOff, peak, budgetOn, peak, growCluster, changeShares},
	},
	{
		name: spreadScenario, size: size{2000, 6, 4, 1}, pairs: 1, contenders: withBaseline, spread: true,
		steps: slices.Concat([]string{joinMembers, provision}, slices.Repeat([]string{rotateMembers}, 5), []string{restart}),
	},
	{
		name: anyScenario, size: size{200, 1, 4, 1}, pairs: 1, contenders: onlyAllotment, pods: true,
		steps: slices.Concat([]string{provision, deployOwn}, slices.Repeat([]string{anyOff, touchUnrelated, anyOn, touchUnrelated}, 3), []string{changeOwn}),
	},
	{name: adoptScenario, size: size{1000, 2, 4, 1}, pairs: 5, contenders: withBaseline, existing: true, steps: []string{adopt}},
	{
		name: findScenario, size: size{500, 1, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision, storeSecrets, startPods}, slices.Repeat([]string{dumpCluster, findValue}, 5)),
	},
	{
		name: findLargeScenario, size: size{500, 1, 40, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision, storeSecrets, startPods}, slices.Repeat([]string{findValue}, 5)),
	},
	{
		name: reportScenario, size: size{2000, 50, 0, 1}, pairs: 1, contenders: onlyAllotment, audited: true,
		steps: slices.Concat([]string{provision, spreadPods, rotateOne, countLists}, slices.Repeat([]string{makeReports, openPage}, 5)),
	},
	{
		name: agesScenario, size: size{500, 10, 4, 1}, pairs: 1, contenders: onlyAllotment,
		steps: slices.Concat([]string{provision}, slices.Repeat([]string{rotateOne, rotateAll, agesOn, rotateOne, rotateAll, agesOff}, 5)),
	},
	{name: deepScenario, size: size{500, 10, 4, 16}, pairs: 3, contenders: onlyAllotment, steps: growthSteps},
	{name: wideScenario, size: size{50, 500, 4, 1}, pairs: 3, contenders: onlyAllotment, steps: growthSteps},
	{name: manyScenario, size: size{5000, 10, 4, 1}, pairs: 1, contenders: onlyAllotment, steps: growthSteps},
	{name: mostScenario, size: size{10000, 10, 4, 1}, pairs: 1, contenders: onlyAllotment, steps: []string{provision, rotateOne, rotateAll, restart}},
}

func noisePhases() (names []string) {
	for _, n := range noises {
		names = append(names, n.phase)
	}
	return names
}

func scenarioNames() (names []string) {
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return names
}
