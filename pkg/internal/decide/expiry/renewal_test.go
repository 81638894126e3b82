package expiry

import (
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestRenewalCountsOnceAndNeverMovesBack(t *testing.T) {
	sub := &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(noon)}}
	for i, c := range []struct {
		value      string
		want       string
		unreadable bool
	}{
		{"", "12:00", false},
		{"2030-01-31T12:30:00Z", "12:30", false},
		{" 2030-01-31 14:40:00+02:00\r\n", "12:40", false},
		{"2030-01-31t12:10:00z", "12:40", false},
		{"", "12:40", false},
		{"2099-01-01T00:00:00Z", "18:00", false},
		{"2099-01-01T00:00:00Z", "18:00", false},
		{"yesterday", "20:00", true},
		{"yesterday", "20:00", false},
	} {
		sub.Annotations = map[string]string{v1alpha1.AnnotationRenewedAt: c.value}
		var readable bool
		sub.Status.Renewal, readable = renewalOf(sub, noon.Add(time.Duration(i+1)*time.Hour))
		if got := Start(sub).UTC().Format("15:04"); got != c.want || readable == c.unreadable {
			t.Errorf("%d, %q: counts from %s, readable: %t", i, c.value, got, readable)
		}
	}
}
