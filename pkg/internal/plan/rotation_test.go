package plan

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/source/sourcetest"
)

func TestStampMovesWithTheContentAlone(t *testing.T) {
	w, now := sampleWorld(t), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	var copied kinds.Object
	write := func(secret *corev1.Secret, at time.Time, stamp, change string) {
		t.Helper()
		addSource(t, w, secret)
		copied = decideCert(w, copied).Build(sourcetest.Secrets, at)
		if got := copied.GetAnnotations(); got[v1alpha1.AnnotationChangedAt] != stamp || got[v1alpha1.AnnotationChange] != change {
			t.Errorf("got %v, want the stamp %s and the change %q", got, stamp, change)
		}
	}
	write(sourcetest.Secret(), now, "2026-01-01T00:00:00.000Z", "")
	write(sourcetest.Secret("note=new"), now.Add(time.Hour), "2026-01-01T00:00:00.000Z", "")
	frozen := rotated()
	frozen.Immutable = new(true)
	write(frozen, now.Add(-time.Second), "2026-01-01T00:00:00.001Z", "updated")
	write(sourcetest.Secret(), now.Add(time.Hour), "2026-01-01T01:00:00.000Z", "replaced")
	write(rotated(), now.Add(time.Minute), "2026-01-01T00:01:00.000Z", "replaced")

	delete(copied.GetAnnotations(), v1alpha1.AnnotationChangedAt)
	assertStep(t, "a copy from an earlier release", decideCert(w, copied), None, Wanted)
}

func TestOnlyANewValueForAnExistingCopyWaitsForItsWave(t *testing.T) {
	const waves, twoKeys = "/waves=tier=free", "/keys=ca.crt,tls.key"
	for name, c := range map[string]struct {
		annotations []string
		open        int
		missing     bool
		action      Action
	}{
		"its wave is shut":       {[]string{waves, twoKeys}, 1, false, Hold},
		"its wave is open":       {[]string{waves, twoKeys}, 2, false, Update},
		"it is in the first":     {[]string{"/waves=tier=gold", twoKeys}, 1, false, Update},
		"it has no copy":         {[]string{waves, twoKeys}, 1, true, Create},
		"it gains a key":         {[]string{waves, twoKeys + ",tls.crt"}, 1, false, Hold},
		"it loses a key":         {[]string{waves, "/keys=ca.crt"}, 1, false, Update},
		"it leaves the audience": {[]string{waves, twoKeys, "/tenants=tier=free"}, 1, false, Delete},
	} {
		w := sampleWorld(t)
		old := addSource(t, w, sourcetest.Secret(waves, twoKeys))
		copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
		if c.missing {
			copied = nil
		}
		next := sourcetest.Secret(c.annotations...)
		next.Data = rotated().Data
		src := addSource(t, w, next)
		w.OpenWaves = map[object.Key]OpenWaves{src.Key: {src.Waves.Revision, c.open}}
		if c.open == 1 {
			w.OpenWaves[src.Key] = OpenWaves{old.Waves.Revision, 2} // What was open for the last value does not count.
		}
		if step := decideCert(w, copied); step.Action != c.action {
			t.Errorf("%s: got %s because %d", name, step.Action, step.Why)
		}
	}
}

func TestPausedTenantLosesACopyWhoseRoleItRefusesThoughTheSourceHasAnotherNow(t *testing.T) {
	w := sampleWorld(t)
	addSource(t, w, sourcetest.Secret())
	copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
	next := rotated()
	next.Labels[v1alpha1.LabelRole] = "other"
	addSource(t, w, next)
	w.Tenants["shop"].Spec.Roles, w.Tenants["shop"].Annotations = []string{"other"}, map[string]string{v1alpha1.AnnotationPaused: "true"}
	assertStep(t, "the copy has the refused role", decideCert(w, copied), Delete, NotGranted)
}

func TestTakingAValueFromAnotherKeyIsARotation(t *testing.T) {
	w := sampleWorld(t)
	old := addSource(t, w, sourcetest.Secret("/waves=tier=free", "/keys=cert=ca.crt"))
	copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
	w.OpenWaves = map[object.Key]OpenWaves{old.Key: {old.Waves.Revision, 2}}
	addSource(t, w, sourcetest.Secret("/waves=tier=free", "/keys=cert=tls.crt"))
	assertStep(t, "the last wave", decideCert(w, copied), Hold, WaveClosed)
}

func TestRevertGoesByTheOldestCopyOfEachShare(t *testing.T) {
	w, now := sampleWorld(t), time.Now()
	share := func(key string) *source.Source {
		secret := sourcetest.Secret("/waves=tier=free", "/tenants=*", "/tenants.ca=*", "/keys.ca=ca.crt", "/rename.ca=ca")
		secret.Data["tls.key"] = []byte(key)
		return addSource(t, w, secret)
	}
	deliver := func(namespace string, at time.Time) {
		for step := range w.Steps(w.Target(w.Hub, namespace)) {
			w.Hub.SetObject(step.Key, ReadObject(sourcetest.Secrets, step.Build(sourcetest.Secrets, at)))
		}
	}
	isRevert := func(src *source.Source) bool {
		last := LastWave{}
		w.ReadLastWave(w.Hub, src, last)
		return last.IsRevert()
	}
	share("good")
	deliver("tenant-shop", now)
	if isRevert(share("bad")) {
		t.Error("a share that the rotation leaves alone makes it a revert")
	}
	if deliver("tenant-acme", now.Add(time.Second)); isRevert(share("bad")) {
		t.Error("a copy that was made during the rotation makes it a revert")
	}
	if !isRevert(share("good")) {
		t.Error("the content of the last wave is no revert")
	}
}

func TestCopyThatCannotBeRenderedStaysUnlessItIsRevoked(t *testing.T) {
	const lacking = "/substitute=root=label:absent"
	w, copied := worldWithCopy(t)
	addSource(t, w, sourcetest.Secret(lacking))
	assertStep(t, "it lacks a variable", decideCert(w, copied), Hold, Unrenderable)
	addSource(t, w, sourcetest.Secret(lacking, "/keys=ca.crt"))
	assertStep(t, "it must lose a key", decideCert(w, copied), Delete, NotGranted)

	rival := sourcetest.Secret(lacking, "/rename=cert")
	rival.Name = "a-rival"
	addSource(t, w, rival)
	addSource(t, w, sourcetest.Secret())
	assertStep(t, "it is shadowed", decideCert(w, copied), Hold, Unrenderable)
	addSource(t, w, sourcetest.Secret("/tenants=tier=free"))
	assertStep(t, "its own source is narrowed", decideCert(w, copied), Delete, NotGranted)
}
