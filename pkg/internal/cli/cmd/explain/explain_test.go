package explain

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestVerdictAndRemedy(t *testing.T) {
	delivered, unobserved := condition.New(v1alpha1.ReasonDelivered, "done"), condition.New(v1alpha1.ReasonUnobserved, "secrets are denied")
	for name, c := range map[string]struct {
		annotation   string
		noCopy       bool
		ready        condition.Condition
		want         Result
		says, remedy string
	}{
		"delivered":              {"a=b", false, delivered, Yes, "is there, and current", ""},
		"not written yet":        {"a=b", true, delivered, Pending, "is still to be written", askAgain},
		"unobserved":             {"a=b", false, unobserved, Partly, "is not known to be current: secrets are denied", ""},
		"unobserved, not copied": {"a=b", true, unobserved, Partly, "secrets are denied", ""},
		"not selected":           {"/tenants=tier=gold", false, delivered, No, "which has no label tier", "change the Tenant's labels, or that annotation"},
		"paused":                 {"/paused=true", false, delivered, Held, "is paused", "remove its annotation allotment.dev/paused"},
		"misspelt":               {"/tenant=*", false, delivered, Held, "does not know it", `did you mean "allotment.dev/tenants"?`},
		"a semicolon in a value": {"/required=a; b", false, delivered, Held, `"a; b" is not one of true, false`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			seen, secret := snapshottest.New(t, "acme", "acme/shop"), sourcetest.Secret(c.annotation)
			snapshottest.Share(seen, secret)
			if !c.noCopy {
				snapshottest.Deliver(seen)
			}
			e := &explainer{
				Snapshot: seen, kind: sourcetest.Secrets, key: object.KeyOf(kinds.Secrets, secret), tenant: seen.World.Tree.Tenants["shop"],
				object:      &metav1.PartialObjectMetadata{ObjectMeta: secret.ObjectMeta},
				delivery:    snapshottest.Delivery(v1alpha1.DeliveryStatus{Wanted: 2, Current: 2}, c.ready),
				Explanation: Explanation{Source: "Secret garden/cert", Target: "Tenant shop", Namespace: "tenant-shop"},
			}
			got, err := e.explain(t.Context())
			found := slices.ContainsFunc(got.Checks, func(check Check) bool { return strings.Contains(check.Message, c.says) && check.Remedy == c.remedy })
			if err != nil || got.Result != c.want || !found {
				t.Errorf("got %+v and the error %v", got, err)
			}
			if out := snapshottest.Printed(got); strings.Contains(out, "What to change\n  "+c.remedy) != (c.remedy != "") {
				t.Errorf("the output is:\n%s", out)
			}
		})
	}
}
