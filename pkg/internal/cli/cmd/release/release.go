package release

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/argument"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// A releasable is a Tenant or a VaultSecret, with the objects that it must stop owning.
type releasable interface {
	name() string
	// words says what releasing it does.
	words() string
	release(ctx context.Context, hub *kube.Client) error
}

func (o options) run(ctx context.Context, s *session.Session) error {
	tenants, secrets, err := o.find(ctx, s, nil)
	if err != nil {
		return err
	}
	var counts []string
	for _, group := range []struct {
		kind   string
		owners []releasable
	}{{"Tenant", tenants}, {"VaultSecret", secrets}} {
		if len(group.owners) == 0 {
			continue
		}
		var rows [][]console.Text
		for _, owner := range group.owners {
			rows = append(rows, console.Row(owner.name(), owner.words()))
		}
		count := console.Count(len(rows), group.kind)
		counts = append(counts, count)
		s.Say(console.Bold, "%s to release:", count)
		s.Table("  ", rows)
	}
	if len(counts) == 0 {
		s.Say(console.Plain, "There is nothing to release.")
		return nil
	}
	done, err := o.consent.CarryOut(ctx, s.Console, "Release them?", func(ctx context.Context) error { return o.releaseAll(ctx, s, slices.Concat(tenants, secrets)) })
	if done {
		s.Say(console.Plain, "Released %s.", strings.Join(counts, " and "))
	}
	return err
}

// releaseAll goes on until a fresh read shows nothing left, because a running controller writes the same objects.
// That also retries each write that has met a conflict.
func (o options) releaseAll(ctx context.Context, s *session.Session, pending []releasable) error {
	const rounds = 10
	var lock sync.Mutex
	released := sets.Set[string]{}
	for round := 0; len(pending) > 0; round++ {
		if round == rounds {
			return fmt.Errorf("something keeps changing %q, or what it owns, back; set the policy Retain where its manifest comes from", pending[0].name())
		}
		err := bulk.ForAll(ctx, s.Console, pending, "released", func(owner releasable) error {
			err := owner.release(ctx, s.Hub.Client)
			if apierrors.IsConflict(err) {
				return nil
			}
			lock.Lock()
			defer lock.Unlock()
			released.Insert(owner.name())
			return client.IgnoreNotFound(err)
		})
		if err != nil || kube.IsDryRun(ctx) {
			return err
		}
		tenants, secrets, err := o.find(ctx, s, released)
		if err != nil {
			return err
		}
		pending = slices.Concat(tenants, secrets)
	}
	return nil
}

// find reads what is still to be released. It ignores the finalizers of the Tenants that were released
// once, since a running controller puts those back.
func (o options) find(ctx context.Context, s *session.Session, released sets.Set[string]) (tenants, secrets []releasable, err error) {
	seen := snapshot.New(s.Hub)
	if err := seen.ReadTree(ctx); err != nil {
		return nil, nil, err
	}
	var chosen []string
	for _, name := range o.names {
		t, err := snapshot.FindTenant(seen.World, argument.Tenant(name))
		if err != nil {
			return nil, nil, err
		}
		if team := tenancy.TeamOf(t.Name); team != t.Name && seen.World.Tree.Tenants[team] != nil {
			return nil, nil, fmt.Errorf("%q is self-made, and has the deletion policy of Tenant %q; run `allotment release %s`", t.Name, team, team)
		}
		if t.Spec.Folder {
			return nil, nil, fmt.Errorf("%q is a folder, which has no namespace to release; name the Tenants below it, which `allotment tree %s` shows", t.Name, t.Name)
		}
		chosen = append(chosen, t.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(seen.World.Tree.Tenants)) {
		if seen.World.Tree.Tenants[name].Spec.Folder {
			continue
		}
		covers := func(top string) bool { return name == top || strings.HasPrefix(name, top+tenancy.SelfMadeSeparator) }
		t := ownershipOf(seen, seen.World.Tree.Tenants[name], o.all && !released.Has(name))
		if (o.all || slices.ContainsFunc(chosen, covers)) && (t.changesTenant() || t.namespace != nil) {
			tenants = append(tenants, t)
		}
	}
	if o.all {
		secrets, err = findVaultSecrets(ctx, s.Hub)
	}
	return tenants, secrets, err
}
