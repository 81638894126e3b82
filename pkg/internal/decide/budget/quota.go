package budget

import (
	"iter"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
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
	// ChargedTo is the tenant and its ancestors. It keeps the namespace on their bill when its Tenant is gone.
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
	// rooms is set if Hard is an estimate; see Allocation.Estimate.
	rooms []room
}

// ReadQuota keeps what planning needs of a ResourceQuota. hubID is empty in the hub.
func ReadQuota(obj *corev1.ResourceQuota, hubID string) *Quota {
	q := &Quota{Limits: Limits{Hard: obj.Spec.Hard}, UID: obj.UID, Version: obj.ResourceVersion, Enforced: obj.Status.Hard, Used: obj.Status.Used}
	q.Foreign = obj.Labels[v1alpha1.LabelQuota] != "true" || obj.Labels[v1alpha1.LabelCopy] != "" || obj.Annotations[v1alpha1.AnnotationHub] != hubID
	if !q.Foreign {
		q.RaisingTo, q.Granted = parseAmounts(obj.Annotations[v1alpha1.AnnotationRaisingTo]), parseAmounts(obj.Annotations[v1alpha1.AnnotationGranted])
		q.ChargedTo = object.ListIn(obj.Annotations, v1alpha1.AnnotationChargedTo)
	}
	return q
}

// Apply puts the limits and our marks on an object.
func (l Limits) Apply(obj *corev1.ResourceQuota, hubID string) {
	obj.Spec.Hard, obj.Labels, obj.Annotations = l.Hard, map[string]string{v1alpha1.LabelQuota: "true"}, map[string]string{}
	for key, value := range map[string]string{
		v1alpha1.AnnotationRaisingTo: Format(l.RaisingTo), v1alpha1.AnnotationGranted: Format(l.Granted),
		v1alpha1.AnnotationChargedTo: strings.Join(l.ChargedTo, ","), v1alpha1.AnnotationHub: hubID,
	} {
		if value != "" {
			obj.Annotations[key] = value
		}
	}
}

// Ledger has the quotas of one cluster, by namespace.
type Ledger struct {
	// Quotas is changed through Set.
	Quotas map[string]*Quota
	// leaving has the last quota of each namespace that is, or may be, being deleted.
	// Kubernetes may delete the quota long before the volumes or the pods that it counted.
	leaving map[string]*Quota
	charged index.Sets[string, string]
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{Quotas: map[string]*Quota{}, leaving: map[string]*Quota{}, charged: index.Sets[string, string]{}}
}

// Charge returns what a namespace is charged by: its quota, or the last that it had if it is being deleted.
func (l *Ledger) Charge(namespace string) *Quota {
	if q := l.Quotas[namespace]; q != nil {
		return q
	}
	return l.leaving[namespace]
}

// IsLeaving says whether a namespace is charged for a quota that has gone.
func (l *Ledger) IsLeaving(namespace string) bool { return l.leaving[namespace] != nil }

// Leaving yields the namespaces that are charged for a quota that has gone.
func (l *Ledger) Leaving() iter.Seq2[string, *Quota] { return maps.All(l.leaving) }

// Set records a namespace's quota. With nil, the namespace is no longer charged.
func (l *Ledger) Set(namespace string, q *Quota) { l.set(l.Quotas, namespace, q) }

// SetLeaving records what a namespace that is being deleted, and has no quota any more, is still charged.
func (l *Ledger) SetLeaving(namespace string, q *Quota) { l.set(l.leaving, namespace, q) }

func (l *Ledger) set(into map[string]*Quota, namespace string, q *Quota) {
	if old := l.Charge(namespace); old != nil {
		for _, tenant := range old.ChargedTo {
			l.charged.Delete(tenant, namespace)
		}
	}
	delete(l.Quotas, namespace)
	delete(l.leaving, namespace)
	if q != nil {
		into[namespace] = q
		for _, tenant := range q.ChargedTo {
			l.charged.Insert(tenant, namespace)
		}
	}
}
