package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const (
	provision = "provision"
	rotateOne = "rotate-one"
	rotateAll = "rotate-all"
	newTenant = "new-tenant"
	burst     = "burst"
	revoke    = "revoke"
	repair    = "repair"
	restart   = "restart"
	sweep     = "sweep"
	guardsOn  = "guards-on"
	guardsOff = "guards-off"
)

// phase is one step of a scenario. Most phases add a sample to the run.
type phase func(*run, context.Context) error

var phases = map[string]phase{
	provision: (*run).provision,
	rotateOne: func(r *run, ctx context.Context) error { return r.rotate(ctx, rotateOne, r.sources[:1], 1) },
	burst:     func(r *run, ctx context.Context) error { return r.rotate(ctx, burst, r.sources[:1], 10) },
	rotateAll: func(r *run, ctx context.Context) error { return r.rotate(ctx, rotateAll, r.sources, 1) },
	newTenant: func(*run, context.Context) error { return nil }, // It happens during rotate-all.
	revoke:    (*run).revoke,
	repair:    (*run).repair,
	restart:   (*run).restart,
	sweep:     (*run).sweep,
	guardsOn:  func(r *run, ctx context.Context) error { return r.setGuards(ctx, true) },
	guardsOff: func(r *run, ctx context.Context) error { return r.setGuards(ctx, false) },
}

var narrowPhases = map[string]phase{rotateOften: (*run).rotateOften, rotateApart: (*run).rotateApart, shareRest: (*run).shareRest}

// stressPhases leave copies in the cluster that verifyCopies does not expect, so no other phase may follow them.
var stressPhases = func() map[string]phase {
	all := map[string]phase{hoard: (*run).hoard, loseWatchRights: (*run).loseWatchRights}
	for _, n := range noises {
		all[n.phase] = func(r *run, ctx context.Context) error { return r.measureUnderNoise(ctx, n) }
	}
	return all
}()

var phaseGroups = []map[string]phase{
	phases, memberPhases, narrowPhases, stressPhases, workloadPhases, wavePhases, podPhases, tokenPhases,
	budgetPhases, spreadPhases, adoptPhases, anyPhases, findPhases, reportPhases, agePhases,
}

func phaseNames() (names []string) {
	for _, group := range phaseGroups {
		names = append(names, slices.Sorted(maps.Keys(group))...)
	}
	return names
}

func phaseCalled(name string) phase {
	return phaseGroups[slices.IndexFunc(phaseGroups, func(group map[string]phase) bool { return group[name] != nil })][name]
}

func (r *run) provision(ctx context.Context) error {
	tenants := tenantRange{r.tenants, r.tenants + r.size.Tenants}
	r.tenants = tenants.To
	if r.budget {
		return r.provisionUnderBudget(ctx, tenants)
	}
	return r.measure(ctx, provision, r.copiesOf(r.sources, tenants), func([]*goal) error {
		return r.contender.createTenants(ctx, r, tenants)
	})
}

// rotate changes the sources the given number of times in a row, and waits for the last values.
func (r *run) rotate(ctx context.Context, name string, sources []source, times int) error {
	var rounds [][]source
	for range times {
		for i := range sources {
			sources[i].advance()
		}
		rounds = append(rounds, slices.Clone(sources))
	}
	tenants := r.allTenants()
	return r.measure(ctx, name, r.copiesOf(sources, tenants), func(goals []*goal) error {
		for _, round := range rounds {
			if err := r.writeSources(ctx, round); err != nil {
				return err
			}
		}
		if err := r.instructEachCluster(instruction{Verb: update, Tenants: tenants, Sources: sources, Concurrency: r.concurrency}); err != nil {
			return err
		}
		if name == rotateAll && slices.Contains(r.steps, newTenant) {
			return r.addTenantDuring(ctx, goals[0])
		}
		return nil
	})
}

// addTenantDuring adds a tenant when nine tenths of a rotation are still to be written.
func (r *run) addTenantDuring(ctx context.Context, rotation *goal) error {
	tenant := tenantRange{r.tenants, r.tenants + 1}
	arrival := r.hub.copyWatcher.expect(r.copiesOf(r.sources, tenant))
	if err := r.await(ctx, rotation, rotation.tenthArrived); err != nil {
		return err
	}
	r.tenants++
	began := time.Now()
	if err := r.contender.createTenants(ctx, r, tenant); err != nil {
		return err
	}
	if err := r.await(ctx, arrival, arrival.met); err != nil {
		return err
	}
	s := sample{Phase: newTenant, Condition: r.condition, Copies: arrival.total, Seconds: arrival.metAt.Sub(began).Seconds()}
	r.samples = append(r.samples, s)
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", s.label(), s.Seconds)
	return nil
}

func (r *run) revoke(ctx context.Context) error {
	last := len(r.sources) - 1
	revoked := r.sources[last:]
	r.sources = r.sources[:last]
	r.withdrawn++
	return r.measure(ctx, revoke, r.copiesOf(revoked, r.allTenants()).gone(), func([]*goal) error {
		if err := r.hub.core.Secrets(garden).Delete(ctx, revoked[0].name(), metav1.DeleteOptions{}); err != nil {
			return err
		}
		return r.contender.instruct(instruction{Verb: remove, Tenants: r.allTenants(), Sources: revoked, Concurrency: r.concurrency})
	})
}

func (r *run) repair(ctx context.Context) error {
	if r.contenderName == gardenerName {
		return nil // Gardener does not watch its copies.
	}
	tenant, sources := tenantRange{0, 1}, r.sources[:1]
	secrets := r.hub.core.Secrets(r.contender.conventions().prefix + tenantName(0))
	return r.measureIn(ctx, []*cluster{r.hub}, repair, r.copiesOf(sources, tenant), func([]*goal) error {
		edit := fmt.Appendf(nil, `{"stringData":{%q:"edited"}}`, dataKey)
		if _, err := secrets.Patch(ctx, sources[0].name(), types.MergePatchType, edit, metav1.PatchOptions{}); err != nil {
			return err
		}
		return r.contender.instruct(instruction{Verb: update, Tenants: tenant, Sources: sources, Concurrency: r.concurrency})
	})
}

func (r *run) restart(ctx context.Context) error {
	if isBaseline(r.contenderName) {
		return nil // The baseline reads nothing when it starts.
	}
	return r.measure(ctx, restart, nil, func([]*goal) error { return r.relaunch(ctx) })
}

// sweep rotates once at each concurrency that the baseline could use.
func (r *run) sweep(ctx context.Context) error {
	defer func(usual concurrency) { r.concurrency, r.condition = usual, "" }(r.concurrency)
	for _, r.concurrency = range concurrencies {
		r.condition = r.concurrency.String()
		if err := r.rotate(ctx, sweep, r.sources, 1); err != nil {
			return err
		}
	}
	return nil
}
