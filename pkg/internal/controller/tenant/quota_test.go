package tenant

import (
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

func TestOnlyAmountsWait(t *testing.T) {
	using := func(pods string) *v1alpha1.QuotaStatus {
		return &v1alpha1.QuotaStatus{QuotaAmounts: v1alpha1.QuotaAmounts{Used: corev1.ResourceList{"pods": resource.MustParse(pods)}}}
	}
	short := func(by int) condition.Condition { return condition.New(v1alpha1.ReasonQuotaShort, "%d short", by) }
	for name, c := range map[string]struct {
		was, ready condition.Condition
		quota      *v1alpha1.QuotaStatus
		want       time.Duration
	}{
		"nothing":         {synced, synced, using("1"), 0},
		"the usage":       {synced, synced, using("2"), quotaGap - time.Second},
		"the shortfall":   {short(1), short(2), using("2"), shortfallGap - time.Second},
		"the reason":      {short(1), synced, using("2"), 0},
		"the budget goes": {synced, synced, nil, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			o, r := acme(), &Reconciler{written: map[string]time.Time{}}
			o.quota.Status = using("1")
			o.Status = statusOf(o, c.was)
			r.noteWrite(o.Name, o.Status.Quota)
			time.Sleep(time.Second)
			if o.quota.Status = c.quota; r.quotaPause(o, c.ready) != c.want {
				t.Errorf("%s: waits %s, want %s", name, r.quotaPause(o, c.ready), c.want)
			}
		})
	}
}
