package tenancy

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// MayMatch returns all tenants that a selector matches, and possibly some more. It looks up the selector's
// narrowest term in an index, so its cost follows the result and not the number of Tenants.
func (tr *Tree) MayMatch(selector labels.Selector) []*Tenant {
	requirements, _ := selector.Requirements()
	var fewest []*Tenant
	narrowed := false
	for _, r := range requirements {
		if tenants, indexed := tr.lookUpTerm(r); indexed && (!narrowed || len(tenants) < len(fewest)) {
			fewest = tenants
			narrowed = true
		}
	}
	if !narrowed {
		return slices.Collect(maps.Values(tr.Tenants))
	}
	return fewest
}

// lookUpTerm returns the tenants that may match one term of a selector. indexed is false if the indexes cannot answer,
// as for a term that a tenant matches by lacking a label.
func (tr *Tree) lookUpTerm(r labels.Requirement) (tenants []*Tenant, indexed bool) {
	if ancestor, isDepth := strings.CutSuffix(r.Key(), v1alpha1.LabelDepthSuffix); isDepth && !r.Matches(labels.Set{}) {
		return tr.Subtree(ancestor), true
	}
	if !parse.AsksForValue(r) || r.Key() == v1alpha1.LabelSelfMade {
		return nil, false
	}
	roots := sets.Set[string]{}
	for _, value := range r.ValuesUnsorted() {
		if r.Key() == v1alpha1.LabelTenant {
			roots.Insert(value)
		} else {
			maps.Copy(roots, tr.byLabel[label{r.Key(), value}])
		}
	}
	// Labels are inherited, and a required source also reaches the self-made tenants of a team that it names.
	found := sets.Set[*Tenant]{}
	for root := range roots {
		found.Insert(tr.Subtree(root)...)
	}
	return found.UnsortedList(), true
}
