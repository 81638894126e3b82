package rotation_test

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestRecordThatIsLostOrEditedShutsTheWaves(t *testing.T) {
	t.Parallel()
	g, db := harness.NewGarden(t), manualWaves("db")
	g.Create(db)
	createTenants(g, "dev", "staging", "prod")
	record := recordOf(db)
	for _, damage := range []struct {
		what string
		do   func()
	}{
		{"It is deleted.", func() { g.Delete(record) }},
		{"It is deleted while the controller is down.", func() { g.Kill(); g.Delete(record); g.Start() }},
		{"It is made to say that all waves are open.", func() {
			g.Edit(record, func() {
				record.Data["state.json"] = bytes.Replace(record.Data["state.json"], []byte(`"open":2`), []byte(`"open":3`), 1)
			})
		}},
		{"It loses its marks while the controller is down.", func() {
			g.Kill()
			g.Edit(record, func() { record.Labels, record.Annotations = nil, nil })
			g.Start()
		}},
	} {
		t.Log(damage.what)
		g.AwaitWave(db, 3, v1alpha1.ReasonDelivered)
		good := db.DeepCopy()
		g.Rotate(db)
		g.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
		g.Allotment("promote", "secret/db").OK()
		g.AwaitWave(db, 2, v1alpha1.ReasonAwaitingPromotion)
		damage.do()
		_, message := g.AwaitWave(db, 0, v1alpha1.ReasonHalted)
		harness.AssertSays(t, message, "garden/rotation.secrets.db, was lost or edited")
		assertKeepsValue(g, good, "prod")
		g.Allotment("promote", "secret/db", "--all", "--yes").OK()
	}
	g.AwaitCurrent(db, "prod")
}

func TestRecordThatCannotBeKeptShutsTheWaves(t *testing.T) {
	t.Parallel()
	g, db, large := harness.NewGarden(t), manualWaves("db"), manualWaves("large", "token=first", "bulk="+strings.Repeat("x", 800<<10))
	g.Create(db, large)
	createTenants(g, "dev", "prod")
	g.AwaitWave(db, 3, v1alpha1.ReasonDelivered)
	g.AwaitWave(large, 3, v1alpha1.ReasonDelivered)
	good, goodLarge := db.DeepCopy(), large.DeepCopy()

	g.Rotate(large)
	_, message := g.AwaitWave(large, 0, v1alpha1.ReasonHalted)
	harness.AssertSays(t, message, "too large to be kept")
	assertKeepsValue(g, goodLarge, "dev", "prod")

	t.Log("No copy gets a value before the record says so.")
	refusal := g.Proxy.Fail(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: harness.GardenNamespace}, http.StatusForbidden)
	g.Rotate(db)
	_, message = g.AwaitWave(db, 0, v1alpha1.ReasonHalted)
	harness.AssertSays(t, message, "cannot be written", "refused by the test")
	assertKeepsValue(g, good, "dev", "prod")
	refusal.Lift()
	g.Allowing(harness.LongestTimer).AwaitCurrent(db, "dev")
}

func TestRecordIsNoSourceAndGoesWithTheLastCopy(t *testing.T) {
	t.Parallel()
	g, db, plain := harness.NewGarden(t, "--prune-delay=1h"), manualWaves("db"), harness.Source("plain")
	g.Create(db, plain)
	createTenants(g, "dev", "prod")
	g.AwaitWave(db, 3, v1alpha1.ReasonDelivered)
	good, record := db.DeepCopy(), recordOf(db)
	g.Get(record)
	if record.Type != v1alpha1.SecretTypeRotation || g.Exists(recordOf(plain)) {
		t.Errorf("the record has the type %q, or a source without waves has one", record.Type)
	}
	g.Label(record, v1alpha1.LabelRole+"=db")
	g.Allotment("wait", "secret/"+record.Name).Fails("is never copied")
	g.Withdraw(record)

	t.Log("It outlives a source that is made again with another value.")
	g.Delete(db)
	db = manualWaves("db")
	g.Create(db)
	g.AwaitWave(db, 1, v1alpha1.ReasonAwaitingPromotion)
	createTenants(g, "newcomer")
	assertKeepsValue(g, good, "prod", "newcomer")

	t.Log("The command takes it away without the controller.")
	g.Stop()
	g.Allotment("prune", "secret/db", "--revoke", "--yes").OK()
	g.AwaitGone(record)

	g.Start("--prune-delay=0s")
	other := manualWaves("other")
	g.Create(other)
	g.AwaitWave(other, 3, v1alpha1.ReasonDelivered)
	g.Delete(other)
	g.AwaitGone(recordOf(other))
}

func TestWithoutStableContentAnObjectInAShutWaveKeepsWhatItHas(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--prune-delay=0s")
	first := harness.Annotated(harness.Source("db-1", "token=old", "admin=old"), v1alpha1.AnnotationRename+"=db")
	g.Create(first)
	createTenants(g, "dev", "prod")
	own := harness.Secret("tenant-prod", "mail", "token=own")
	g.Create(own)

	t.Log("A source takes over a foreign Secret, and another follows one that had its name.")
	mail := harness.Annotated(manualWaves("mail"), v1alpha1.AnnotationOnConflict+"=Overwrite")
	second := harness.Annotated(manualWaves("db-0", "token=new", "admin=new"), v1alpha1.AnnotationRename+"=db")
	g.Create(mail, second)
	g.AwaitWave(mail, 1, v1alpha1.ReasonAwaitingPromotion)
	g.AwaitWave(second, 1, v1alpha1.ReasonAwaitingPromotion)
	g.Delete(first)
	g.AwaitData("tenant-dev", "db", "token=new", "admin=new")
	g.AwaitQuiet()
	g.AssertUnchanged(own)
	g.AwaitData("tenant-prod", "db", "token=old", "admin=old")

	t.Log("A revocation does not wait, and brings no new value.")
	g.Annotate(second, v1alpha1.AnnotationKeys+"=token")
	g.AwaitData("tenant-prod", "db", "token=old")
	g.Allotment("promote", "secret/mail", "--all").OK()
	g.Allowing(harness.LongestTimer).AwaitCurrent(mail, "prod")
}
