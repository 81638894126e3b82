package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

type releasing struct {
	consent
	all   bool
	names []string
}

func newRelease() *cobra.Command {
	cmd := &cobra.Command{
		Use: "release (TENANT... | --all)", GroupID: changing,
		Short: "Let namespaces outlive their Tenants, as before an uninstall",
		Long: `Sets deletionPolicy to Retain on the Tenants and on their self-made descendants, and takes the owner
references off their namespaces and off the self-made Tenants. It holds with the controller running or
not. If Git has the Tenants and says Delete, change it there too.

--all prepares for deleting the CRDs. It also lets the Secrets that came from Vault outlive their
VaultSecrets, and drops the finalizer that waits for members. A running controller puts that finalizer back.
Last, it lets the guard on the CRDs be deleted.`,
		Example: `  allotment release payments
  allotment release --all --yes`,
	}
	var o releasing
	o.addTo(cmd)
	cmd.Flags().BoolVar(&o.all, "all", false, "Release every Tenant, and every Secret that came from Vault")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		o.names = args
		if o.all == (len(args) > 0) {
			return errors.New("name the Tenants to release, or pass --all, but not both")
		}
		return nil
	}
	cmd.ValidArgsFunction = connected(cmd, func(ctx context.Context, s *session, _ []string) error {
		if err := o.run(ctx, s); err != nil || !o.all || bool(o.dryRun) {
			return err
		}
		return releaseGuard(ctx, s)
	}).completeTenants
	return cmd
}

// ownership is what has to be removed so that one tenant's namespace outlives its Tenant.
type ownership struct {
	*tenancy.Tenant
	// parent is set if the parent owns this self-made Tenant. home is set if this Tenant owns its namespace.
	parent    *tenancy.Tenant
	home      *tenancy.Namespace
	finalizer bool
}

func (t ownership) onTenant() bool {
	return t.Spec.DeletionPolicy != v1alpha1.DeletionPolicyRetain || t.parent != nil || t.finalizer
}

// A releasable is an owner, with what it must let go of.
type releasable interface {
	name() string
	// words says what releasing it does.
	words() string
	release(ctx context.Context, hub *kube.Client) error
}

func (o releasing) run(ctx context.Context, s *session) error {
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
	done, err := o.carryOut(ctx, s, "Release them?", func(ctx context.Context) error { return o.releaseAll(ctx, s, slices.Concat(tenants, secrets)) })
	if done {
		s.Say(console.Plain, "Released %s.", strings.Join(counts, " and "))
	}
	return err
}

// releaseAll goes on until a fresh read shows nothing left, because a running controller writes the same objects.
// That also retries each write that has met a conflict.
func (o releasing) releaseAll(ctx context.Context, s *session, pending []releasable) error {
	const rounds = 10
	var lock sync.Mutex
	released := sets.Set[string]{}
	for round := 0; len(pending) > 0; round++ {
		if round == rounds {
			return fmt.Errorf("something keeps changing %q, or what it owns, back; set the policy Retain where its manifest comes from", pending[0].name())
		}
		err := forAll(ctx, s, pending, "released", func(owner releasable) error {
			err := owner.release(ctx, s.hub.Client)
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
func (o releasing) find(ctx context.Context, s *session, released sets.Set[string]) (tenants, secrets []releasable, err error) {
	seen := snapshot.New(s.hub)
	if err := seen.ReadTree(ctx); err != nil {
		return nil, nil, err
	}
	var chosen []string
	for _, name := range o.names {
		t, err := seen.Tenant(tenantName(name))
		if err != nil {
			return nil, nil, err
		}
		if team := tenancy.TeamOf(t.Name); team != t.Name && seen.World.Tree.Tenants[team] != nil {
			return nil, nil, fmt.Errorf("%q is self-made, and has the deletion policy of Tenant %q; run `allotment release %s`", t.Name, team, team)
		}
		chosen = append(chosen, t.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(seen.World.Tree.Tenants)) {
		covers := func(top string) bool { return name == top || strings.HasPrefix(name, top+tenancy.SelfMadeSeparator) }
		t := ownershipOf(seen, seen.World.Tree.Tenants[name], o.all && !released.Has(name))
		if (o.all || slices.ContainsFunc(chosen, covers)) && (t.onTenant() || t.home != nil) {
			tenants = append(tenants, t)
		}
	}
	if o.all {
		secrets, err = findVaultSecrets(ctx, s.hub)
	}
	return tenants, secrets, err
}

func ownershipOf(seen *snapshot.Snapshot, tenant *tenancy.Tenant, finalizers bool) ownership {
	t := ownership{Tenant: tenant, finalizer: finalizers && slices.Contains(tenant.Finalizers, v1alpha1.FinalizerMembers)}
	if parent := seen.World.Tree.Tenants[t.Spec.Parent]; parent != nil && metav1.IsControlledBy(t, parent) {
		t.parent = parent
	}
	if home := seen.Hub.Namespaces[t.Home]; home.OwnedBy(tenant.Tenant) {
		t.home = home
	}
	return t
}

func (t ownership) name() string { return t.Name }

func (t ownership) words() string {
	var parts []string
	if t.home != nil {
		parts = append(parts, "gives up namespace "+t.Home)
	}
	if t.parent != nil {
		parts = append(parts, "is freed from Tenant "+t.parent.Name)
	}
	if t.Spec.DeletionPolicy != v1alpha1.DeletionPolicyRetain {
		parts = append(parts, "gets deletionPolicy Retain")
	}
	if t.finalizer {
		parts = append(parts, "loses its finalizer")
	}
	return strings.Join(parts, ", ")
}

// release changes the policy first, so that a running controller does not put the owner reference back.
func (t ownership) release(ctx context.Context, hub *kube.Client) (err error) {
	if t.onTenant() {
		_, err = hub.Tenants.Patch(ctx, t.Tenant.Tenant, func(next *v1alpha1.Tenant) {
			next.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain
			if t.parent != nil {
				next.OwnerReferences = tenancy.WithOwner(next.OwnerReferences, t.parent.Tenant, false)
			}
			if t.finalizer {
				controllerutil.RemoveFinalizer(next, v1alpha1.FinalizerMembers)
			}
		})
	}
	if err == nil && t.home != nil {
		_, err = hub.Namespaces.Patch(ctx, t.home.Object(t.Home), func(ns *corev1.Namespace) {
			ns.OwnerReferences = tenancy.WithOwner(ns.OwnerReferences, t.Tenant.Tenant, false)
		})
	}
	return err
}
