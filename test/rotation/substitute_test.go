package rotation_test

import (
	"bytes"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestNewSeedGoesOutInWavesAndANewEpochRestartsOneTenant(t *testing.T) {
	s := newStory(t, withRestarts...)
	cluster, db := s.podCluster(), harness.Source("db", "seed="+harness.Value(), "token=PW", "admin=kept")
	db.Type = v1alpha1.SecretTypeSeeded
	s.Create(harness.Annotated(db, v1alpha1.AnnotationSubstitute+"=PW=generated:db", v1alpha1.AnnotationKeys+"=token", v1alpha1.AnnotationWaves+"=env=canary", v1alpha1.AnnotationSoak+"=manual"))
	createTenants(s.Garden, "canary", "prod")
	canary, prod := harness.Restarting(standin.Deployment("tenant-canary", "api", "db")), harness.Restarting(standin.Deployment("tenant-prod", "api", "db"))
	copyIn := func(tenant string) *corev1.Secret {
		copied := harness.CopyOf(db, tenant)
		s.Get(copied)
		return copied
	}
	s.Create(canary, prod)
	cluster.awaitRunning(copyIn("canary"), canary)
	cluster.awaitRunning(copyIn("prod"), prod)

	first := copyIn("prod")
	s.Annotate(harness.Tenant("prod"), v1alpha1.AnnotationEpoch+"=2")
	s.AwaitTrue("a new password", func() bool { return !bytes.Equal(copyIn("prod").Data["token"], first.Data["token"]) })
	cluster.awaitRunning(copyIn("prod"), prod)
	cluster.assertRestarts(0, canary)

	second := copyIn("prod")
	s.Edit(db, func() { db.Data["seed"] = []byte(harness.Value()) })
	s.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	cluster.awaitRunning(copyIn("canary"), canary)
	assertKeepsValue(s.Garden, second, "prod")
	cluster.letAMinutePass(prod)
	s.Allotment("promote", "secret/db").OK()
	s.Allotment("wait", "secret/db", "--unused").OK()
	cluster.awaitRunning(copyIn("prod"), prod)
	cluster.assertRestarts(1, canary)
	cluster.assertRestarts(2, prod)
}

func TestMemberAndImmutableCopiesGetTheSameValuesAsTheHub(t *testing.T) {
	t.Parallel()
	eu, g := harness.NewCluster(t), harness.NewGarden(t)
	g.AddMember("eu", eu.AdmitHub(g.Allotment("member-rbac").OK()))
	db := harness.Annotated(harness.Source("db", "seed="+harness.Value(), "token=PW"), v1alpha1.AnnotationSubstitute+"=PW=generated:db")
	db.Type, db.Immutable = v1alpha1.SecretTypeSeeded, new(true)
	shop := harness.TenantWith("shop", v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}})
	g.Create(db, shop)
	copied := harness.CopyOf(db, "shop")
	g.AwaitPresent(copied)
	eu.AwaitCurrent(copied, "shop")

	before := copied.DeepCopy()
	g.Annotate(shop, v1alpha1.AnnotationEpoch+"=2")
	g.AwaitObject(copied, "to be replaced", func() bool {
		return copied.UID != before.UID && !bytes.Equal(copied.Data["token"], before.Data["token"])
	})
	eu.AwaitCurrent(copied, "shop")
}
