package copies

import (
	"strings"
	"testing"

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
)

func TestObjectThatAnOperatorDerivesFromACopyIsLeftAlone(t *testing.T) {
	theirs, ours := metav1.ManagedFieldsEntry{Manager: "operator"}, metav1.ManagedFieldsEntry{Manager: object.FieldManager}
	for name, c := range map[string]struct {
		kind, ownerKind string
		managers        []metav1.ManagedFieldsEntry
		sourceKind      kinds.ID
		want            decide.Action
	}{
		"marked as its own kind":           {kind: "secrets", ownerKind: "Certificate", want: decide.Delete},
		"marked as another kind":           {kind: "configmaps", want: decide.None},
		"unmarked":                         {want: decide.Delete},
		"owned by its namesake":            {ownerKind: "Certificate", want: decide.None},
		"by others, from another kind":     {managers: []metav1.ManagedFieldsEntry{theirs}, sourceKind: kinds.ConfigMaps, want: decide.None},
		"by others, and without a source":  {managers: []metav1.ManagedFieldsEntry{theirs}, want: decide.Delete},
		"by us too, beside another source": {managers: []metav1.ManagedFieldsEntry{theirs, ours}, sourceKind: kinds.ConfigMaps, want: decide.Delete},
	} {
		w, copied := worldWithCopy(t)
		key := object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "cert"}
		w.Sources.DeleteSource(key)
		w.Gone.Insert(key)
		if key.Kind = c.sourceKind; key.Kind != "" {
			w.Kinds[key.Kind] = kinds.Kind{ID: key.Kind, Shared: true}
			w.Sources.SetSource(&source.Source{Key: key})
		}
		if copied.Annotations[v1alpha1.AnnotationKind] = c.kind; c.kind == "" {
			delete(copied.Annotations, v1alpha1.AnnotationKind)
		}
		if copied.ManagedFields = c.managers; c.ownerKind != "" {
			copied.OwnerReferences = []metav1.OwnerReference{{Kind: c.ownerKind, Name: "cert"}}
		}
		if got := decideCert(w, copied).Action; got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestCopyNamesItsKindButIsNotRewrittenToDoSo(t *testing.T) {
	w, copied := worldWithCopy(t)
	if got := copied.Annotations[v1alpha1.AnnotationKind]; got != "secrets" {
		t.Errorf("the kind annotation is %q", got)
	}
	delete(copied.Annotations, v1alpha1.AnnotationKind)
	assertStep(t, "without the annotation", decideCert(w, copied), decide.None, Wanted)
}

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
		if expected := Expects(w, w.Hub, key, o); o.Partial != c.partial || expected != c.expected {
			t.Errorf("%s: partial is %t and expected %t, with %d bytes", name, o.Partial, expected, o.Size())
		}
		if c.expected {
			assertStep(t, name, AtRest(w).Decide(audience.TargetOf(w, w.Hub, key.Namespace), key.Local(), o), decide.None, Wanted)
		}
	}
}
