package member

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// issue returns a token that is bound to a Secret. Its signature is not checked here.
func (f *fixture) issue(secret string, ttl time.Duration) string {
	now := f.clock.Now().Add(-f.lag)
	claims := fmt.Sprintf(`{"iat": %d, "exp": %d, "kubernetes.io": {"secret": {"name": %q}}}`, now.Unix(), now.Add(min(ttl, f.grants)).Unix(), secret)
	encode := base64.RawURLEncoding.EncodeToString
	return encode([]byte(`{"alg": "RS256"}`)) + "." + encode([]byte(claims)) + "." + encode([]byte("signature"))
}

func (f *fixture) RequestToken(_ context.Context, _ *kube.Client, token kubeconfig.BoundToken) (string, error) {
	return f.issue(token.Anchor, token.TTL), f.Add("request %s", token.TTL)
}

func (f *fixture) Store(_ context.Context, stored kubeconfig.Stored) error {
	err := f.Add("store")
	if err == nil {
		_, f.token = kubeconfig.Read(stored.Data())
	}
	return err
}

func (f *fixture) pass(d time.Duration) { f.clock.SetTime(f.clock.Now().Add(d)) }

func (f *fixture) expectToken(t *testing.T, reason string, says ...string) {
	t.Helper()
	c := meta.FindStatusCondition(f.paris.Status.Conditions, v1alpha1.ConditionTokenRenewed)
	if c == nil || c.Reason != reason || (c.Status == "True") != (reason == v1alpha1.ReasonTokenCurrent) {
		t.Fatalf("want %s, got %+v", reason, c)
	}
	for _, part := range says {
		if !strings.Contains(c.Message, part) {
			t.Errorf("want %q in %q", part, c.Message)
		}
	}
}

// newBoundFixture has joined at midnight with --token-ttl=24h, and the member has granted 3h.
func newBoundFixture(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.grants, f.ttl = 3*time.Hour, "24h"
	f.token = f.issue(kubeconfig.AnchorPrefix+"hub", 24*time.Hour)
	f.expectReconcile(t, "fetch", "probe", "claim", "connect", "online", "status Connected", "note Connected")
	f.expectToken(t, v1alpha1.ReasonTokenCurrent, "T03:00:00Z")
	return f
}

const requestADay = "request 24h0m0s"

func TestTokenIsRenewedAfterAThirdOfWhatWasGranted(t *testing.T) {
	f := newBoundFixture(t)
	first := f.token
	f.pass(time.Hour - time.Second)
	f.expectReconcile(t, "fetch", "probe")
	f.pass(time.Second)
	f.expectReconcile(t, "fetch", "probe", requestADay, "store", "status Connected")
	f.expectToken(t, v1alpha1.ReasonTokenCurrent, "T04:00:00Z")
	f.expectReconcile(t, "fetch", "probe")
	if f.token == first || f.probedWith != f.token {
		t.Error("the new token is not stored, or not in use")
	}
}

func TestTokenThatIsNotOursIsNeverRenewed(t *testing.T) {
	f := newConnectedFixture(t)
	f.grants, f.ttl = time.Hour, "1h"
	f.token = f.issue("of-cluster-api", time.Hour)
	f.pass(50 * time.Minute)
	f.expectReconcile(t, "fetch", "probe")
}

func TestTokenIsRenewedThoughItsAnnotationIsLost(t *testing.T) {
	f := newBoundFixture(t)
	f.ttl = ""
	f.pass(time.Hour)
	f.expectReconcile(t, "fetch", "probe", "request 3h0m0s", "store", "status Connected")
}

func TestMemberWhoseClockIsBehindCausesNoLoopOfRenewals(t *testing.T) {
	f := newBoundFixture(t)
	f.lag = 90 * time.Minute
	f.pass(2 * time.Hour)
	f.expectReconcile(t, "fetch", "probe", requestADay, "store", "status Connected")
	f.expectReconcile(t, "fetch", "probe")
}

func TestFailingRenewalShowsWhileTheTokenStillWorks(t *testing.T) {
	for _, step := range []string{requestADay, "store"} {
		f := newBoundFixture(t)
		tries := []string{"fetch", "probe", requestADay}
		if step == "store" {
			tries = append(tries, step)
		}
		f.pass(time.Hour)
		f.Fail(step, apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("no right")))
		f.expectReconcile(t, append(tries, "status Connected", "warn TokenExpiring")...)
		f.expectToken(t, v1alpha1.ReasonTokenExpiring, "T03:00:00Z", "no right", "allotment join paris")
		if ready := condition.Ready(f.paris.Status.Conditions); !strings.Contains(ready.Message, "no right") {
			t.Errorf("Ready says %q", ready.Message)
		}
		f.expectReconcile(t, tries...)
		f.Fail(step, nil)
		f.expectReconcile(t, "fetch", "probe", requestADay, "store", "status Connected")
		f.expectToken(t, v1alpha1.ReasonTokenCurrent)
	}
}

func TestRefusalThatQuotesTheTokenIsRedacted(t *testing.T) {
	f := newBoundFixture(t)
	f.pass(time.Hour)
	next := f.issue(kubeconfig.AnchorPrefix+"hub", 24*time.Hour)
	f.Fail("store", apierrors.NewBadRequest("a webhook dislikes "+next))
	f.expectReconcile(t, "fetch", "probe", requestADay, "store", "status Connected", "warn TokenExpiring")
	f.expectToken(t, v1alpha1.ReasonTokenExpiring, "a webhook dislikes [redacted];")
}

func TestRenewalThatLosesARaceKeepsTheStoredToken(t *testing.T) {
	f := newBoundFixture(t)
	first := f.token
	f.pass(time.Hour)
	f.Fail("store", basetest.ErrConflict)
	for range 2 {
		f.expectReconcile(t, "fetch", "probe", requestADay, "store")
	}
	if f.probedWith != first {
		t.Error("a token that was never stored is in use")
	}
}

func TestMemberThatIsDownPastTheExpiryMustJoinAgain(t *testing.T) {
	f := newBoundFixture(t)
	f.Fail("probe", context.DeadlineExceeded)
	f.expectReconcile(t, "fetch", "probe", "probe", "offline", "status Unreachable", "warn Unreachable")
	f.pass(time.Hour)
	f.expectReconcile(t, "fetch", "probe", "offline", "status Unreachable", "warn TokenExpiring")
	f.pass(2 * time.Hour)
	f.expectReconcile(t, "fetch", "probe", "offline", "status TokenExpired", "warn TokenExpired")
	f.expectToken(t, v1alpha1.ReasonTokenExpired, "T03:00:00Z", "allotment join paris")
	f.takeOver(t)
	f.Fail("probe", apierrors.NewUnauthorized(""))
	f.expectReconcile(t, "fetch", "probe", "offline")
}
