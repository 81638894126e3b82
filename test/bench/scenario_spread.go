package main

import (
	"context"
	"errors"
	"maps"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// In the scenario spread, each tenant has its copies in one of four members. The first source is required, so it is
// copied in the hub too.
const (
	joinMembers   = "join-members"
	rotateMembers = "rotate-members"

	spreadMembers = 4
	memberLabel   = "place"
)

var spreadPhases = map[string]phase{
	joinMembers:   (*run).joinMembers,
	rotateMembers: func(r *run, ctx context.Context) error { return r.rotate(ctx, rotateMembers, r.sources[1:], 1) },
}

func (r *run) joinMembers(ctx context.Context) error {
	r.clustersWithCopies = append(r.clustersWithCopies, r.memberClusters...)
	if r.contenderName == baselineName {
		return nil
	}
	for i, c := range r.memberClusters {
		member := memberCluster(i)
		member.Labels = map[string]string{memberLabel: strconv.Itoa(i)}
		if err := r.register(ctx, member, c); err != nil {
			return err
		}
	}
	return r.prepareForPhase(ctx)
}

func (r *run) memberOf(tenant int) int { return tenant % len(r.memberClusters) }

func (r *run) assignToMember(tenant int, spec *v1alpha1.TenantSpec) {
	spec.MembersOnly = new(true)
	spec.MemberSelector = &metav1.LabelSelector{MatchLabels: map[string]string{memberLabel: strconv.Itoa(r.memberOf(tenant))}}
}

func (r *run) tenantsIn(member int) (names []string) {
	for i := range r.tenants {
		if r.memberOf(i) == member {
			names = append(names, tenantName(i))
		}
	}
	return names
}

// copiesFor returns the copies that one cluster should have, out of all. verifyCopies refuses any other after each
// phase.
func (r *run) copiesFor(c *cluster, all copies) copies {
	if !r.spread {
		return all
	}
	here := sets.Set[string]{}
	for i, member := range r.memberClusters {
		if member == c {
			for _, tenant := range r.tenantsIn(i) {
				here.Insert(namespaceOf(tenant))
			}
		}
	}
	part, required := maps.Clone(all), r.sources[0].name()
	maps.DeleteFunc(part, func(key types.NamespacedName, _ digest) bool {
		requiredInHub := c == r.hub && key.Name == required
		return !here.Has(key.Namespace) && !requiredInHub
	})
	return part
}

// instructEachCluster passes an instruction to the contender. In the scenario spread, it splits the instruction into
// one for each cluster, which the baseline carries out concurrently.
func (r *run) instructEachCluster(instr instruction) (err error) {
	if !r.spread {
		return r.contender.instruct(instr)
	}
	for i := range r.memberClusters {
		err = errors.Join(err, r.contender.instruct(instruction{Verb: instr.Verb, Member: i + 1, Teams: r.tenantsIn(i), Sources: instr.Sources, Concurrency: instr.Concurrency}))
	}
	if instr.Sources[0].Required {
		instr.Sources = instr.Sources[:1]
		err = errors.Join(err, r.contender.instruct(instr))
	}
	return err
}
