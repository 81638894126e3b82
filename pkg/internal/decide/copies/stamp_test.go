package copies

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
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
		copied = decideCert(w, copied).Build(sourcetest.Secrets, start.Add(time.Duration(hour)*time.Hour))
		hour++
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
	// A copy that the release 5ab94ce has updated has no entries in managedFields, so only its earlier version shows an
	// edit.
	copied := decideCert(w, nil).Build(sourcetest.Secrets, stamped).(*corev1.Secret)
	before := world.ReadObject(sourcetest.Secrets, copied)
	copied.Data = rotated().Data
	edited := world.ReadObject(sourcetest.Secrets, copied)
	edited.NoticeEditSince(before)
	if !edited.Unstamped {
		t.Error("an edit under the same stamp goes unnoticed")
	}
}
