package copies

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func TestCacheKeepsLittleOfWhatOthersAttach(t *testing.T) {
	large := strings.Repeat("x", 64<<10)
	for name, c := range map[string]struct {
		change            func(*corev1.Secret)
		partial, expected bool
	}{
		"a small label":      {func(s *corev1.Secret) { s.Labels["a"] = "b" }, false, true},
		"a large annotation": {func(s *corev1.Secret) { s.Annotations["a"] = large }, true, true},
		"many finalizers":    {func(s *corev1.Secret) { s.Finalizers = make([]string, 1000) }, true, true},
		"a large annotation that is recorded as ours": {func(s *corev1.Secret) {
			s.Annotations["a"], s.Annotations[v1alpha1.AnnotationSetAnnotations] = large, "a"
		}, false, false},
		"a clone":             {func(s *corev1.Secret) { s.Annotations[v1alpha1.AnnotationID] = "a/b" }, false, false},
		"a copy nobody wants": {func(s *corev1.Secret) { s.Name, s.Annotations[v1alpha1.AnnotationID] = "b", "tenant-shop/b" }, false, false},
	} {
		w, copied := worldWithCopy(t)
		c.change(copied)
		key, o := object.KeyOf(kinds.Secrets, copied), world.ReadObject(sourcetest.Secrets, copied).Trimmed(w.Rules.RoleLabel)
		if expected := IsExpected(w, w.Hub, key, o); o.Partial != c.partial || expected != c.expected {
			t.Errorf("%s: partial is %t and expected %t, with %d bytes", name, o.Partial, expected, o.Size())
		}
		if c.expected {
			assertStep(t, name, AtRest(w).Decide(audience.TargetOf(w, w.Hub, key.Namespace), key.Local(), o), decide.None, Wanted)
		}
	}
}
