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
func (o *deletion) write(ctx context.Context, s *session.Session) error {
	say := func(format string, args ...any) {
		if !kube.IsDryRun(ctx) {
			s.Say(console.Plain, format, args...)
		}
	}
	// A second run could not find a namespace whose labels are out of date, so that loses its copies first. The
	// controller does not put them back: it would have corrected the labels if it were at work there.
	revocation := offboard.NewRevocation(s, o.seen)
	if err := revocation.Revoke(ctx, o.mislabelled); err != nil {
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
	if err := errors.Join(revocation.Revoke(ctx, o.kept), revocation.EmptyLingering(ctx, o.going)); err != nil {
		return err
	}
	say("Revoked %s.", console.Count(revocation.Count(), "object"))
	return nil
}

// deleteTenants goes level by level, so that an interruption never leaves a child without its parent.
func (o *deletion) deleteTenants(ctx context.Context, s *session.Session) error {
	for rest := o.tenants; len(rest) > 0; {
		depth := o.depth(rest[0])
		end := slices.IndexFunc(rest, func(t *tenancy.Tenant) bool { return o.depth(t) != depth })
		if end < 0 {
			end = len(rest)
		}
		if err := bulk.ForAll(ctx, s.Console, rest[:end], "Tenants deleted", func(t *tenancy.Tenant) error { return o.deleteTenant(ctx, s.Hub, t) }); err != nil {
			return err
		}
		rest = rest[end:]
	}
	return nil
}

func (o *deletion) deleteTenant(ctx context.Context, hub *connection.Hub, t *tenancy.Tenant) error {
	// The controller may write the Tenant's status at any moment.
	err := retry.RetryOnConflict(bulk.ConflictBackoff, func() error { return client.IgnoreNotFound(o.requestDeletion(ctx, hub, t)) })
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
func (o *deletion) requestDeletion(ctx context.Context, hub *connection.Hub, t *tenancy.Tenant) error {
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
