package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

type deleting struct {
	consent
	cascade, revoke bool
	timeout         time.Duration
}

func newDelete() *cobra.Command {
	cmd := &cobra.Command{
		Use: "delete TENANT", GroupID: changing, Args: takes(1, 1),
		Short: "Offboard a tenant, leaves first",
		Long: `Shows which namespaces go and which stay, in the hub and in members, and which sources are left with
no recipient. Then it deletes the Tenant. One that has children needs --cascade. A self-made Tenant is
deleted together with its Subtenant. If one of the Tenants is protected, or the server would refuse one
of the writes, none is made.

--revoke deletes the copies and access RoleBindings in the namespaces that stay, whatever their
source's deletion policy, and the imagePullSecrets entries that Allotment added. Required copies other
than Secrets stay, as guard rails. A copy that a finalizer keeps is emptied, also in a namespace that
goes. The command fails if any value may be left. It also works for Tenants that are gone already, so
an interrupted run can be repeated. Rotate the sources afterwards.`,
		Example: `  allotment delete shop
  allotment delete acme --cascade --dry-run
  allotment delete legacy --revoke --yes`,
	}
	var o deleting
	o.addTo(cmd)
	cmd.Flags().BoolVar(&o.cascade, "cascade", false, "Delete the tenant's descendants too")
	cmd.Flags().BoolVar(&o.revoke, "revoke", false, "Take the copies out of the namespaces that stay")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 2*time.Minute, "How long to wait for each Tenant to go; 0 does not wait")
	cmd.PreRunE = func(*cobra.Command, []string) error { return checkTimeout(o.timeout) }
	s := connected(cmd, func(ctx context.Context, s *session, args []string) error { return o.run(ctx, s, tenantName(args[0])) })
	cmd.ValidArgsFunction = byPosition(s.completeTenants)
	return cmd
}

func (o deleting) run(ctx context.Context, s *session, name string) error {
	seen, err := snapshot.Read(ctx, s.hub, snapshot.Query{})
	if err != nil {
		return err
	}
	job := deletion{deleting: o, seen: seen}
	if err := job.prepare(name); err != nil {
		return err
	}
	if err := job.show(ctx, s); err != nil {
		return err
	}
	// A deleted Tenant cannot be brought back, so the server judges all writes before the first is made.
	if len(job.tenants) > 0 && !bool(o.dryRun) {
		if err := job.write(kube.WithDryRun(ctx), s); err != nil {
			return fmt.Errorf("nothing was changed: %w", err)
		}
	}
	_, err = o.carryOut(ctx, s, "Go ahead?", func(ctx context.Context) error { return job.write(ctx, s) })
	return errors.Join(err, job.unread)
}

// write deletes the Tenants and then revokes, since the controller puts copies back while their Tenant is there.
func (o *deletion) write(ctx context.Context, s *session) error {
	say := func(format string, args ...any) {
		if !kube.IsDryRun(ctx) {
			s.Say(console.Plain, format, args...)
		}
	}
	// A second run could not find a namespace whose labels are out of date, so that loses its copies first. The
	// controller does not put them back: it would have corrected the labels if it were at work there.
	revocation := newRevocation(s, o.seen)
	if err := revocation.run(ctx, o.mislabelled); err != nil {
		return err
	}
	if err := o.deleteTenants(ctx, s); err != nil {
		return err
	}
	if count := console.Count(len(o.tenants), "Tenant"); len(o.tenants) > 0 && o.timeout > 0 {
		say("Deleted %s.", count)
	} else if len(o.tenants) > 0 {
		say("Deleted %s, without waiting for finalizers.", count)
	}
	if !o.revoke {
		return nil
	}
	if err := errors.Join(revocation.run(ctx, o.kept), revocation.emptyLingering(ctx, o.going)); err != nil {
		return err
	}
	say("Revoked %s.", console.Count(revocation.revoked.Len(), "object"))
	return nil
}

// deleteTenants goes level by level, so that an interruption never leaves a child without its parent.
func (o *deletion) deleteTenants(ctx context.Context, s *session) error {
	for rest := o.tenants; len(rest) > 0; {
		depth := o.depth(rest[0])
		end := slices.IndexFunc(rest, func(t *tenancy.Tenant) bool { return o.depth(t) != depth })
		if end < 0 {
			end = len(rest)
		}
		if err := forAll(ctx, s, rest[:end], "Tenants deleted", func(t *tenancy.Tenant) error { return o.deleteTenant(ctx, s.hub, t) }); err != nil {
			return err
		}
		rest = rest[end:]
	}
	return nil
}

func (o *deletion) deleteTenant(ctx context.Context, hub *snapshot.Hub, t *tenancy.Tenant) error {
	// The controller may write the Tenant's status at any moment.
	err := retry.RetryOnConflict(patiently, func() error { return client.IgnoreNotFound(o.requestDeletion(ctx, hub, t)) })
	if err != nil || o.timeout == 0 || kube.IsDryRun(ctx) {
		return err
	}
	var finalizers []string
	// The time-out bounds the wait, and not the requests: however short it is, we look once.
	err = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, o.timeout, true, func(context.Context) (bool, error) {
		live, err := hub.Tenants.Get(ctx, "", t.Name)
		if err != nil {
			return true, client.IgnoreNotFound(err)
		}
		if live.UID != t.UID {
			return false, madeAgain(t)
		}
		finalizers = live.Finalizers
		return false, nil
	})
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) && len(finalizers) > 0 {
		return fmt.Errorf("after %s, Tenant %q still waits for its finalizers %v; see that the controller runs, and that the members are Ready", o.timeout, t.Name, finalizers)
	}
	return err
}

func madeAgain(t *tenancy.Tenant) error {
	return fmt.Errorf("something has made Tenant %q again; remove it where its manifest comes from", t.Name)
}

// requestDeletion deletes a Tenant, unless it is no longer the one that was shown.
func (o *deletion) requestDeletion(ctx context.Context, hub *snapshot.Hub, t *tenancy.Tenant) error {
	live, err := hub.Tenants.Get(ctx, "", t.Name)
	switch {
	case err != nil:
		return err
	case live.UID != t.UID:
		return madeAgain(t)
	case live.DeletionTimestamp != nil:
		return nil
	case live.Generation != t.Generation:
		return fmt.Errorf("somebody has changed Tenant %q since it was shown, so it was not deleted", t.Name)
	}
	// While its Subtenant is there, the controller would make a self-made Tenant again.
	if parent, name, selfMade := tenancy.CutSelfMade(t.Name); selfMade && o.seen.World.Tree.Tenants[parent] != nil {
		if err := hub.Subtenants.DeleteByName(ctx, o.seen.World.Tree.Tenants[parent].Home, name); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	propagation := metav1.DeletePropagationBackground
	if offboard.MustOrphan(o.seen.World, t) {
		propagation = metav1.DeletePropagationOrphan
	}
	return hub.Tenants.DeleteWith(ctx, propagation, "", t.Name, t.UID, live.ResourceVersion)
}
