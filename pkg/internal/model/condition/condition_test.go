package condition

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestStatusKeepsTheSentenceAndDerivesReadiness(t *testing.T) {
	for reason, ready := range map[string]bool{
		v1alpha1.ReasonSynced: true, v1alpha1.ReasonDelivered: true, v1alpha1.ReasonConnected: true, v1alpha1.ReasonUnobserved: false, v1alpha1.ReasonPaused: false,
	} {
		c := New(reason, "it is %s", "so").WithRemedy("do %s", "this")
		var status []metav1.Condition
		SetReady(&status, 7, c)
		read := Ready(status)
		if !read.Equal(c) || read.Message != "it is so; do this" || meta.IsStatusConditionTrue(status, v1alpha1.ConditionReady) != ready {
			t.Errorf("%s: the status is %+v", reason, status)
		}
		if c.Advice().Remedy != "do this" || read.Advice().Cause != read.Message {
			t.Errorf("%s: the advice is %#v, and once stored %#v", reason, c.Advice(), read.Advice())
		}
	}
}

func TestSummaryDoesNotDependOnOrder(t *testing.T) {
	a, b := New("A", "first"), New("B", "second")
	for _, problems := range [][]Condition{{a, b}, {b, a, b}} {
		if got := Summarise(problems); !got.Equal(New("A", "first. second")) {
			t.Errorf("%v gives %v", problems, got)
		}
	}
}
