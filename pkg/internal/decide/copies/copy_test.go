package copies

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

// decideCert plans the name "cert" in the namespace of the tenant shop.
func decideCert(w *world.World, have kinds.Object) Step { return decideCertWith(AtRest(w), have) }

func decideCertWith(p Planner, have kinds.Object) Step {
	var seen *world.Object
	if have != nil {
		seen = world.ReadObject(sourcetest.Secrets, have)
	}
	return p.Decide(audience.TargetOf(p.World, p.World.Hub, "tenant-shop"), object.Name{Kind: kinds.Secrets, Name: "cert"}, seen)
}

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
	confirm := func(w *world.World) { w.Gone.Insert(ref) }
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

func TestWhatBecomesOfAnObjectInTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		change                 func(*corev1.Secret)
		skip, adopt, overwrite Why
	}{
		"equal":              {func(*corev1.Secret) {}, Foreign, Wanted, Wanted},
		"with other data":    {func(s *corev1.Secret) { s.Data["more"] = nil }, Foreign, ForeignDiffers, Wanted},
		"of another type":    {func(s *corev1.Secret) { s.Type = corev1.SecretTypeOpaque }, Foreign, ForeignDiffers, Wanted},
		"retained from it":   {func(s *corev1.Secret) { s.Annotations[v1alpha1.AnnotationRetainedFrom] = "garden/cert" }, Wanted, Wanted, Wanted},
		"retained elsewhere": {func(s *corev1.Secret) { s.Annotations[v1alpha1.AnnotationRetainedFrom] = "garden/other" }, Foreign, Wanted, Wanted},
		"a clone":            {func(s *corev1.Secret) { s.Annotations[v1alpha1.AnnotationID] = "tenant-acme/cert" }, Foreign, Wanted, Wanted},
		"a source":           {func(s *corev1.Secret) { s.Labels[v1alpha1.LabelRole] = "own" }, ForeignSource, ForeignSource, ForeignSource},
		"controlled": {
			func(s *corev1.Secret) { s.OwnerReferences = []metav1.OwnerReference{{Controller: new(true)}} },
			ForeignControlled, ForeignControlled, ForeignControlled,
		},
	} {
		for policy, want := range map[source.OnConflict]Why{source.Skip: c.skip, source.Adopt: c.adopt, source.Overwrite: c.overwrite} {
			w, theirs := worldtest.Sample(t), sourcetest.Secret()
			worldtest.AddSource(t, w, sourcetest.Secret("/on-conflict="+string(policy)))
			theirs.Namespace, theirs.Labels = "tenant-shop", map[string]string{}
			c.change(theirs)
			step := decideCert(w, theirs)
			if step.Why != want || step.Action.Writes() != (want == Wanted) || ProblemOf(w, step).IsSet() == (want == Wanted) {
				t.Errorf("%s under %s: %s because %d, want because %d", name, policy, step.Action, step.Why, want)
			}
		}
	}
}

// worldWithCopy returns sampleWorld with the source garden/cert, and the copy that the tenant shop gets of it.
func worldWithCopy(t *testing.T) (*world.World, *corev1.Secret) {
	t.Helper()
	w := worldtest.Sample(t)
	worldtest.AddSource(t, w, sourcetest.Secret())
	return w, decideCert(w, nil).Build(sourcetest.Secrets, time.Now()).(*corev1.Secret)
}

func rotated() *corev1.Secret {
	secret := sourcetest.Secret()
	secret.Data["ca.crt"] = []byte("next")
	return secret
}

func assertStep(t *testing.T, when string, step Step, action decide.Action, why Why) {
	t.Helper()
	if step.Action != action || step.Why != why {
		t.Errorf("%s: %s because %d, want %s because %d", when, step.Action, step.Why, action, why)
	}
}
