package state

import (
	"maps"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// NamespacePlan is the plan for a namespace, or for some of its objects, at one moment.
type NamespacePlan struct {
	Name string
	Type audience.TargetType
	// Open says that the namespace is ready to have objects written into it. Hold, if set, says why its objects must be
	// left as they are all the same.
	Open bool
	Hold condition.Condition
	// Offline says that the namespace is in a member that is not connected. MemberProblem has the cause, if it is
	// known.
	Offline       bool
	MemberProblem condition.Condition
	// NeedsWrite says that a namespace in a member must itself be created or repaired. If the namespace is writable, only
	// PlanNamespace checks this.
	NeedsWrite bool
	// NewTenant says that an administrator has just made the namespace's Tenant.
	NewTenant bool
	// Abandoned says that the namespace has copies, but that the controller no longer manages it. Only PlanNamespace
	// sets it.
	Abandoned bool

	Copies   []CopyPlan
	Accounts []AccountPlan
}

// CopyPlan is the step for one name, and what the planner says about that step.
type CopyPlan struct {
	copies.Step
	Problem  condition.Condition
	UpToDate bool
	// Wave is the namespace's wave for the step's source, or 0.
	Wave int
	// LeftBehindBy is set if the object is an outdated copy that the controller no longer updates. It is the copy's
	// source.
	LeftBehindBy *source.Source
}

// AccountPlan is the step for the imagePullSecrets of one ServiceAccount.
type AccountPlan struct {
	Name   string
	Step   copies.PullSecretsStep
	Needed bool
	// Missing has the Secrets that Allotment has added to the list, and that do not exist as copies.
	Missing []string
}

// PlanNamespace plans every object that a namespace has or should have.
func (s *State) PlanNamespace(id cluster.ID, namespace string) NamespacePlan {
	v := s.viewOf(id)
	defer v.close()
	t := v.target(namespace)
	plan := v.newPlan(t)
	if plan.Open {
		plan.NeedsWrite = v.needsWrite(t)
	}
	for step := range v.Steps(t) {
		plan.Copies = append(plan.Copies, v.planCopy(t, step))
	}
	// An ignored namespace has no steps, but its copies are counted for as long as they are there.
	if t.Type == audience.Ignored && t.Namespace != nil {
		for name, have := range v.contents.LabelledIn(namespace) {
			plan.Abandoned = true
			plan.Copies = append(plan.Copies, v.planCopy(t, v.Decide(t, name, have)))
		}
	}
	plan.Accounts = v.planAccounts(t)
	return plan
}

// PlanCopies plans some names in a namespace. If one of them is a pull secret, it also plans the ServiceAccounts.
func (s *State) PlanCopies(id cluster.ID, namespace string, names []object.Name) NamespacePlan {
	v := s.viewOf(id)
	defer v.close()
	t := v.target(namespace)
	plan := v.newPlan(t)
	hasPullSecret := false
	plan.Copies = make([]CopyPlan, len(names))
	for i, name := range names {
		key := name.In(namespace)
		plan.Copies[i] = v.planCopy(t, v.Decide(t, name, v.contents.Lookup(key)))
		hasPullSecret = hasPullSecret || v.contents.IsPullSecret(key)
	}
	if hasPullSecret {
		plan.Accounts = v.planAccounts(t)
	}
	return plan
}

// PlanAccount plans the imagePullSecrets of one ServiceAccount.
func (s *State) PlanAccount(id cluster.ID, namespace, name string) NamespacePlan {
	v := s.viewOf(id)
	defer v.close()
	t := v.target(namespace)
	plan := v.newPlan(t)
	plan.Accounts = []AccountPlan{v.planAccount(t, name)}
	return plan
}

func (v view) newPlan(t audience.Target) NamespacePlan {
	plan := NamespacePlan{Name: t.Name, Type: t.Type, Open: t.Writable(), Hold: t.Hold, Offline: v.contents.Offline}
	if plan.Offline {
		plan.MemberProblem = v.World.MemberProblem(v.contents.ID)
	}
	if !plan.Open {
		plan.NeedsWrite = v.needsWrite(t)
	}
	if len(t.Chain) > 0 {
		plan.NewTenant = t.Chain[0].Status.Namespace == "" && !tenancy.SelfMade(t.Chain[0].Name)
	}
	return plan
}

func (v view) needsWrite(t audience.Target) bool {
	return provision.MemberNamespace(v.World, t).Action != decide.None
}

// planCopy completes the plan for a step. If the step is waiting for the barrier, planCopy also asks the barrier to
// act. The result arrives later, as a change to the source.
func (v view) planCopy(t audience.Target, step copies.Step) CopyPlan {
	switch step.Why {
	case copies.SourceVanishing:
		v.state.barrier.ConfirmGone(step.Source)
	case copies.Unconfirmed:
		v.state.barrier.Confirm(step.Source, t.Recipient())
	default:
	}
	return CopyPlan{
		Step: step, Problem: copies.ProblemOf(v.World, step), UpToDate: copies.UpToDate(v.World, step),
		Wave:         audience.WaveOf(t, v.World.Sources.ByKey[step.Source]),
		LeftBehindBy: copies.LeftBehindBy(v.World, t, step.Key.Local(), step.Have),
	}
}

func (v view) planAccounts(t audience.Target) (plans []AccountPlan) {
	for name := range v.contents.Accounts[t.Name] {
		plans = append(plans, v.planAccount(t, name))
	}
	return plans
}

func (v view) planAccount(t audience.Target, name string) AccountPlan {
	plan := AccountPlan{Name: name}
	plan.Step, plan.Needed = v.PlanAccount(t, name)
	if plan.Step.Have == nil {
		return plan
	}
	for _, secret := range plan.Step.Have.Added {
		if v.contents.Lookup(world.SecretKey(t.Name, secret)) == nil {
			plan.Missing = append(plan.Missing, secret)
		}
	}
	return plan
}

// Scope returns what a full diff of a cluster covers: the namespaces that exist there or that a Tenant asks for, and
// all sources.
func (s *State) Scope(id cluster.ID) (namespaces sets.Set[string], sources map[object.Key]*source.Source) {
	v := s.viewOf(id)
	defer v.close()
	return audience.Targets(v.World, v.contents), maps.Clone(v.World.Sources.ByKey)
}

// Reach returns a source, and the namespaces of a cluster that may be entitled to it. Both are nil if it has gone.
func (s *State) Reach(id cluster.ID, key object.Key) (*source.Source, sets.Set[string]) {
	s.guard.RLock()
	defer s.guard.RUnlock()
	src := s.world.Sources.ByKey[key]
	if src == nil {
		return nil, nil
	}
	return src, audience.ReachIn(s.world, id, src)
}
