package tenantstatus

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Slow is how long a Tenant's own writes may take before its status says Provisioning.
const Slow = 3 * time.Second

// Synced is the condition of a Tenant that is Ready.
var Synced = condition.Condition{Reason: v1alpha1.ReasonSynced, Message: "The namespace and its copies are in place"}

// folderSynced takes the place of Synced for a folder.
var folderSynced = condition.Condition{Reason: v1alpha1.ReasonSynced, Message: "The folder has its place in the tree"}

// IsReady says whether a Tenant's stored status says Ready, and is about its present spec.
func IsReady(t *v1alpha1.Tenant) bool {
	return t.Status.ObservedGeneration == t.Generation && condition.Ready(t.Status.Conditions).Reason == v1alpha1.ReasonSynced
}

// Readiness is the decision about a Tenant's Ready condition.
type Readiness struct {
	// Condition is not set for a deleted Tenant that has nothing to report.
	condition.Condition
	// Waiting says that nothing is wrong, but that writes or lists are outstanding. The reason is then Provisioning.
	Waiting bool
	// PendingWrites counts those writes.
	PendingWrites int
	// Completes says that the Tenant is not Ready yet, and that no problem and no write is left.
	Completes bool
}

// Decide returns a Tenant's readiness.
func Decide(f Facts) Readiness {
	problem, pending := f.outstanding()
	if stored := condition.Ready(f.Status.Conditions); f.mustKeep(stored, problem) {
		return Readiness{Condition: stored}
	}
	if problem.IsSet() || f.DeletionTimestamp != nil {
		return Readiness{Condition: problem}
	}
	wasReady := IsReady(f.Tenant.Tenant)
	r := Readiness{PendingWrites: pending, Completes: pending == 0 && !wasReady}
	allInPlace := pending == 0 && !f.WatchHealth.Loading
	// A Tenant that is Ready stays so while a rotation or a restart of the controller passes through.
	staysReady := wasReady && (f.NamespaceStep.Have != nil || f.Spec.Folder)
	switch {
	case f.Spec.Folder && (allInPlace || staysReady):
		r.Condition = folderSynced
		return r
	case f.Spec.Folder:
		r.Condition = condition.New(v1alpha1.ReasonProvisioning, "The controller is still reading what the folder depends on")
	case allInPlace, staysReady:
		r.Condition = Synced
		return r
	case f.Quota.Pending:
		r.Condition = condition.New(v1alpha1.ReasonProvisioning, "ResourceQuota %q of namespace %q is not in force yet", v1alpha1.QuotaName, f.NamespaceName).
			WithRemedy("if that lasts, see that kube-controller-manager runs, which counts quotas")
	default:
		r.Condition = condition.New(v1alpha1.ReasonProvisioning, "Namespace %q or its copies are still being written", f.NamespaceName)
	}
	r.Waiting = true
	return r
}

// mustKeep says that a stored problem stays while a list is under way, since only the list can show that it is over.
// known is what can be told without the list, and replaces the stored problem only if it has news.
func (f Facts) mustKeep(stored, known condition.Condition) bool {
	isAboutThisSpec := f.Status.ObservedGeneration == f.Generation && f.DeletionTimestamp == nil
	isProblem := stored.IsSet() && stored.Reason != v1alpha1.ReasonSynced
	return f.WatchHealth.Loading && isAboutThisSpec && isProblem && strings.Contains(stored.Message, known.Message)
}

// outstanding returns the most pressing problem, and how many writes are still to be made.
func (f Facts) outstanding() (problem condition.Condition, pending int) {
	if f.DeletionTimestamp != nil {
		isOnline := func(p condition.Condition) bool { return p.Reason != v1alpha1.ReasonMemberNotReady }
		return condition.Summarise(slices.DeleteFunc(slices.Clone(f.MemberProblems), isOnline)), 0
	}
	if problem := cmp.Or(f.NamespaceRefusal, f.NamespaceStep.Problem); problem.IsSet() {
		return problem, 0
	}
	if f.NamespaceStep.Action != decide.None {
		return f.WatchHealth.Problem, 1
	}
	if problem := cmp.Or(f.GardenProblem, f.WatchHealth.Problem); problem.IsSet() {
		return problem, 0
	}
	problems := slices.Concat(f.MemberProblems, f.Quota.Problems, f.CopyProblems)
	if f.RefusedQuotaKey.IsSet() {
		problems = append(problems, f.RefusedQuotaKey)
	}
	pending = f.PendingCopies
	if f.Quota.Pending {
		pending++
	}
	return condition.Summarise(problems), pending
}

// TooEarlyToSay says that a waiting Tenant's status should not be written yet. A new Tenant whose copies arrive in
// good time therefore costs one write of its status. backlog counts the writes that wait in the hub, for all tenants.
func TooEarlyToSay(f Facts, r Readiness, waited time.Duration, backlog int) bool {
	// The admission guard reads protection from the status, so a change to it cannot wait once the Tenant is in use.
	if f.Protected != f.Status.Protected && (f.Status.Namespace != "" || f.Spec.Folder) {
		return false
	}
	// A Tenant that waits for its turn among many is not slow, and a status for each would only lengthen the queue.
	return waited < Slow || backlog > r.PendingWrites
}
