package main

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// A team is a tenant with a name of its own, which may make previews. Teams are not among the run's numbered tenants,
// so verifyCopies does not expect their copies. Only the stress phases have teams.

func namespaceOf(tenant string) string { return tenantPrefix + tenant }

func previewName(i int) string { return fmt.Sprintf("p%d", i) }

func previewOf(team string, i int) string { return team + "--" + previewName(i) }

func newSubtenant(team, name string) *v1alpha1.Subtenant {
	return &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{Namespace: namespaceOf(team), Name: name}}
}

// copiesIn returns the copies that the named tenants should have of the sources.
func copiesIn(sources []source, tenants ...string) copies {
	want := copies{}
	for _, s := range sources {
		for _, tenant := range tenants {
			want[types.NamespacedName{Namespace: namespaceOf(tenant), Name: s.name()}] = digestOf(s.content())
		}
	}
	return want
}

// changeAndAwait makes a change, tells the baseline which writes it calls for, and waits for the copies.
func (r *run) changeAndAwait(ctx context.Context, want copies, instr instruction, change func() error) (*goal, error) {
	g := r.hub.copyWatcher.expect(want)
	if err := change(); err != nil {
		return nil, err
	}
	instr.Concurrency = r.concurrency
	if err := r.contender.instruct(instr); err != nil {
		return nil, err
	}
	return g, r.await(ctx, g, g.met)
}

func (r *run) addTeam(ctx context.Context, name string, maxPreviews int32) error {
	_, err := r.changeAndAwait(ctx, copiesIn(r.sources, name), instruction{Verb: create, Teams: []string{name}, Sources: r.sources}, func() error {
		return r.hub.Client.Create(ctx, &v1alpha1.Tenant{
			ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.TenantSpec{MaxSubtenants: maxPreviews},
		})
	})
	return err
}

// addPreview returns when the preview has the garden's sources.
func (r *run) addPreview(ctx context.Context, team string, i int) (*goal, error) {
	preview := previewOf(team, i)
	return r.changeAndAwait(ctx, copiesIn(r.sources, preview), instruction{Verb: create, Teams: []string{preview}, Sources: r.sources}, func() error {
		return r.hub.Client.Create(ctx, newSubtenant(team, previewName(i)))
	})
}

// addTeamWithPreviews returns the previews' names as tenants.
func (r *run) addTeamWithPreviews(ctx context.Context, team string) (previews []string, err error) {
	const count = 10
	if err := r.addTeam(ctx, team, count); err != nil {
		return nil, err
	}
	for i := range count {
		previews = append(previews, previewOf(team, i))
	}
	return previews, inParallel(ctx, benchmarkWriters, count, func(ctx context.Context, i int) error {
		_, err := r.addPreview(ctx, team, i)
		return err
	})
}

// newSource returns a source that is not among the run's own, and has a name that no other has.
func (r *run) newSource(tenant string) source {
	return source{Index: r.size.Sources + int(r.extraSources.Add(1)), KiB: r.size.KiB, Tenant: tenant}
}

// shareWithTenant writes a garden source that is for one tenant, and waits for its copy.
func (r *run) shareWithTenant(ctx context.Context, s source) (*goal, error) {
	instr := instruction{Verb: update, Sources: []source{s}}
	if s.Version == 0 {
		instr.Verb = create
	}
	return r.changeAndAwait(ctx, copiesIn(instr.Sources, s.Tenant), instr, func() error { return r.writeSources(ctx, instr.Sources) })
}

// sharePullSecret makes the controller add a Secret to each of a team's ServiceAccounts, and therefore watch them.
func (r *run) sharePullSecret(ctx context.Context, team string) error {
	s := r.newSource(team)
	s.PullSecret = true
	_, err := r.shareWithTenant(ctx, s)
	return err
}

// teamSource returns the Secret by which a tenant shares s with its descendants.
func teamSource(tenant string, s source) *corev1.Secret {
	secret := newSecret(namespaceOf(tenant), s.name(), s.content())
	secret.Labels = maps.Clone(roleLabel)
	return secret
}

func newAccount(team, name string) *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespaceOf(team), Name: name}}
}
