package wait

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func TestWhatADeliverySaysOfTheLatestVersion(t *testing.T) {
	const delivered, unobserved = v1alpha1.ReasonDelivered, v1alpha1.ReasonUnobserved
	for name, c := range map[string]struct {
		waiter           waiter
		reason, version  string
		wanted           int32
		delivered, stuck bool
		says             string
	}{
		"delivered":             {reason: delivered, version: "10", wanted: 1, delivered: true},
		"an older version":      {reason: delivered, version: "9", wanted: 1, says: "latest version"},
		"to nobody":             {reason: delivered, version: "10", stuck: true},
		"under way":             {reason: v1alpha1.ReasonInProgress, version: "10", wanted: 1},
		"paused":                {reason: v1alpha1.ReasonPaused, version: "10", wanted: 1, stuck: true, says: "the cause"},
		"unobserved":            {reason: unobserved, version: "10", wanted: 1, stuck: true, says: "the cause"},
		"unobserved and behind": {reason: unobserved, version: "9", wanted: 1, stuck: true, says: "the cause"},
		"changed":               {waiter: waiter{ChangedFrom: "99", deliveryOnly: true}, reason: delivered, version: "100", wanted: 1, delivered: true},
		"not changed":           {waiter: waiter{ChangedFrom: "10"}, reason: delivered, version: "10", wanted: 1, says: "No version after 10"},
	} {
		status := v1alpha1.DeliveryStatus{SourceVersion: c.version, Wanted: c.wanted, Current: c.wanted}
		var got Report
		c.waiter.judge(&got, snapshottest.Delivery(status, condition.New(c.reason, "the cause")).Status, "10")
		if got.Delivered != c.delivered || got.stuck != c.stuck || !strings.Contains(got.Message, c.says) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestRecipientsThatCameLaterAreFound(t *testing.T) {
	seen, secret := snapshottest.New(t, "acme"), sourcetest.Secret()
	snapshottest.Share(seen, secret)
	snapshottest.Deliver(seen)
	late := snapshottest.Tenant("late")
	late.Spec.MemberSelector = &metav1.LabelSelector{}
	seen.World.Tree.SetTenant(late)
	seen.World.Members["eu"] = world.NewMember(&v1alpha1.MemberCluster{})
	missed, wanted := (&waiter{Key: object.KeyOf(kinds.Secrets, secret)}).missed(seen)
	if wanted != 3 || len(missed) != 2 || missed[0].Namespace != "tenant-late" || missed[1].Member != "eu" {
		t.Errorf("%d are wanted, and these missed: %+v", wanted, missed)
	}
}

func TestCopyThatAPausedTenantKeepsIsCountedAsWanted(t *testing.T) {
	seen, secret := snapshottest.New(t, "acme"), sourcetest.Secret()
	snapshottest.Share(seen, secret)
	snapshottest.Deliver(seen)
	paused := snapshottest.Tenant("acme")
	paused.Annotations = map[string]string{v1alpha1.AnnotationPaused: "true"}
	seen.World.Tree.SetTenant(paused)
	snapshottest.Share(seen, sourcetest.Secret("/tenants=env=production"))
	missed, wanted := (&waiter{Key: object.KeyOf(kinds.Secrets, secret)}).missed(seen)
	if wanted != 1 || len(missed) > 0 {
		t.Errorf("%d are wanted, and these missed: %+v; want 1, as the Delivery counts it", wanted, missed)
	}
}
