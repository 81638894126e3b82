package member

import (
	"context"
	"strings"
	"time"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// renewal is a bound token, and how its renewal stands. All that a new leader needs of it is in the token itself.
type renewal struct {
	kubeconfig.BoundToken
	due time.Time
	// failure says why the last try has failed.
	failure string
}

// followToken brings c.token in line with the kubeconfig.
func (c *connection) followToken() {
	token, bound := kubeconfig.ReadBoundToken(c.login.Token(), c.stored.Secret.Annotations[v1alpha1.AnnotationTokenTTL])
	switch {
	case !bound:
		c.token = nil
	case c.token == nil || c.token.BoundToken != token:
		c.token = &renewal{BoundToken: token, due: token.Issued.Add(token.RenewAfter())}
	}
}

// renewIfDue replaces a bound token that is due. If that fails, the next probe tries again.
func (r *Reconciler) renewIfDue(ctx context.Context, conn *connection) {
	if conn.token == nil || r.Clock.Now().Before(conn.token.due) {
		return
	}
	failure := r.renew(ctx, conn)
	if failure == "" || failure == conn.token.failure || ctx.Err() != nil {
		return
	}
	logr.FromContextOrDiscard(ctx).Info("The token for a member cannot be renewed", "cause", failure)
	conn.token.failure = failure
}

// renew uses the new token only once it is stored, so the Secret always has a token that works, whenever we crash.
func (r *Reconciler) renew(ctx context.Context, conn *connection) (failure string) {
	issued, err := r.Dialer.RequestToken(ctx, conn.login.Client, conn.token.BoundToken)
	if err != nil {
		return "the member issues no new one: " + text.OneLine(kube.Cause(err), 300)
	}
	next, err := conn.stored.WithToken(issued)
	if _, bound := kubeconfig.ReadBoundToken(issued, ""); err != nil || !bound {
		return "the member issues one that the hub could not renew in turn"
	}
	switch err := r.Dialer.Store(ctx, next); {
	case kube.LostRace(err):
		return "" // The next probe reads the changed Secret, which may have a new token already.
	case err != nil:
		// A webhook's refusal may quote what it was sent.
		cause := kinds.Redact(strings.ReplaceAll(kube.Cause(err), issued, "[redacted]"), next.Secret)
		return "the new one cannot be stored in the garden: " + text.OneLine(cause, 300)
	}
	if conn.takesUp(next) {
		conn.stored = next
		conn.followToken()
		// We know when this token was issued by our own clock. By a member's clock that is behind, it could be due at once.
		conn.token.due = r.Clock.Now().Add(conn.token.RenewAfter())
	}
	return ""
}

// expired is not set while the token lasts, or if t is nil.
func (t *renewal) expired(member string, now time.Time) condition.Condition {
	if t == nil || now.Before(t.Expires) {
		return condition.Condition{}
	}
	return condition.New(v1alpha1.ReasonTokenExpired, "The hub's token ended at %s, before it could be renewed", t.end()).
		WithRemedy("once the member is up, run `allotment join %s --member-context CONTEXT` again", member)
}

// status returns the condition TokenRenewed. It is not set if t is nil.
func (t *renewal) status(member string, ready condition.Condition, now time.Time) condition.Condition {
	expiring := func(why string) condition.Condition {
		return condition.New(v1alpha1.ReasonTokenExpiring, "The hub's token ends at %s, and %s", t.end(), why).
			WithRemedy("mend that before then, or run `allotment join %s --member-context CONTEXT` again", member)
	}
	online := ready.Reason == v1alpha1.ReasonConnected || ready.Reason == v1alpha1.ReasonUnobserved
	switch {
	case t == nil:
		return condition.Condition{}
	case ready.Reason == v1alpha1.ReasonTokenExpired:
		return ready
	case ready.Reason == v1alpha1.ReasonUnauthorized, !online && !now.Before(t.due):
		return expiring("cannot be renewed while the member is not ready")
	case t.failure != "":
		return expiring(t.failure)
	default:
		return condition.New(v1alpha1.ReasonTokenCurrent, "The hub's token ends at %s, and is renewed before then", t.end())
	}
}

func (t *renewal) end() string { return t.Expires.UTC().Format(time.RFC3339) }
