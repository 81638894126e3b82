package estate

import (
	"bytes"
	"maps"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// BuildRotation adds a source with generated values, and leaves its rotation waiting between two waves.
func BuildRotation(g *harness.Garden) {
	g.T.Helper()
	login := harness.Annotated(harness.Source("login", "seed=0123456789abcdef0123456789abcdef", "password=PW", "host=first"),
		v1alpha1.AnnotationTenants+"=stage", v1alpha1.AnnotationSubstitute+"=PW=generated:db", v1alpha1.AnnotationWaves+"=stage=early", v1alpha1.AnnotationSoak+"=manual")
	login.Type = v1alpha1.SecretTypeSeeded
	spec := v1alpha1.TenantSpec{Roles: v1alpha1.Roles{"login"}}
	g.Create(login, harness.Labelled(harness.TenantWith("trial", spec), "stage=early"), harness.Labelled(harness.TenantWith("shop", spec), "stage=late"))
	g.AwaitReady("trial", "shop")
	g.AwaitQuiet() // The first content is stored as stable only after every recipient has it.
	g.Edit(login, func() { login.Data["host"] = []byte("second") })
	g.AwaitWave(login, 1, v1alpha1.ReasonAwaitingPromotion)
	g.AwaitQuiet()
}

// AssertStableContentIsKept deletes a copy in the wave that is not open yet, and checks that it is made again from the rotation's
// record.
func AssertStableContentIsKept(g *harness.Garden) {
	g.T.Helper()
	copied := harness.Secret("tenant-shop", "login")
	g.Get(copied)
	before := copied.DeepCopy()
	g.Delete(before)
	g.AwaitObject(copied, "to be made again with the stable content", func() bool { return copied.UID != before.UID && maps.EqualFunc(copied.Data, before.Data, bytes.Equal) })
}

// AssertRotationGoesOn checks that the last wave is still waiting, and that promoting it leaves the generated password as it was.
func AssertRotationGoesOn(g *harness.Garden) {
	g.T.Helper()
	const password = "password=mJjDmcAGIEFxr1OLseKogIwp0wI9NymT"
	g.AwaitDelivery(harness.GardenNamespace, "secret.login", v1alpha1.ReasonAwaitingPromotion)
	g.AwaitData("tenant-shop", "login", password, "host=first")
	g.Allotment("promote", "secret/login").OK()
	g.AwaitData("tenant-shop", "login", password, "host=second")
}
