package main

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// noise is a load that one party causes. Its amount follows the scenario's size. The
// baseline's runs have the same requests, but nothing there reacts to a team's noise.
type noise struct {
	phase, title string
	// prepare creates what the noise needs, and returns the function that makes the noise.
	prepare func(*run, context.Context) (act func(context.Context) error, err error)
}

// noises run in this order. Onboarding comes first, so that the others meet a cluster with many tenants.
var noises = []noise{
	{"onboarding", "many tenants are onboarded", (*run).prepareOnboarding},
	{"role-flips", "a team flips its previews' roles", (*run).prepareRoleFlips},
	{"rewrites", "a team rewrites its source", (*run).prepareRewrites},
	{"accounts", "a team makes many ServiceAccounts", (*run).prepareAccounts},
	{"flood", "a team floods refused Subtenants", (*run).prepareFlood},
}

func (r *run) prepareOnboarding(context.Context) (func(context.Context) error, error) {
	tenants := tenantRange{r.tenants, r.tenants + r.size.Tenants}
	r.tenants = tenants.To
	arrival := r.hub.copyWatcher.expect(r.copiesOf(r.sources, tenants))
	return func(ctx context.Context) error {
		if err := r.contender.createTenants(ctx, r, tenants); err != nil {
			return err
		}
		return r.await(ctx, arrival, arrival.met)
	}, nil
}

// prepareRoleFlips gives a team up to the 100 sources that it may have, so that each flip calls for that many writes.
func (r *run) prepareRoleFlips(ctx context.Context) (func(context.Context) error, error) {
	const team = "flipping"
	previews, _, err := r.addSharingTeam(ctx, team, min(100, 10*r.size.Sources))
	return func(ctx context.Context) error {
		return repeat(ctx, r.size.Tenants/2, 50*time.Millisecond, func(i int) error {
			roles := []string{"[]", "null"}[i/len(previews)%2]
			patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"roles":%s}}`, roles))
			return r.hub.Client.Patch(ctx, newSubtenant(team, previewName(i%len(previews))), patch)
		})
	}, err
}

func (r *run) prepareRewrites(ctx context.Context) (func(context.Context) error, error) {
	const team = "rewriting"
	_, sources, err := r.addSharingTeam(ctx, team, 1)
	return func(ctx context.Context) error {
		return repeat(ctx, r.size.Tenants, 20*time.Millisecond, func(int) error {
			sources[0].Version++
			_, err := r.hub.core.Secrets(namespaceOf(team)).Update(ctx, teamSource(team, sources[0]), metav1.UpdateOptions{})
			return err
		})
	}, err
}

// prepareAccounts shares one pull secret first, so that the controller must edit each new ServiceAccount. The noise
// shares a second one once all ServiceAccounts exist.
func (r *run) prepareAccounts(ctx context.Context) (func(context.Context) error, error) {
	const team = "accounting"
	if err := r.addTeam(ctx, team, 0); err != nil {
		return nil, err
	}
	return func(ctx context.Context) error {
		err := createMany(ctx, r.hub, 10*r.size.Tenants, func(name string) *corev1.ServiceAccount { return newAccount(team, name) })
		if err != nil {
			return err
		}
		return r.sharePullSecret(ctx, team)
	}, r.sharePullSecret(ctx, team)
}

func (r *run) prepareFlood(ctx context.Context) (func(context.Context) error, error) {
	const team = "flooding"
	return func(ctx context.Context) error {
		return createMany(ctx, r.hub, 7*r.size.Tenants, func(name string) client.Object { return newSubtenant(team, name) })
	}, r.addTeam(ctx, team, 0)
}

// addSharingTeam returns once a team's previews have copies of n sources of the team's own.
func (r *run) addSharingTeam(ctx context.Context, team string, n int) (previews []string, sources []source, err error) {
	if previews, err = r.addTeamWithPreviews(ctx, team); err != nil {
		return nil, nil, err
	}
	for range n {
		sources = append(sources, r.newSource(""))
	}
	_, err = r.changeAndAwait(ctx, copiesIn(sources, previews...), instruction{Verb: create, Existing: previews, Sources: sources}, func() error {
		return inParallel(ctx, benchmarkWriters, n, func(ctx context.Context, i int) error {
			return r.hub.Client.Create(ctx, teamSource(team, sources[i]))
		})
	})
	return previews, sources, err
}
