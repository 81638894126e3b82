package expiry

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestEditThatPutsTheEndInThePastIsHeld(t *testing.T) {
	now := noon.Add(5 * time.Hour)
	for name, c := range map[string]struct {
		change func(*v1alpha1.Subtenant)
		held   bool
	}{
		"8m for 8h":              {func(*v1alpha1.Subtenant) {}, true},
		"it had no end":          {func(s *v1alpha1.Subtenant) { s.Status.ExpiresAt = nil }, true},
		"time is left":           {func(s *v1alpha1.Subtenant) { s.Spec.TTL.Duration = 6 * time.Hour }, false},
		"the ttl is dropped":     {func(s *v1alpha1.Subtenant) { s.Spec.TTL = nil }, false},
		"nothing was edited":     {func(s *v1alpha1.Subtenant) { s.Generation = 1 }, false},
		"it was never seen":      {func(s *v1alpha1.Subtenant) { s.Status = v1alpha1.SubtenantStatus{ObservedGeneration: -1} }, false},
		"it was ending already":  {func(s *v1alpha1.Subtenant) { s.Status.ExpiresAt.Time = now.Add(time.Second) }, false},
		"a renewal comes too":    {func(s *v1alpha1.Subtenant) { s.Annotations[v1alpha1.AnnotationRenewedAt] = "2030-01-31T17:00:00Z" }, false},
		"an old renewal returns": {func(s *v1alpha1.Subtenant) { s.Annotations[v1alpha1.AnnotationRenewedAt] = "2030-01-01T00:00:00Z" }, true},
		"it is held already": {func(s *v1alpha1.Subtenant) {
			s.Generation, s.Status.Conditions = 1, []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: v1alpha1.ReasonExpiryHeld}}
		}, true},
	} {
		sub := &v1alpha1.Subtenant{
			ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(noon), Generation: 2, Annotations: map[string]string{}},
			Spec:       v1alpha1.SubtenantSpec{TTL: &metav1.Duration{Duration: 8 * time.Minute}},
			Status:     v1alpha1.SubtenantStatus{Namespace: "ns", ObservedGeneration: 1, ExpiresAt: new(metav1.NewTime(noon.Add(8 * time.Hour)))},
		}
		c.change(sub)
		if next, _ := WithRenewal(sub, now); Hold(next).IsSet() != c.held {
			t.Errorf("%s: held is %t", name, !c.held)
		}
	}
}
