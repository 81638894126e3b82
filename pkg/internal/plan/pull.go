package plan

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
	"github.com/allotment-dev/allotment/pkg/internal/source"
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
func ReadAccount(rules *settings.Rules, obj *corev1.ServiceAccount) *Account {
	a := &Account{
		UID: obj.UID, Version: obj.ResourceVersion, Added: object.ListIn(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets),
		// Whether the kind is shared, and from where, is for InForce to say.
		Source: source.Classify(rules, kinds.Kind{Shared: true, FromTenants: true}, obj) == source.Marked,
	}
	for _, secret := range obj.ImagePullSecrets {
		a.PullSecrets = append(a.PullSecrets, secret.Name)
	}
	return a
}

// Size is about how many bytes the account's lists take in memory.
func (a *Account) Size() int {
	// Each entry that we added is in an index too.
	return kinds.Shared{PullSecrets: a.PullSecrets}.Size() + 4*kinds.Shared{PullSecrets: a.Added}.Size()
}

// Object returns the ServiceAccount as far as it is known, to be the base of a patch.
func (a *Account) Object(namespace, name string) *corev1.ServiceAccount {
	obj := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, Name: name, UID: a.UID, ResourceVersion: a.Version, Annotations: map[string]string{},
	}}
	PullStep{PullSecrets: a.PullSecrets, Added: a.Added}.Apply(obj)
	return obj
}

// PullStep changes the imagePullSecrets of one ServiceAccount.
type PullStep struct {
	Name string
	Have *Account
	// PullSecrets and Added are the new lists.
	PullSecrets, Added []string
	// Sources are those whose copies the ServiceAccount is still missing.
	Sources []object.Key
}

// Apply gives a ServiceAccount the step's lists.
func (s PullStep) Apply(obj *corev1.ServiceAccount) {
	delete(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets)
	object.SetList(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets, s.Added)
	obj.ImagePullSecrets = nil
	for _, name := range s.PullSecrets {
		obj.ImagePullSecrets = append(obj.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
}

// PullSteps returns the changes that a target's ServiceAccounts need.
func (w *World) PullSteps(t Target) (steps []PullStep) {
	for name := range t.Cluster.Accounts[t.Name] {
		if step, needed := w.PullStep(t, name); needed {
			steps = append(steps, step)
		}
	}
	return steps
}

// PullStep plans one ServiceAccount. Its list follows from the copies that exist,
// so a held copy stays listed and a foreign Secret never is.
func (w *World) PullStep(t Target, name string) (step PullStep, needed bool) {
	account, pulled := t.Cluster.Accounts[t.Name][name], t.Cluster.pullSecrets[t.Name]
	if t.Type == Ignored || !t.Open() || account == nil || len(pulled)+len(account.Added) == 0 {
		return step, false
	}
	if account.Source && w.InForce(object.Key{Kind: kinds.ServiceAccounts, Namespace: t.Name, Name: name}) {
		return step, false
	}
	step = w.listPullSecrets(t, name, account, pulled)
	return step, !slices.Equal(step.PullSecrets, account.PullSecrets) || !slices.Equal(step.Added, account.Added)
}

func (w *World) listPullSecrets(t Target, name string, account *Account, pulled sets.Set[string]) PullStep {
	step := PullStep{Name: name, Have: account}
	lists := func(annotations map[string]string) bool {
		accounts := object.ListIn(annotations, v1alpha1.AnnotationPulledBy)
		return slices.Contains(accounts, name) || slices.Contains(accounts, "*")
	}
	for secretName := range pulled {
		secret := secretKey(t.Name, secretName)
		have := t.Cluster.Have(secret)
		listed := slices.Contains(account.PullSecrets, secret.Name)
		if !lists(have.Annotations) || (listed && !slices.Contains(account.Added, secret.Name)) {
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
		if secret := secretKey(t.Name, added); t.Cluster.Have(secret) == nil {
			_, unobserved := w.Unobserved[Watched{t.Cluster.ID, kinds.Secrets}]
			if _, known := w.Kinds[kinds.Secrets]; !known || unobserved {
				step.Added = append(step.Added, added)
			} else if next := w.Decide(t, secret.Local(), nil); (next.Action == Create || next.Why == Unconfirmed || next.Why == Unobserved) && next.Want != nil && lists(next.Want.Annotations) {
				step.Added = append(step.Added, added)
			}
		}
	}
	slices.Sort(step.Added)
	step.PullSecrets = mergeLists(account.PullSecrets, account.Added, step.Added)
	return step
}
