package copies

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// PullSecretsStep changes the imagePullSecrets of one ServiceAccount.
type PullSecretsStep struct {
	Name string
	Have *world.Account
	// PullSecrets and Added are the new lists.
	PullSecrets, Added []string
	// Sources are those whose copies the ServiceAccount is still missing.
	Sources []object.Key
}

// Apply gives a ServiceAccount the step's lists.
func (s PullSecretsStep) Apply(obj *corev1.ServiceAccount) {
	world.SetPullSecrets(obj, s.PullSecrets, s.Added)
}

// PullSecretsSteps returns the changes that a target's ServiceAccounts need.
func (p Planner) PullSecretsSteps(t audience.Target) (steps []PullSecretsStep) {
	for name := range t.Cluster.Accounts[t.Name] {
		if step, needed := p.PlanAccount(t, name); needed {
			steps = append(steps, step)
		}
	}
	return steps
}

// PlanAccount plans one ServiceAccount. Its list follows from the copies that exist,
// so a held copy stays listed and a foreign Secret never is.
func (p Planner) PlanAccount(t audience.Target, name string) (step PullSecretsStep, needed bool) {
	account, pulled := t.Cluster.Accounts[t.Name][name], t.Cluster.PullSecrets[t.Name]
	writable := t.Type != audience.Ignored && t.Writable()
	if !writable || account == nil || len(pulled)+len(account.Added) == 0 {
		return step, false
	}
	if account.Source && p.World.CountsAsSource(object.Key{Kind: kinds.ServiceAccounts, Namespace: t.Name, Name: name}) {
		return step, false
	}
	step = p.listPullSecrets(t, name, account, pulled)
	return step, !slices.Equal(step.PullSecrets, account.PullSecrets) || !slices.Equal(step.Added, account.Added)
}

func (p Planner) listPullSecrets(t audience.Target, name string, account *world.Account, pulled sets.Set[string]) PullSecretsStep {
	step := PullSecretsStep{Name: name, Have: account}

	for secretName := range pulled {
		secret := world.SecretKey(t.Name, secretName)
		have := t.Cluster.Lookup(secret)
		listed := slices.Contains(account.PullSecrets, secret.Name)
		listedByOthers := listed && !slices.Contains(account.Added, secret.Name)
		if listedByOthers || !isPulledBy(have.Annotations, name) {
			continue
		}
		step.Added = append(step.Added, secret.Name)
		if !listed {
			step.Sources = append(step.Sources, have.Source(kinds.Secrets))
		}
	}
	// A missing copy that is about to be created again stays listed. A pod reads the list only when it is created,
	// so one made in between would never get the Secret.
	for _, added := range account.Added {
		if secret := world.SecretKey(t.Name, added); t.Cluster.Lookup(secret) == nil && p.mayComeBack(t, secret, name) {
			step.Added = append(step.Added, added)
		}
	}
	slices.Sort(step.Added)
	step.PullSecrets = mergeLists(account.PullSecrets, account.Added, step.Added)
	return step
}

// mayComeBack says whether a missing Secret may be about to be created as a pull secret of a ServiceAccount. It may
// if we cannot see Secrets at present.
func (p Planner) mayComeBack(t audience.Target, secret object.Key, account string) bool {
	if _, known := p.World.Kinds[kinds.Secrets]; !known || !p.Runtime.Observes(t.Cluster.ID, kinds.Secrets) {
		return true
	}
	next := p.Decide(t, secret.Local(), nil)
	willBeCreated := next.Action == decide.Create || next.Why == Unconfirmed || next.Why == Unobserved
	return willBeCreated && next.Want != nil && isPulledBy(next.Want.Annotations, account)
}

// isPulledBy says whether a copy with these annotations belongs in a ServiceAccount's imagePullSecrets.
func isPulledBy(annotations map[string]string, account string) bool {
	accounts := object.ListIn(annotations, v1alpha1.AnnotationPulledBy)
	return slices.Contains(accounts, account) || slices.Contains(accounts, "*")
}

// DropPullSecrets plans a ServiceAccount for Secrets that a command removes. Only entries that Allotment added are dropped.
func DropPullSecrets(a *world.Account, goes func(secret string) bool) (step PullSecretsStep, needed bool) {
	if !slices.ContainsFunc(a.Added, goes) {
		return PullSecretsStep{Have: a}, false
	}
	step = PullSecretsStep{Have: a, Added: slices.DeleteFunc(slices.Clone(a.Added), goes)}
	step.PullSecrets = slices.DeleteFunc(slices.Clone(a.PullSecrets), func(secret string) bool { return slices.Contains(a.Added, secret) && goes(secret) })
	return step, true
}
