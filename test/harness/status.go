package harness

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// ReadyCondition returns the Ready condition among conditions, or the zero value if there is none.
func ReadyCondition(conditions []metav1.Condition) metav1.Condition {
	if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
		return *ready
	}
	return metav1.Condition{}
}

// AwaitReason waits until a Tenant's Ready condition has the reason for its
// current generation, and returns the condition's message.
func (c *Cluster) AwaitReason(name, reason string) string {
	c.T.Helper()
	tenant := Tenant(name)
	var ready metav1.Condition
	c.AwaitObject(tenant, "to be "+reason, func() bool {
		ready = ReadyCondition(tenant.Status.Conditions)
		return ready.Reason == reason && tenant.Status.ObservedGeneration == tenant.Generation
	})
	if (ready.Status == metav1.ConditionTrue) != (reason == v1alpha1.ReasonSynced) || ready.ObservedGeneration != tenant.Generation {
		c.T.Errorf("Tenant %s at generation %d has the condition %+v", name, tenant.Generation, ready)
	}
	return ready.Message
}

// AwaitReady waits until the Tenants are Ready.
func (c *Cluster) AwaitReady(tenants ...string) {
	c.T.Helper()
	for _, name := range tenants {
		c.AwaitReason(name, v1alpha1.ReasonSynced)
	}
}

// AwaitSubtenant waits until a Subtenant's Ready condition has the reason for its current generation, and returns the message.
func (c *Cluster) AwaitSubtenant(sub *v1alpha1.Subtenant, reason string) string {
	c.T.Helper()
	c.AwaitObject(sub, "to be "+reason, func() bool { return SubtenantReady(sub).Reason == reason })
	return SubtenantReady(sub).Message
}

// SubtenantReady returns a Subtenant's Ready condition. It returns the zero value if the condition is missing, or if the status is
// about an earlier generation.
func SubtenantReady(sub *v1alpha1.Subtenant) metav1.Condition {
	ready := ReadyCondition(sub.Status.Conditions)
	upToDate := ready.ObservedGeneration == sub.Generation && sub.Status.ObservedGeneration == sub.Generation
	if !upToDate {
		return metav1.Condition{}
	}
	return ready
}
