package command

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

type renewing struct {
	consent
	output  format
	timeout time.Duration
}

func newRenew() *cobra.Command {
	cmd := &cobra.Command{
		Use: "renew SUBTENANT", GroupID: changing, Args: takes(1, 1),
		Short: "Let a Subtenant's time to live count from now",
		Long: `Sets the annotation allotment.dev/renewed-at, waits until the controller has seen it, and prints the new
end. Inside another preview that ends sooner, it prints that end. A Subtenant that has expired gets its tenant again.

The Subtenant is in the namespace of -n, or else in that of the kubeconfig's context. The role admin there is enough.`,
		Example: `  allotment renew pr-42 -n tenant-payments`,
	}
	o := renewing{consent: consent{yes: true}}
	o.dryRun.addTo(cmd)
	o.output.addTo(cmd, outputHelp)
	cmd.Flags().DurationVar(&o.timeout, "timeout", 30*time.Second, "How long to wait for the controller; 0 does not wait")
	s := connected(cmd, func(ctx context.Context, s *session, args []string) error {
		if err := checkTimeout(o.timeout); err != nil {
			return err
		}
		return o.run(ctx, s, nameOf(args[0], "subtenant", "subtenants", "subtenant.allotment.dev"))
	})
	cmd.ValidArgsFunction = byPosition(func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return s.completeWith(cmd, typed, func(ctx context.Context) []string { return s.subtenantNames(ctx) })
	})
	return cmd
}

func (s *session) subtenantNames(ctx context.Context) []string {
	return snapshot.Names(ctx, s.hub.Client, s.hub.Subtenants.GroupVersionResource, s.ownNamespace(), "")
}

func (o renewing) run(ctx context.Context, s *session, name string) error {
	namespace, now := s.ownNamespace(), time.Now().UTC().Format(time.RFC3339)
	var sub *v1alpha1.Subtenant
	done, err := o.carryOut(ctx, s, "", func(ctx context.Context) error {
		return retry.RetryOnConflict(patiently, func() (err error) {
			if sub, err = s.hub.Subtenants.Get(ctx, namespace, name); err == nil {
				_, err = s.hub.Subtenants.PatchMetadata(ctx, sub.ObjectMeta, func(meta object.Metadata) { meta.Annotations[v1alpha1.AnnotationRenewedAt] = now })
			}
			return err
		})
	})
	if apierrors.IsNotFound(err) {
		return fmt.Errorf("there is no Subtenant %q in namespace %q, which -n chooses%s", name, namespace, text.Suggest(name, s.subtenantNames(ctx)))
	} else if !done {
		return err
	}
	answer := renewal{Subtenant: namespace + "/" + name, RenewedAt: now, HadExpired: expiry.Expired(sub)}
	if o.timeout > 0 {
		if sub, err = o.awaitSeen(ctx, s, sub); err != nil {
			return err
		}
		answer.Seen, answer.ExpiresAt, answer.ExpiresWith = true, sub.Status.ExpiresAt, sub.Status.ExpiresWith
	}
	return o.output.print(s.Console, answer)
}

func (o renewing) awaitSeen(ctx context.Context, s *session, sub *v1alpha1.Subtenant) (live *v1alpha1.Subtenant, err error) {
	err = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, o.timeout, true, func(context.Context) (seen bool, err error) {
		live, err = s.hub.Subtenants.Get(ctx, sub.Namespace, sub.Name)
		return err == nil && live.Status.Renewal != nil && live.Status.Renewal.Value == expiry.RenewedAt(live), err
	})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("the renewal is stored, but the controller has not reported on it within %s; see that it runs", o.timeout)
	case err == nil && expiry.Expired(live):
		return nil, errors.New("the Subtenant is still expired; run the command again, and see that this machine's clock is not behind")
	default:
		return live, err
	}
}

type renewal struct {
	Subtenant  string `json:"subtenant"`
	RenewedAt  string `json:"renewedAt"`
	HadExpired bool   `json:"hadExpired,omitempty"`
	// Seen says that the controller has reported. ExpiresAt is then absent only for a tenant that does not expire.
	Seen      bool         `json:"seen"`
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	// ExpiresWith is the Subtenant of a tenant above this one that ends first.
	ExpiresWith string `json:"expiresWith,omitempty"`
}

func (r renewal) Print(c *console.Console) {
	switch {
	case !r.Seen:
		c.Say(console.Plain, "Renewed Subtenant %s.", r.Subtenant)
	case r.ExpiresAt == nil:
		c.Say(console.Plain, "Renewed Subtenant %s, which does not expire at present.", r.Subtenant)
	default:
		c.Say(console.Plain, "Renewed Subtenant %s until %s.", r.Subtenant, r.ExpiresAt.UTC().Format(time.RFC3339))
	}
	if namespace, name, nested := strings.Cut(r.ExpiresWith, "/"); nested {
		c.Say(console.Yellow, "It ends with Subtenant %s, which it stands in. To keep it longer, run `%s`.", r.ExpiresWith, expiry.RenewCommandFor(namespace, name))
	}
	if r.HadExpired {
		c.Say(console.Yellow, "It had expired, so its tenant is made again. Deploy again once it is Ready.")
	}
}
