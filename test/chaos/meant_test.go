package chaos

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// confirmAbsences says on an object that all it lacks is left out on purpose. The model then needs no memory of what
// an object once had. test/e2e has the slips.
func confirmAbsences(object client.Object) {
	absent := map[string]bool{}
	switch o := object.(type) {
	case *v1alpha1.Tenant:
		s := o.Spec
		absent = map[string]bool{
			"deletionPolicy": s.DeletionPolicy == "", "maxSubtenantTTL": s.MaxSubtenantTTL == nil, "memberSelector": s.MemberSelector == nil,
			"membersOnly": s.MembersOnly == nil, "namespaceMetadata": len(s.NamespaceMetadata.Labels) == 0, "parent": s.Parent == "",
			"quota": len(s.Quota) == 0, "roles": s.Roles == nil,
		}
	case *v1alpha1.Subtenant:
		absent["roles"] = o.Spec.Roles == nil
	case *corev1.Secret, *corev1.ConfigMap, *unstructured.Unstructured:
		annotations := o.GetAnnotations()
		if _, said := annotations[v1alpha1.AnnotationUnset]; annotations[v1alpha1.AnnotationID] != "" || (!said && o.GetLabels()[v1alpha1.LabelRole] == "") {
			return
		}
		for name := range strings.FieldsSeq("tenants namespaces namespace-selector keys rename substitute required deletion-policy " +
			"image-pull-secret-for protected waves soak tenants.ca keys.ca rename.ca") {
			absent[name] = annotations[v1alpha1.Prefix+name] == ""
		}
	default:
		return
	}
	maps.DeleteFunc(absent, func(_ string, is bool) bool { return !is })
	harness.Annotated(object, v1alpha1.AnnotationUnset+"="+strings.Join(slices.Sorted(maps.Keys(absent)), ","))
}

// newEpoch is one that no Tenant has had, so that its generated values are not held as reused.
func (r *run) newEpoch() string { return v1alpha1.AnnotationEpoch + "=" + strconv.Itoa(r.stamp+1) }
