package budget

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Limits is all that Allotment writes on a ResourceQuota.
type Limits struct {
	// Hard is spec.hard. A key is absent until the namespace's first limit for it has been raised.
	Hard Amounts
	// RaisingTo announces the limits that will be raised; see Allocation.Steps.
	RaisingTo Amounts
	// Granted is how much of its own spec.quota the tenant has received. Without it, a share would seem to shrink
	// whenever room is on its way from one of its namespaces to another.
	Granted Amounts
	// ChargedTo names the tenant and its ancestors. It keeps the namespace on their budgets when its Tenant is gone.
	ChargedTo []string
}

// Quota is the ResourceQuota of the name v1alpha1.QuotaName in one namespace.
type Quota struct {
	Limits
	UID     types.UID
	Version string
	// Foreign says that somebody else has made it. It is charged, and never written.
	Foreign bool
	// Enforced is status.hard, which is what admission goes by. Used is status.used.
	Enforced, Used Amounts
	// estimatedFrom is set if Hard is an estimate. It names the budgets whose room the estimate is; see
	// Allocation.Estimate.
	estimatedFrom []budgetID
}

// ReadQuota keeps what planning needs of a ResourceQuota. hubID is empty in the hub.
func ReadQuota(obj *corev1.ResourceQuota, hubID string) *Quota {
	q := &Quota{Limits: Limits{Hard: obj.Spec.Hard}, UID: obj.UID, Version: obj.ResourceVersion, Enforced: obj.Status.Hard, Used: obj.Status.Used}
	ours := obj.Labels[v1alpha1.LabelQuota] == "true" && obj.Annotations[v1alpha1.AnnotationHub] == hubID
	isCopy := obj.Labels[v1alpha1.LabelCopy] != ""
	q.Foreign = !ours || isCopy
	if !q.Foreign {
		q.RaisingTo = parseAmounts(obj.Annotations[v1alpha1.AnnotationRaisingTo])
		q.Granted = parseAmounts(obj.Annotations[v1alpha1.AnnotationGranted])
		q.ChargedTo = object.ListIn(obj.Annotations, v1alpha1.AnnotationChargedTo)
	}
	return q
}

// Apply puts the limits and our marks on an object.
func (l Limits) Apply(obj *corev1.ResourceQuota, hubID string) {
	obj.Spec.Hard = l.Hard
	obj.Labels = map[string]string{v1alpha1.LabelQuota: "true"}
	obj.Annotations = map[string]string{}
	for key, value := range map[string]string{
		v1alpha1.AnnotationRaisingTo: Format(l.RaisingTo), v1alpha1.AnnotationGranted: Format(l.Granted),
		v1alpha1.AnnotationChargedTo: strings.Join(l.ChargedTo, ","), v1alpha1.AnnotationHub: hubID,
	} {
		if value != "" {
			obj.Annotations[key] = value
		}
	}
}

// Equal says whether writing one in place of the other would change nothing.
func (l Limits) Equal(other Limits) bool {
	return EqualAmounts(l.Hard, other.Hard) && EqualAmounts(l.RaisingTo, other.RaisingTo) && EqualAmounts(l.Granted, other.Granted) && slices.Equal(l.ChargedTo, other.ChargedTo)
}
