package copies

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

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
