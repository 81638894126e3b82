package renew

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// ownNamespace is the namespace that kubectl would use. The kubeconfig has been loaded before, so this cannot fail.
func ownNamespace(hub *connection.Hub) string {
	namespace, _, _ := hub.Kubeconfig.Namespace()
	return namespace
}

func subtenantNames(ctx context.Context, hub *connection.Hub) []string {
	return hub.ListNames(ctx, hub.Subtenants.GroupVersionResource, ownNamespace(hub), "")
}

func (o options) run(ctx context.Context, s *session.Session, name string) error {
	namespace := ownNamespace(s.Hub)
	now := time.Now().UTC().Format(time.RFC3339)
	var sub *v1alpha1.Subtenant
	done, err := o.consent.CarryOut(ctx, s.Console, "", func(ctx context.Context) error {
		return retry.RetryOnConflict(bulk.ConflictBackoff, func() (err error) {
			if sub, err = s.Hub.Subtenants.Get(ctx, namespace, name); err == nil {
				_, err = s.Hub.Subtenants.PatchMetadata(ctx, sub.ObjectMeta, func(meta object.Metadata) { meta.Annotations[v1alpha1.AnnotationRenewedAt] = now })
			}
			return err
		})
	})
	if apierrors.IsNotFound(err) {
		return fmt.Errorf("there is no Subtenant %q in namespace %q, which -n chooses%s", name, namespace, text.Suggest(name, subtenantNames(ctx, s.Hub)))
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
	return o.output.Print(s.Console, answer)
}

func (o options) awaitSeen(ctx context.Context, s *session.Session, sub *v1alpha1.Subtenant) (live *v1alpha1.Subtenant, err error) {
	err = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, o.timeout, true, func(context.Context) (seen bool, err error) {
		live, err = s.Hub.Subtenants.Get(ctx, sub.Namespace, sub.Name)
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
