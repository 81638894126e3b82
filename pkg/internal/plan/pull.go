package plan

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Account is what image-pull-secret-for needs of a ServiceAccount.
type Account struct {
	UID         types.UID
	Version     string
	PullSecrets []string
	// Added are the entries that Allotment put in PullSecrets.
	Added []string
	// Source says that the ServiceAccount is marked as a source, which is never written.
	Source bool
}

// ReadAccount keeps what planning needs of a ServiceAccount.
func (r *Rules) ReadAccount(obj *corev1.ServiceAccount) *Account {
	a := &Account{
		UID: obj.UID, Version: obj.ResourceVersion,
		Added: ListIn(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets), Source: r.MarkedAsSource(obj),
	}
	for _, secret := range obj.ImagePullSecrets {
		a.PullSecrets = append(a.PullSecrets, secret.Name)
	}
	return a
}

// PullStep changes the imagePullSecrets of one ServiceAccount.
type PullStep struct {
	Name string
	Have *Account
	// PullSecrets and Added are the new lists.
	PullSecrets, Added []string
	// Sources are those whose copies the ServiceAccount is still missing.
	Sources []Ref
}

// PullSteps returns the changes that a target's ServiceAccounts need. They follow from
// the copies that are there, so a held copy stays listed and a foreign Secret never is.
func (w *World) PullSteps(t Target) (steps []PullStep) {
	if t.Role == Ignored || !t.Open() {
		return nil
	}
	var pulled []Name
	for name, o := range t.Cluster.Objects[t.Name] {
		if name.Kind == kinds.Secrets && o.Annotations[v1alpha1.AnnotationPulledBy] != "" && o.IsCopy(t.Cluster.Hub) {
			pulled = append(pulled, name)
		}
	}
	for name, account := range t.Cluster.Accounts[t.Name] {
		if len(pulled)+len(account.Added) == 0 || (account.Source && w.Offered(Ref{kinds.ServiceAccounts, t.Name, name})) {
			continue
		}
		step := w.pullStep(t, name, account, pulled)
		if !slices.Equal(step.PullSecrets, account.PullSecrets) || !slices.Equal(step.Added, account.Added) {
			steps = append(steps, step)
		}
	}
	return steps
}

func (w *World) pullStep(t Target, name string, account *Account, pulled []Name) PullStep {
	step := PullStep{Name: name, Have: account}
	lists := func(annotations map[string]string) bool {
		accounts := ListIn(annotations, v1alpha1.AnnotationPulledBy)
		return slices.Contains(accounts, name) || slices.Contains(accounts, "*")
	}
	objects := t.Cluster.Objects[t.Name]
	for _, secret := range pulled {
		listed := slices.Contains(account.PullSecrets, secret.Name)
		if !lists(objects[secret].Annotations) || (listed && !slices.Contains(account.Added, secret.Name)) {
			continue
		}
		step.Added = append(step.Added, secret.Name)
		if !listed {
			step.Sources = append(step.Sources, objects[secret].Source(kinds.Secrets))
		}
	}
	// A copy that is on its way back stays listed: a pod made in the gap would lack it for good.
	for _, added := range account.Added {
		if secret := (Name{kinds.Secrets, added}); objects[secret] == nil {
			if _, known := w.Kinds[kinds.Secrets]; !known {
				step.Added = append(step.Added, added)
			} else if next := w.Decide(t, secret, nil); next.Action == Create && lists(next.Want.Annotations) {
				step.Added = append(step.Added, added)
			}
		}
	}
	slices.Sort(step.Added)
	step.PullSecrets = mergeLists(account.PullSecrets, account.Added, step.Added)
	return step
}
