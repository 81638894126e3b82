package delete

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// write deletes the Tenants and then revokes, since the controller puts copies back while their Tenant is there.
func (d *deletion) write(ctx context.Context, s *session.Session) error {
	say := func(format string, args ...any) {
		if !kube.IsDryRun(ctx) {
			s.Say(console.Plain, format, args...)
		}
	}
	// Once its Tenant is gone, a second run could not find a namespace whose labels are out of date. So such a namespace
	// loses its copies first. The controller will not put them back: if it were at work there, the labels would be right.
	revocation := offboard.NewRevocation(s, d.seen)
	if err := revocation.Revoke(ctx, d.mislabelled); err != nil {
		return err
	}
	if err := d.deleteTenants(ctx, s); err != nil {
		return err
	}
	if count := console.Count(len(d.tenants), "Tenant"); len(d.tenants) > 0 && d.timeout > 0 {
		say("Deleted %s.", count)
	} else if len(d.tenants) > 0 {
		say("Deleted %s, without waiting for finalizers.", count)
	}
	if !d.revoke {
		return nil
	}
	if err := errors.Join(revocation.Revoke(ctx, d.kept), revocation.EmptyLingering(ctx, d.going)); err != nil {
		return err
	}
	say("Revoked %s.", console.Count(revocation.Count(), "object"))
	return nil
}

// deleteTenants goes level by level, so that an interruption never leaves a child without its parent.
func (d *deletion) deleteTenants(ctx context.Context, s *session.Session) error {
	for rest := d.tenants; len(rest) > 0; {
		depth := d.depth(rest[0])
		end := slices.IndexFunc(rest, func(t *tenancy.Tenant) bool { return d.depth(t) != depth })
		if end < 0 {
			end = len(rest)
		}
		if err := bulk.ForAll(ctx, s.Console, rest[:end], "Tenants deleted", func(t *tenancy.Tenant) error { return d.deleteTenant(ctx, s.Hub, t) }); err != nil {
			return err
		}
		rest = rest[end:]
	}
	return nil
}

func (d *deletion) deleteTenant(ctx context.Context, hub *connection.Hub, t *tenancy.Tenant) error {
	// The controller may write the Tenant's status at any moment.
	err := retry.RetryOnConflict(bulk.ConflictBackoff, func() error { return client.IgnoreNotFound(d.requestDeletion(ctx, hub, t)) })
	if err != nil || d.timeout == 0 || kube.IsDryRun(ctx) {
		return err
	}
	var finalizers []string
	// The time-out limits the wait and not the requests, so the Tenant is read once however short the time-out is.
	err = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, d.timeout, true, func(context.Context) (bool, error) {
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
		return fmt.Errorf("after %s, Tenant %q still waits for its finalizers %v; see that the controller runs, and that the members are Ready", d.timeout, t.Name, finalizers)
	}
	return err
}

func madeAgain(t *tenancy.Tenant) error {
	return fmt.Errorf("something has made Tenant %q again; remove it where its manifest comes from", t.Name)
}

// requestDeletion deletes a Tenant, unless it has been changed or replaced since it was shown to the user.
func (d *deletion) requestDeletion(ctx context.Context, hub *connection.Hub, t *tenancy.Tenant) error {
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
	if parent, name, selfMade := tenancy.CutSelfMade(t.Name); selfMade && d.seen.World.Tree.Tenants[parent] != nil {
		if err := hub.Subtenants.DeleteByName(ctx, d.seen.World.Tree.Tenants[parent].NamespaceName, name); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	propagation := metav1.DeletePropagationBackground
	if offboard.MustOrphan(d.seen.World, t) {
		propagation = metav1.DeletePropagationOrphan
	}
	return hub.Tenants.DeleteWith(ctx, propagation, "", t.Name, t.UID, live.ResourceVersion)
}
