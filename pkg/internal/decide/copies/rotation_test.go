package copies

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestStampMovesWithTheContentAlone(t *testing.T) {
	w, now := worldtest.Sample(t), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	var copied kinds.Object
	write := func(secret *corev1.Secret, at time.Time, stamp, change string) {
		t.Helper()
		worldtest.AddSource(t, w, secret)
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
	assertStep(t, "a copy from an earlier release", decideCert(w, copied), decide.None, Wanted)
}

func TestEachKeyKeepsTheTimeOfItsOwnChange(t *testing.T) {
	w, start := worldtest.Sample(t), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	secret, hour := sourcetest.Secret(), 0
	var copied kinds.Object
	write := func(change func(map[string][]byte), want map[string]int) {
		t.Helper()
		secret = secret.DeepCopy()
		change(secret.Data)
		worldtest.AddSource(t, w, secret)
		copied, hour = decideCert(w, copied).Build(sourcetest.Secrets, start.Add(time.Duration(hour)*time.Hour)), hour+1
		for key, changed := range want {
			if got := world.ReadObject(sourcetest.Secrets, copied).For([]string{key}).ChangedAt.Time().Sub(start); got != time.Duration(changed)*time.Hour {
				t.Errorf("after write %d, %s counts as changed after %s, want %dh", hour, key, got, changed)
			}
		}
	}
	write(func(map[string][]byte) {}, map[string]int{"ca.crt": 0})
	write(func(data map[string][]byte) { data["ca.crt"] = []byte("next") }, map[string]int{"ca.crt": 1, "tls.key": 0, "absent": 0})
	if have := world.ReadObject(sourcetest.Secrets, copied); have.For([]string{"tls.key"}).Change != world.Created || have.For([]string{"tls.key", "ca.crt"}).Change != world.Updated {
		t.Errorf("a key that has only ever had one value is not told from one that has changed: %v", copied.GetAnnotations())
	}
	write(func(data map[string][]byte) { data["added"] = nil }, map[string]int{"ca.crt": 1, "tls.key": 0, "added": 2})
	write(func(data map[string][]byte) { delete(data, "ca.crt") }, map[string]int{"ca.crt": 3, "tls.key": 0, "added": 2})
	// More keys than the annotation has room for can only make the others look younger.
	write(func(data map[string][]byte) {
		for i := range 500 {
			data[fmt.Sprint("key", i)] = nil
		}
	}, map[string]int{"key499": 4, "tls.key": 4})
	write(func(data map[string][]byte) { data["key1"] = []byte("x") }, map[string]int{"key1": 5, "key2": 4})

	copied.GetAnnotations()[v1alpha1.AnnotationChangedAt] = world.StampOf(start.Add(9 * time.Hour)).String()
	if got := world.ReadObject(sourcetest.Secrets, copied).For([]string{"key2"}).ChangedAt.Time().Sub(start); got != 9*time.Hour {
		t.Errorf("the keys' own times are believed after somebody else has moved the stamp: %s", got)
	}
}

func TestStampFollowsWhatOthersWrite(t *testing.T) {
	w, stamped := worldtest.Sample(t), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	worldtest.AddSource(t, w, sourcetest.Secret())
	entry := func(manager string, hour int, fields string) metav1.ManagedFieldsEntry {
		return metav1.ManagedFieldsEntry{Manager: manager, Time: new(metav1.NewTime(stamped.Add(time.Duration(hour) * time.Hour))), FieldsV1: metav1.NewFieldsV1(fields)}
	}
	const key = `{"f:data": {"f:ca.crt": {}}}`
	for name, c := range map[string]struct {
		entries []metav1.ManagedFieldsEntry
		after   time.Duration
	}{
		"our own later write of a label": {[]metav1.ManagedFieldsEntry{entry("allotment", 2, key)}, 0},
		"somebody's label":               {[]metav1.ManagedFieldsEntry{entry("allotment", 0, key), entry("kubectl", 1, `{"f:metadata": {}}`)}, 0},
		"an apply of the same bytes":     {[]metav1.ManagedFieldsEntry{entry("allotment", 0, key), entry("flux", 1, key)}, 0},
		"a patch of a value":             {[]metav1.ManagedFieldsEntry{entry("allotment", 0, `{}`), entry("kubectl", 1, key)}, time.Hour + time.Second},
	} {
		copied := decideCert(w, nil).Build(sourcetest.Secrets, stamped)
		copied.SetManagedFields(c.entries)
		if got := world.ReadObject(sourcetest.Secrets, copied).ChangedAt.Time().Sub(stamped); got != c.after {
			t.Errorf("%s moves the stamp by %s", name, got)
		}
	}
	// A copy that the last release has updated has no entries, so only its earlier version shows an edit.
	copied := decideCert(w, nil).Build(sourcetest.Secrets, stamped).(*corev1.Secret)
	before := world.ReadObject(sourcetest.Secrets, copied)
	copied.Data = rotated().Data
	edited := world.ReadObject(sourcetest.Secrets, copied)
	if edited.Follows(before); !edited.Unstamped {
		t.Error("an edit under the same stamp goes unnoticed")
	}
}

// Its tenant is in the second of two waves.
func TestWhatATargetGetsInAShutWave(t *testing.T) {
	const waves, twoKeys = "/waves=tier=free", "/keys=ca.crt,tls.key"
	type gate int
	const (
		shut gate = iota
		open
		noStable
		notStoredYet
		unread
	)
	for name, c := range map[string]struct {
		annotations []string
		gate        gate
		// has is the value under ca.crt in the object that is there, if one is.
		has    string
		action decide.Action
		gets   string
	}{
		"its wave is open":                      {[]string{twoKeys}, open, "root", decide.Update, "ca.crt=next tls.key=private"},
		"its wave is shut":                      {[]string{twoKeys}, shut, "root", decide.None, ""},
		"it has no copy":                        {[]string{twoKeys}, shut, "", decide.Create, "ca.crt=root tls.key=private"},
		"it was given the trial by hand":        {[]string{twoKeys}, shut, "next", decide.Update, "ca.crt=root tls.key=private"},
		"it gains a key":                        {[]string{twoKeys + ",tls.crt"}, shut, "root", decide.None, ""},
		"it loses a key":                        {[]string{"/keys=ca.crt"}, shut, "root", decide.Update, "ca.crt=root"},
		"a key comes from another":              {[]string{"/keys=ca.crt,tls.key=tls.crt"}, shut, "root", decide.None, ""},
		"a key is renamed":                      {[]string{"/keys=ca=ca.crt,tls.key"}, shut, "root", decide.Update, "ca=root tls.key=private"},
		"a key gives way to a new one":          {[]string{"/keys=other=tls.crt,tls.key"}, shut, "root", decide.Update, "tls.key=private"},
		"its share gets a suffix":               {[]string{"/tenants.app=*", "/keys.app=ca.crt,tls.key=tls.crt"}, shut, "root", decide.None, ""},
		"it leaves the audience":                {[]string{twoKeys, "/tenants=tier=free"}, shut, "root", decide.Delete, ""},
		"no stable content":                     {[]string{twoKeys}, noStable, "root", decide.Hold, ""},
		"no stable content, and no copy":        {[]string{twoKeys}, noStable, "", decide.Create, "ca.crt=next tls.key=private"},
		"no stable content, and it loses a key": {[]string{"/keys=ca.crt"}, noStable, "root", decide.Update, "ca.crt=root"},
		"the trial is not stored yet":           {[]string{twoKeys}, notStoredYet, "earlier trial", decide.Hold, ""},
		"the same, and no copy":                 {[]string{twoKeys}, notStoredYet, "", decide.Create, "ca.crt=root tls.key=private"},
		"the records are unread, and no copy":   {[]string{twoKeys}, unread, "", decide.Hold, ""},
	} {
		w := worldtest.Sample(t)
		stable := worldtest.AddSource(t, w, sourcetest.Secret(waves, twoKeys))
		var copied kinds.Object
		if c.has != "" {
			copied = decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
			copied.(*corev1.Secret).Data = map[string][]byte{"ca.crt": []byte(c.has), "tls.key": []byte("private")}
		}
		next := sourcetest.Secret(append(c.annotations, waves)...)
		next.Data = rotated().Data
		live := NewLive(w)
		src := worldtest.AddSource(t, w, next)
		g := &Gate{Stable: stable.Fingerprint(), Content: new(stable.Content()), Trial: src.Fingerprint(), Order: src.Waves.Order(), Open: 1}
		if c.gate != unread {
			live.Gates.MarkRead()
		}
		switch c.gate {
		case open:
			g.Open = 2
		case noStable:
			g.Stable, g.Content = source.Fingerprint{}, nil
		case notStoredYet:
			g.Trial, g.Open = source.Fingerprint{Digest: "earlier"}, 2
		case unread:
			g = nil
		default:
		}
		live.Gates.Set(src.Key, g)
		step := decideCertWith(live.Planner(nil), copied)
		if step.KeepsValues {
			step = step.WithValuesOf(kinds.Content{Type: corev1.SecretTypeOpaque, Binary: copied.(*corev1.Secret).Data})
		}
		var gets []string
		if step.Action.Stores() {
			for _, key := range step.Want.Content.Keys() {
				gets = append(gets, key+"="+string(step.Want.Content.Binary[key]))
			}
		}
		if step.Action != c.action || strings.Join(gets, " ") != c.gets || (c.action == decide.None && UpToDate(w, step)) {
			t.Errorf("%s: got %s of %q, because %d", name, step.Action, gets, step.Why)
		}
	}
}

func TestLongListOfKeysIsNoRevocation(t *testing.T) {
	w, secret := worldtest.Sample(t), sourcetest.Secret("/waves=tier=free")
	for i := range 60 {
		secret.Data[fmt.Sprint("a-key-with-a-long-name-", i)] = nil
	}
	secret.Annotations[v1alpha1.AnnotationKeys] = strings.Join(slices.Collect(maps.Keys(secret.Data)), ",")
	worldtest.AddSource(t, w, secret)
	copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now())
	secret = secret.DeepCopy()
	secret.Data["ca.crt"] = []byte("next")
	worldtest.AddSource(t, w, secret)
	assertStep(t, "the last wave", decideCertWith(NewLive(w).Planner(nil), copied), decide.Hold, WaveClosed)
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
