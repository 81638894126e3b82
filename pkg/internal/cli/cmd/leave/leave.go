package leave

import (
	"context"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// departure is one run of the command on one cluster.
type departure struct {
	options
	*session.Session
	*target
	contents *contents
}

func (o options) leave(ctx context.Context, s *session.Session, name string) error {
	t, err := o.identify(ctx, s.Hub, name)
	if err != nil {
		return err
	}
	if t == nil {
		s.Say(console.Plain, "The hub has no member or former member %q. If a join has stopped half way, give that cluster as --member-context.", name)
		return nil
	}
	d := &departure{options: o, Session: s, target: t}
	if err := d.refuseToShareKubeconfig(); err != nil {
		return err
	}
	if o.keepCopies && t.Member != nil && t.Member.Annotations[v1alpha1.AnnotationLeaving] == "true" {
		return fmt.Errorf("an earlier run has begun to remove the copies, so they cannot be kept; finish without --keep-copies, or run `allotment join %s` to get them back", name)
	}
	shown, err := d.survey(ctx)
	if err != nil {
		return fmt.Errorf("nothing was changed, since the member cannot be read through the context %q: %w", t.member.context, err)
	}
	if !d.show(shown) {
		return nil
	}
	// The server judges every write before the first is made, so a missing right never leaves the member half way.
	if !o.consent.DryRun {
		if err := d.carryOut(kube.WithDryRun(ctx), shown.setup); err != nil {
			return fmt.Errorf("nothing was changed, since a step would fail: %w", err)
		}
	}
	done, err := o.consent.CarryOut(ctx, s.Console, "Remove all that?", func(ctx context.Context) error {
		err := d.carryOut(ctx, shown.setup)
		if err != nil && !kube.IsDryRun(ctx) {
			return fmt.Errorf("%w; %q has not left yet, and the same command finishes the rest", err, name)
		}
		return err
	})
	if done {
		s.Say(console.Green, "The member %q has left.", name)
	}
	return err
}

// carryOut changes the hub first and last. So until all is done, the hub says that the member is leaving.
func (d *departure) carryOut(ctx context.Context, shown setup) error {
	if err := d.stopController(ctx); err != nil {
		return err
	}
	// Another hub may have joined while the user was asked.
	now, err := readSetup(ctx, d.target)
	if err != nil {
		return err
	}
	now = now.within(shown)
	if err := deleteParts(ctx, d.member.Client, now.logins); err != nil {
		return err
	}
	if err := d.contents.remove(ctx); err != nil {
		return err
	}
	if err := deleteParts(ctx, d.member.Client, now.rest); err != nil {
		return err
	}
	return d.deregister(ctx)
}

// refuseToShareKubeconfig fails if a kubeconfig that stays would become a source. Only its MemberCluster prevents that.
func (d *departure) refuseToShareKubeconfig() error {
	secret, role := d.ForeignKubeconfig, d.Hub.Rules.RoleLabel
	if secret == nil {
		return nil
	}
	if _, marked := secret.Labels[role]; marked {
		return fmt.Errorf("nothing was changed, since the kubeconfig would be copied to tenants once the MemberCluster has gone; run `kubectl label secret %s -n %s %s-` first", secret.Name, secret.Namespace, role)
	}
	return nil
}
