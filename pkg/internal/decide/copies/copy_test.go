package copies

import (
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestWhatBecomesOfACopy(t *testing.T) {
	ref := object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "cert"}
	rotate := func(annotations ...string) func(*world.World) {
		return func(w *world.World) {
			secret := sourcetest.Secret(annotations...)
			secret.Data["ca.crt"] = []byte("next")
			worldtest.AddSource(t, w, secret)
		}
	}
	vanish := func(w *world.World) { w.Sources.DeleteSource(ref) }
	confirm := func(w *world.World) { w.GoneSources.Insert(ref) }
	refuse := func(w *world.World) { w.Tree.Tenants["acme"].Spec.Roles = []string{} }
	rival := func(w *world.World) {
		secret := sourcetest.Secret("/rename=cert")
		secret.Name = "a-rival"
		worldtest.AddSource(t, w, secret)
	}
	type changes = []func(*world.World)
	for name, c := range map[string]struct {
		shared  []string
		changes changes
		action  decide.Action
		why     Why
	}{
		"nothing changes":                 {nil, nil, decide.None, Wanted},
		"rotated":                         {nil, changes{rotate()}, decide.Update, Wanted},
		"a key that it lacks is rotated":  {[]string{"/keys=tls.crt"}, changes{rotate("/keys=tls.crt")}, decide.None, Wanted},
		"cut to another type":             {nil, changes{rotate("/keys=ca.crt")}, decide.Replace, Wanted},
		"narrowed":                        {nil, changes{rotate("/tenants=tier=free")}, decide.Delete, NotGranted},
		"renamed":                         {nil, changes{rotate("/rename=other")}, decide.Delete, NotGranted},
		"narrowed and retained at once":   {nil, changes{rotate("/tenants=tier=free", "/deletion-policy=Retain")}, decide.Release, NotGranted},
		"paused":                          {nil, changes{rotate("/paused=true", "/tenants=tier=free")}, decide.Hold, SourceHeld},
		"invalid":                         {nil, changes{rotate("/tenants=")}, decide.Hold, SourceHeld},
		"invalid, with a rival":           {nil, changes{rotate("/tenants="), rival}, decide.Hold, SourceHeld},
		"valid, with a rival":             {nil, changes{rival}, decide.Update, Wanted},
		"invalid, and the role refused":   {nil, changes{rotate("/tenants="), refuse}, decide.Delete, NotGranted},
		"paused, and the role refused":    {nil, changes{rotate("/paused=true"), refuse}, decide.Delete, NotGranted},
		"required, invalid and refused":   {[]string{"/required=true"}, changes{rotate("/keys="), refuse}, decide.Hold, SourceHeld},
		"retained, invalid and refused":   {[]string{"/deletion-policy=Retain"}, changes{rotate("/deletion-policy=?"), refuse}, decide.Release, NotGranted},
		"no longer required, and refused": {[]string{"/required=true"}, changes{rotate(), refuse}, decide.Delete, NotGranted},
		"vanishing":                       {nil, changes{vanish}, decide.Hold, SourceVanishing},
		"gone":                            {nil, changes{vanish, confirm}, decide.Delete, SourceGone},
		"retained and gone":               {[]string{"/deletion-policy=Retain"}, changes{vanish, confirm}, decide.Release, SourceGone},
		"gone from a garden made again":   {nil, changes{vanish, confirm, func(w *world.World) { w.Hub.Namespaces["garden"].UID = "new" }}, decide.Hold, SourceUnknown},
		"gone with the garden":            {nil, changes{vanish, confirm, func(w *world.World) { w.Hub.Namespaces["garden"].Terminating = true }}, decide.Hold, SourceUnknown},
	} {
		w := worldtest.Sample(t)
		worldtest.AddSource(t, w, sourcetest.Secret(c.shared...))
		copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
		for _, change := range c.changes {
			change(w)
		}
		if step := decideCert(w, copied); step.Action != c.action || step.Why != c.why {
			t.Errorf("%s: %s because %d, want %s because %d", name, step.Action, step.Why, c.action, c.why)
		}
	}
}

func TestTeamsHeldSourceKeepsItsNameExceptFromARequiredOne(t *testing.T) {
	for required, want := range map[string]decide.Action{"false": decide.Hold, "true": decide.Update} {
		w, teams := worldtest.Sample(t), sourcetest.Secret()
		teams.Namespace = "tenant-acme"
		worldtest.AddSource(t, w, teams)
		copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
		teams.Annotations[v1alpha1.AnnotationPaused] = "true"
		worldtest.AddSource(t, w, teams)
		worldtest.AddSource(t, w, sourcetest.Secret("/required="+required))
		if step := decideCert(w, copied); step.Action != want {
			t.Errorf("required is %s: %s, want %s", required, step.Action, want)
		}
	}
}

func TestPausedTenantLosesACopyWhoseRoleItRefusesThoughTheSourceHasAnotherNow(t *testing.T) {
	w := worldtest.Sample(t)
	worldtest.AddSource(t, w, sourcetest.Secret())
	copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
	next := rotated()
	next.Labels[v1alpha1.LabelRole] = "other"
	worldtest.AddSource(t, w, next)
	w.Tree.Tenants["shop"].Spec.Roles, w.Tree.Tenants["shop"].Annotations = []string{"other"}, map[string]string{v1alpha1.AnnotationPaused: "true"}
	assertStep(t, "the copy has the refused role", decideCert(w, copied), decide.Delete, NotGranted)
}

func TestCopyThatCannotBeRenderedStaysUnlessItIsRevoked(t *testing.T) {
	const lacking = "/substitute=root=label:absent"
	w, copied := worldWithCopy(t)
	worldtest.AddSource(t, w, sourcetest.Secret(lacking))
	assertStep(t, "it lacks a variable", decideCert(w, copied), decide.Hold, Unrenderable)
	worldtest.AddSource(t, w, sourcetest.Secret(lacking, "/keys=ca.crt"))
	assertStep(t, "it must lose a key", decideCert(w, copied), decide.Delete, NotGranted)

	rival := sourcetest.Secret(lacking, "/rename=cert")
	rival.Name = "a-rival"
	worldtest.AddSource(t, w, rival)
	worldtest.AddSource(t, w, sourcetest.Secret())
	assertStep(t, "it is shadowed", decideCert(w, copied), decide.Hold, Unrenderable)
	worldtest.AddSource(t, w, sourcetest.Secret("/tenants=tier=free"))
	assertStep(t, "its own source is narrowed", decideCert(w, copied), decide.Delete, NotGranted)
}
