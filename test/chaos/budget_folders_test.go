package chaos

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file covers the folders in the tree that has budgets: the room that one leaves unspent, and the random changes.

const (
	// folderWithBudget always has a budget of pods, and folderWithoutBudget never has.
	folderWithBudget    = "q3"
	folderWithoutBudget = "q2f"
)

var budgetedFolders = []string{folderWithBudget, folderWithoutBudget}

// unspent returns the part of the folder's budget that no limit below it takes. Only its status has a record of that.
// The status cannot claim too much or too little unnoticed, because the root's limits must leave just that much.
func (s *settledCheck) unspent(c clusterName) int64 {
	folder := s.now.tenants[folderWithBudget]
	if folder == nil || folder.Status.Quota == nil {
		return 0
	}
	var granted int64
	if c == hub {
		granted = podsIn(folder.Status.Quota.Granted)
	}
	for _, m := range folder.Status.Quota.Members {
		if m.Name == string(c) {
			granted = podsIn(m.Granted)
		}
	}
	return max(0, granted-s.limitsUnder(c, folderWithBudget))
}

// grantedUnder returns what a tenant's subtree has in one cluster: its limits, and what a folder in it leaves unspent.
func (s *settledCheck) grantedUnder(c clusterName, tenant string) int64 {
	if strings.HasPrefix(folderWithBudget, tenant) {
		return s.limitsUnder(c, tenant) + s.unspent(c)
	}
	return s.limitsUnder(c, tenant)
}

// disturbBudgetedFolder pauses or deletes a folder under the budget, or undoes that. A deletion loses the record of what
// the folder was granted, and the limits must stay within the budgets all the same.
func (r *run) disturbBudgetedFolder() {
	t := harness.Tenant(pick(r, budgetedFolders...))
	switch {
	case !r.read(t):
		r.createBudgeted(t.Name)
	case r.oneIn(3):
		r.remove(t)
	default:
		r.edit(t, func() string { return r.pauseOrResume(t) })
	}
}

// mendBudgetedFolders ends a round. The model knows where the limits end only in a tree that is whole and not paused.
func (r *run) mendBudgetedFolders() {
	r.reseed()
	for _, name := range budgetedFolders {
		r.AwaitTrue("the folder "+name+" to be there, and not paused", func() bool {
			t := harness.Tenant(name)
			if !r.read(t) {
				r.createBudgeted(name)
				return false
			}
			r.edit(t, func() string { return annotate(t, v1alpha1.AnnotationPaused+"-") })
			t = harness.Tenant(name)
			return r.read(t) && t.DeletionTimestamp == nil && !paused(t.ObjectMeta)
		})
	}
}
