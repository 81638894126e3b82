package estate

import (
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// agedSources are the sources of BuildAges. The copy of licence has seen the rotation. That of permit has come later, so only the
// Delivery knows how old its content is.
var agedSources = []string{"licence", "permit"}

// BuildAges adds two rotated sources with a max-age and an expires-at. Both limits have passed, so that the sources are overdue
// and expiring on whatever day a stored set is loaded.
func BuildAges(g *harness.Garden) {
	g.T.Helper()
	audited := harness.TenantWithRoles("audited", "licence")
	g.Create(audited)
	for _, name := range agedSources {
		source := Source(name, v1alpha1.AnnotationTenants+"="+v1alpha1.LabelTenant+"=audited", v1alpha1.AnnotationMaxAge+"=1s", v1alpha1.AnnotationExpiresAt+"=2020-01-01")
		g.Create(source)
		awaitWarnings(g, source)
		g.Edit(source, func() {
			harness.Annotated(source, v1alpha1.AnnotationExpiresAt+"=2021-01-01").Data["token"] = []byte("second")
		})
		awaitWarnings(g, source)
	}
	g.AwaitData("tenant-audited", "licence", "token=second", "ca=public")
	g.AwaitQuiet()
	g.Edit(audited, func() { audited.Spec.Roles = agedSources })
	g.AwaitCopies("audited", agedSources...)
	g.AwaitQuiet()
}

// awaitWarnings waits until the Delivery is about the source as it was last read or written, and calls it overdue and expiring.
func awaitWarnings(g *harness.Garden, source *corev1.Secret) v1alpha1.DeliveryLifetime {
	g.T.Helper()
	delivery := harness.DeliveryOf(source)
	g.AwaitObject(delivery, "to be overdue and expiring", func() bool {
		has := func(condition string) bool { return meta.IsStatusConditionTrue(delivery.Status.Conditions, condition) }
		return delivery.Status.SourceVersion == source.ResourceVersion && has("Ready") && has(v1alpha1.ConditionOverdue) && has(v1alpha1.ConditionExpiring)
	})
	return delivery.Status.DeliveryLifetime
}

// AssertAgesAreKept checks that the sources of BuildAges have exactly the ages and the ends that were stored, and that the next
// rotation moves them. stored has what each Delivery of the garden said before the controller started, by its name.
func AssertAgesAreKept(g *harness.Garden, stored map[string]v1alpha1.DeliveryLifetime) {
	g.T.Helper()
	for _, name := range agedSources {
		source := Source(name)
		g.Get(source)
		before := stored[harness.DeliveryOf(source).Name]
		if before.ChangedAt == nil || before.MayBeOlder || len(before.Earlier) == 0 {
			g.T.Fatalf("the stored Delivery of %s does not show a rotation: %+v", name, before)
		}
		if diff := cmp.Diff(before, awaitWarnings(g, source), cmpopts.IgnoreFields(before, "ContentSeenAt")); diff != "" {
			g.T.Errorf("the lifetime of %s has moved (-stored +now):\n%s", name, diff)
		}

		rotatedAt := time.Now().Truncate(time.Second)
		g.Edit(source, func() { source.Data["token"] = []byte("third") })
		if after := awaitWarnings(g, source); after.ChangedAt.Time.Before(rotatedAt) || after.MayBeOlder {
			g.T.Errorf("%s was rotated at %v, but its Delivery says %+v", name, rotatedAt, after)
		}
	}
}
