package copies

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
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
		w.GoneSources.Insert(key)
		key.Kind = c.sourceKind
		if key.Kind != "" {
			w.Kinds[key.Kind] = kinds.Kind{ID: key.Kind, Shared: true}
			w.Sources.SetSource(&source.Source{Key: key})
		}
		copied.Annotations[v1alpha1.AnnotationKind] = c.kind
		if c.kind == "" {
			delete(copied.Annotations, v1alpha1.AnnotationKind)
		}
		copied.ManagedFields = c.managers
		if c.ownerKind != "" {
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
