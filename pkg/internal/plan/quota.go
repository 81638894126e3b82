package plan

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Applicant is a source that asks for room under its namespace's limit.
type Applicant struct {
	Ref     Ref
	Created time.Time
	Size    int
}

// PastLimit returns those of a namespace's sources that do not fit, and what to tell them. They
// are the newest, so that a flood cannot stop what was being shared. It sorts its argument.
func (r *Rules) PastLimit(namespace string, sources []Applicant) (past sets.Set[Ref], refusal string) {
	count, bytes := maxTenantSources, maxTenantSourceSize
	refusal = fmt.Sprintf("the namespace is over its limit of %d sources or %d MiB; remove the role label from some", count, bytes>>20)
	if namespace == r.Garden {
		count, bytes = maxGardenSources, math.MaxInt
		refusal = fmt.Sprintf("the garden is over its limit of %d sources; remove the role label from some", count)
	}
	slices.SortFunc(sources, func(a, b Applicant) int { return cmp.Or(a.Created.Compare(b.Created), a.Ref.Compare(b.Ref)) })
	past = sets.Set[Ref]{}
	for _, source := range sources {
		if count == 0 || source.Size > bytes {
			past.Insert(source.Ref)
		} else {
			count, bytes = count-1, bytes-source.Size
		}
	}
	return past, refusal
}

// TakesSources says whether a namespace is the garden, or is marked as some tenant's.
func (w *World) TakesSources(namespace string) bool {
	ns := w.Hub.Namespaces[namespace]
	return namespace == w.Garden || (ns != nil && ns.Labels[v1alpha1.LabelTenant]+ns.Annotations[v1alpha1.AnnotationTenantUID] != "")
}
