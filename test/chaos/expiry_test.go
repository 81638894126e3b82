package chaos

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file has the model, the judges and the changes of previews that expire.

const (
	shortTTL = 4 * time.Second
	// longTTL is longer than any run.
	longTTL = 1000 * time.Hour
)

// ttl returns how long a Subtenant lasts under the last tenant of a line.
func (l line) ttl(sub *v1alpha1.Subtenant) time.Duration {
	ttl := longTTL
	if sub.Spec.TTL != nil {
		ttl = sub.Spec.TTL.Duration
	}
	for _, t := range slices.Backward(l) {
		if t.Spec.MaxSubtenantTTL != nil {
			return min(ttl, t.Spec.MaxSubtenantTTL.Duration)
		}
	}
	return ttl
}

func expired(sub *v1alpha1.Subtenant) bool {
	if sub == nil {
		return false
	}
	ready := meta.FindStatusCondition(sub.Status.Conditions, v1alpha1.ConditionReady)
	return ready != nil && ready.Reason == v1alpha1.ReasonExpired
}

// runningLine returns a tenant's line, unless that is broken or the tenant is paused.
func (t *tree) runningLine(name string) line {
	if l, broken := t.line(name); len(l) > 0 && broken == "" && !paused(l[len(l)-1].ObjectMeta) {
		return l
	}
	return nil
}

func (h *history) recordEvent(event *corev1.Event) {
	if event != nil && event.Reason == "Expiring" {
		h.warned.Insert(event.InvolvedObject.UID)
	}
}

// recordSubtenant judges the write that calls a Subtenant expired. That write has seen every renewal, or it would have failed.
func (h *history) recordSubtenant(tenant string, after *v1alpha1.Subtenant) {
	if !h.restoring && expired(after) && !expired(h.now.subtenants[tenant]) {
		h.judged["expiries"]++
		if t := h.now.tenants[tenant]; t != nil {
			h.owedWarning.Insert(t.UID)
		}
		start := after.CreationTimestamp.Time
		if renewed, err := time.Parse(time.RFC3339, after.Annotations[v1alpha1.AnnotationRenewedAt]); err == nil {
			start = renewed
		}
		if !slices.ContainsFunc(h.trees, func(t *tree) bool {
			l := t.runningLine(tenantOf(after.Namespace))
			return l != nil && time.Since(start) >= l.ttl(after)
		}) {
			h.report(ruleExpiry, "%s expired %v after its start, with the ttl %v\n%s", tenant, time.Since(start), after.Spec.TTL, h.story(homeOf(tenant)))
		}
	}
	h.grow(func(t *tree) { t.subtenants = with(t.subtenants, tenant, after) })
}

// judgeEnd says whether a self-made Tenant went because it had expired, and checks that it was warned. One that a
// leader with a stale view has made after the expiry was never there to be warned of.
func (h *history) judgeEnd(tenant *v1alpha1.Tenant) bool {
	ended, warned := false, false
	for _, t := range h.trees {
		if sub := t.subtenants[tenant.Name]; expired(sub) {
			ended, warned = true, warned || h.warned.Has(sub.UID)
		}
	}
	if ended {
		if h.judged["expired Tenants deleted"]++; !warned && h.owedWarning.Has(tenant.UID) {
			h.report(ruleExpiry, "Tenant %s was deleted with no warning\n%s", tenant.Name, h.story(homeOf(tenant.Name)))
		}
	}
	return ended
}

// expiry checks that a Subtenant with a short TTL has ended, and says whether it has.
func (s *survey) expiry(name string, sub *v1alpha1.Subtenant, parent *v1alpha1.Tenant) bool {
	if !expired(sub) {
		l := s.now.runningLine(parent.Name)
		// An edit that put the end in the past is held, and then only the team's maximum counts.
		if ready := meta.FindStatusCondition(sub.Status.Conditions, v1alpha1.ConditionReady); ready != nil && ready.Reason == v1alpha1.ReasonExpiryHeld {
			sub = &v1alpha1.Subtenant{}
		}
		s.expect(l == nil || l.ttl(sub) == longTTL, "%s has not expired", name)
		return false
	}
	if t := s.now.tenants[name]; t != nil {
		s.expect(s.mayOutliveSubtenant(t), "Tenant %s has outlived its TTL", name)
	}
	return true
}

func (r *run) anyTTL() *metav1.Duration {
	return pick(r, nil, nil, nil, nil, &metav1.Duration{Duration: longTTL}, &metav1.Duration{Duration: shortTTL})
}

// renew does what `allotment renew` does.
func (r *run) renew() {
	sub := &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{Namespace: r.anyHome(tenantNames), Name: pick(r, "a", "a", "b")}}
	r.edit(sub, func() string {
		return annotate(sub, v1alpha1.AnnotationRenewedAt+"="+time.Now().UTC().Format(time.RFC3339))
	})
}
