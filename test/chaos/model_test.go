package chaos

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The model says who gets what, as the manual does. It knows only the controller's default flags, and only the
// annotation values that the run itself writes. This file has its objects, model_tree_test.go its tenants, and
// model_shares_test.go its rules for sharing.

const garden = harness.GardenNamespace

// clusterName names the hub, or its one member.
type clusterName string

const (
	hub    clusterName = "hub"
	member clusterName = "member"
)

var clusterNames = []clusterName{hub, member}

// objectRef names an object in one of the clusters. Without a kind and a name, it names a namespace.
type objectRef struct {
	cluster               clusterName
	kind, namespace, name string
}

func namespaceIn(c clusterName, name string) objectRef { return objectRef{cluster: c, namespace: name} }

func (o objectRef) namespaceRef() objectRef { return namespaceIn(o.cluster, o.namespace) }

func (o objectRef) path() string   { return o.namespace + "/" + o.name }
func (o objectRef) String() string { return string(o.cluster) + " " + o.kind + " " + o.path() }

func (o objectRef) compare(other objectRef) int { return cmp.Compare(o.String(), other.String()) }

// sortedRefs returns a map's keys in a fixed order, so that a seed draws the same one each time.
func sortedRefs[V any](byRef map[objectRef]V) []objectRef {
	return slices.SortedFunc(maps.Keys(byRef), objectRef.compare)
}

// objectVersion is one version of a Secret, a ConfigMap or a Widget. A nil pointer means that the object does not
// exist.
type objectVersion struct {
	objectRef
	meta       metav1.ObjectMeta
	revision   int64
	sequence   int64
	data       map[string]string
	secretType corev1.SecretType
	immutable  bool
}

func (v *objectVersion) annotation(key string) string { return v.meta.Annotations[key] }
func (v *objectVersion) role() string                 { return v.meta.Labels[v1alpha1.LabelRole] }
func (v *objectVersion) required() bool               { return v.annotation(v1alpha1.AnnotationRequired) == "true" }
func (v *objectVersion) isCopy() bool {
	return v != nil && v.annotation(v1alpha1.AnnotationID) == v.path()
}

// isSource says whether an object has the role label and is not a copy. The caller must check that its namespace can
// share.
func (v *objectVersion) isSource() bool {
	return v != nil && v.role() != "" && v.annotation(v1alpha1.AnnotationID) == ""
}

// sourceRef returns the source that a copy names in its annotation.
func (v *objectVersion) sourceRef() objectRef {
	namespace, name, _ := strings.Cut(v.annotation(v1alpha1.AnnotationSource), "/")
	return objectRef{hub, v.kind, namespace, name}
}

func (v *objectVersion) invalid() bool { return v.annotation(misspeltAnnotation) != "" }
func (v *objectVersion) held() bool    { return v.invalid() || paused(v.meta) }

func paused(meta metav1.ObjectMeta) bool {
	return meta.Annotations[v1alpha1.AnnotationPaused] == "true"
}

// readyReason returns the reason of the Ready condition, or "" if there is none.
func readyReason(conditions []metav1.Condition) string {
	if ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady); ready != nil {
		return ready.Reason
	}
	return ""
}
