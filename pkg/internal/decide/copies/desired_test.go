package copies

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestRevisionChangesExactlyWithWhatIsWritten(t *testing.T) {
	revision := func(change func(*world.World, *corev1.Secret)) Revision {
		w, secret := worldtest.Sample(t), sourcetest.Secret("/keys=ca.crt")
		change(w, secret)
		worldtest.AddSource(t, w, secret)
		return decideCert(w, nil).Want.Revision()
	}
	first := revision(func(*world.World, *corev1.Secret) {})
	for name, c := range map[string]struct {
		change func(*world.World, *corev1.Secret)
		same   bool
	}{
		"a new resourceVersion":  {func(_ *world.World, s *corev1.Secret) { s.ResourceVersion = "2" }, true},
		"a key that is left out": {func(_ *world.World, s *corev1.Secret) { s.Data["tls.key"] = nil }, true},
		"another audience":       {func(_ *world.World, s *corev1.Secret) { s.Annotations[v1alpha1.AnnotationTenants] = "tier" }, true},
		"a value":                {func(_ *world.World, s *corev1.Secret) { s.Data["ca.crt"] = nil }, false},
		"a label":                {func(_ *world.World, s *corev1.Secret) { s.Labels["a"] = "b" }, false},
		"a garden made again":    {func(w *world.World, _ *corev1.Secret) { w.Hub.Namespaces["garden"].UID = "new" }, false},
		"no longer wanted":       {func(_ *world.World, s *corev1.Secret) { s.Annotations[v1alpha1.AnnotationTenants] = "!tier" }, false},
	} {
		if (revision(c.change) == first) != c.same {
			t.Errorf("%s: want the same revision: %t", name, c.same)
		}
	}
}
