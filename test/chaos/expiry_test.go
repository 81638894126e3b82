package chaos

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file covers previews that expire: how long they should last, the checks on their end, and the random changes.

const (
	shortTTL = 4 * time.Second
	// longTTL is longer than any run.
	longTTL = 1000 * time.Hour
)

// ttl returns how long a Subtenant lasts in the namespace of the chain's last tenant.
func (chain tenantChain) ttl(sub *v1alpha1.Subtenant) time.Duration {
	ttl := longTTL
	if sub.Spec.TTL != nil {
		ttl = sub.Spec.TTL.Duration
	}
	for _, t := range slices.Backward(chain) {
		if t.Spec.MaxSubtenantTTL != nil {
			return min(ttl, t.Spec.MaxSubtenantTTL.Duration)
		}
	}
	return ttl
}

func expired(sub *v1alpha1.Subtenant) bool {
	return sub != nil && readyReason(sub.Status.Conditions) == v1alpha1.ReasonExpired
}

// activeChainOf returns a tenant's chain, or nil if the chain is broken or the tenant is paused.
func (t *tree) activeChainOf(name string) tenantChain {
	if chain, broken := t.chainOf(name); len(chain) > 0 && broken == "" && !chain.paused() {
		return chain
	}
	return nil
}

func (h *history) recordEvent(event *corev1.Event) {
	if event != nil && event.Reason == "Expiring" {
		h.warned.Insert(event.InvolvedObject.UID)
	}
}

// recordSubtenant judges the write that marks a Subtenant as expired. The controller has then seen every renewal, since
// a write from a stale version would have failed with a conflict.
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
		ttlIsOver := func(t *tree) bool {
			chain := t.activeChainOf(tenantOf(after.Namespace))
			return chain != nil && time.Since(start) >= chain.ttl(after)
		}
		if !slices.ContainsFunc(h.trees, ttlIsOver) {
			h.report(ruleExpiry, "%s expired %v after its start, with the ttl %v\n%s", tenant, time.Since(start), after.Spec.TTL, h.timeline(hubNamespaceOf(tenant)))
		}
	}
	h.pushTree(func(t *tree) { t.subtenants = withEntry(t.subtenants, tenant, after) })
}

// judgeExpiredTenant says whether a self-made Tenant was deleted because its Subtenant had expired, and checks that
// there was a warning first. A leader with a stale cache may create the Tenant after the expiry, and such a Tenant
// needs no warning.
func (h *history) judgeExpiredTenant(tenant *v1alpha1.Tenant) bool {
	ended, warned := false, false
	for _, t := range h.trees {
		if sub := t.subtenants[tenant.Name]; expired(sub) {
			ended = true
			warned = warned || h.warned.Has(sub.UID)
		}
	}
	if ended {
		h.judged["expired Tenants deleted"]++
		if !warned && h.owedWarning.Has(tenant.UID) {
			h.report(ruleExpiry, "Tenant %s was deleted with no warning\n%s", tenant.Name, h.timeline(hubNamespaceOf(tenant.Name)))
		}
	}
	return ended
}

// checkExpiry checks that a Subtenant with a short TTL has expired, and that its Tenant is then gone. It says whether
// the Subtenant has expired.
func (s *settledCheck) checkExpiry(name string, sub *v1alpha1.Subtenant, parent *v1alpha1.Tenant) bool {
	if !expired(sub) {
		chain := s.now.activeChainOf(parent.Name)
		// The controller holds an edit that moves the expiry into the past. Only the team's maximum TTL applies then.
		if readyReason(sub.Status.Conditions) == v1alpha1.ReasonExpiryHeld {
			sub = &v1alpha1.Subtenant{}
		}
		s.expect(chain == nil || chain.ttl(sub) == longTTL, "%s has not expired", name)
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
	sub := &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{Namespace: r.anyTenantNamespace(tenantNames), Name: pick(r, "a", "a", "b")}}
	r.edit(sub, func() string {
		return annotate(sub, v1alpha1.AnnotationRenewedAt+"="+time.Now().UTC().Format(time.RFC3339))
	})
}
