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

// stressPhases leave the cluster in a state that the other phases' audit would not accept.
var stressPhases = func() map[string]phase {
	all := map[string]phase{hoard: (*run).hoard, loseSight: (*run).loseSight}
	for _, n := range noises {
		all[n.phase] = func(r *run, ctx context.Context) error { return r.endure(ctx, n) }
	}
	return all
}()

var phaseGroups = []map[string]phase{phases, memberPhases, narrowPhases, stressPhases, workloadPhases, wavePhases, podPhases, tokenPhases, budgetPhases, spreadPhases}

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
	tenants := span{r.tenants, r.tenants + r.size.Tenants}
	if r.tenants = tenants.To; r.budget {
		return r.provisionUnderBudget(ctx, tenants)
	}
	return r.measure(ctx, provision, r.copiesOf(r.sources, tenants), func([]*goal) error {
		return r.contender.enrol(ctx, r, tenants)
	})
}

// rotate changes sources some times in a row, and waits for the last values.
func (r *run) rotate(ctx context.Context, name string, sources []source, times int) error {
	var rounds [][]source
	for range times {
		for i := range sources {
			sources[i].Version++
		}
		rounds = append(rounds, slices.Clone(sources))
	}
	tenants := r.everyone()
	return r.measure(ctx, name, r.copiesOf(sources, tenants), func(goals []*goal) error {
		for _, round := range rounds {
			if err := r.writeSources(ctx, round); err != nil {
				return err
			}
		}
		if err := r.tell(order{Verb: update, Tenants: tenants, Sources: sources, Pace: r.pace}); err != nil {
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
	tenant := span{r.tenants, r.tenants + 1}
	stocked := r.hub.witness.expect(r.copiesOf(r.sources, tenant))
	if err := r.await(ctx, rotation, rotation.begun); err != nil {
		return err
	}
	r.tenants++
	began := time.Now()
	if err := r.contender.enrol(ctx, r, tenant); err != nil {
		return err
	}
	if err := r.await(ctx, stocked, stocked.met); err != nil {
		return err
	}
	s := sample{Phase: newTenant, Condition: r.condition, Copies: stocked.total, Seconds: stocked.metAt.Sub(began).Seconds()}
	r.samples = append(r.samples, s)
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", s.label(), s.Seconds)
	return nil
}

func (r *run) revoke(ctx context.Context) error {
	last := len(r.sources) - 1
	revoked := r.sources[last:]
	r.sources, r.withdrawn = r.sources[:last], r.withdrawn+1
	return r.measure(ctx, revoke, r.copiesOf(revoked, r.everyone()).gone(), func([]*goal) error {
		if err := r.hub.core.Secrets(garden).Delete(ctx, revoked[0].name(), metav1.DeleteOptions{}); err != nil {
			return err
		}
		return r.contender.tell(order{Verb: remove, Tenants: r.everyone(), Sources: revoked, Pace: r.pace})
	})
}

func (r *run) repair(ctx context.Context) error {
	if r.who == gardenerName {
		return nil // It does not watch its copies.
	}
	tenant, sources := span{0, 1}, r.sources[:1]
	secrets := r.hub.core.Secrets(r.contender.marks().prefix + tenantName(0))
	return r.measureIn(ctx, []*cluster{r.hub}, repair, r.copiesOf(sources, tenant), func([]*goal) error {
		edit := fmt.Appendf(nil, `{"stringData":{%q:"edited"}}`, dataKey)
		if _, err := secrets.Patch(ctx, sources[0].name(), types.MergePatchType, edit, metav1.PatchOptions{}); err != nil {
			return err
		}
		return r.contender.tell(order{Verb: update, Tenants: tenant, Sources: sources, Pace: r.pace})
	})
}

func (r *run) restart(ctx context.Context) error {
	if r.who == baselineName {
		return nil // It has nothing to read again.
	}
	return r.measure(ctx, restart, nil, func([]*goal) error { return r.relaunch(ctx) })
}

// sweep rotates once at each pace that the baseline could have.
func (r *run) sweep(ctx context.Context) error {
	defer func(usual pace) { r.pace, r.condition = usual, "" }(r.pace)
	for _, r.pace = range paces {
		r.condition = r.pace.String()
		if err := r.rotate(ctx, sweep, r.sources, 1); err != nil {
			return err
		}
	}
	return nil
}
