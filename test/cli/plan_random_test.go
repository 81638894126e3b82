package cli_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

var (
	seedFlag   = flag.Uint64("seed", 1, "Repeat the draws of this seed; 0 takes a new one")
	roundsFlag = flag.Int("rounds", 1, "How often to make each kind of change, in random order")
)

// Each plan is compared with what the real controller, garbage collector and Vault do after `kubectl apply --prune`.
func TestRandomChangesDoWhatThePlanSaid(t *testing.T) {
	t.Parallel()
	seed := cmp.Or(*seedFlag, rand.Uint64N(1e6)+1)
	t.Logf("The seed is %d.", seed)
	r := newRepository(t, rand.New(rand.NewPCG(seed, 0)))
	for range *roundsFlag {
		for _, i := range r.draw.Perm(len(edits)) {
			t.Log(edits[i].name)
			edits[i].make(r)
			r.planAndApply()
		}
	}
}

// planAndApply fails unless the plan named every write to a namespace, a Tenant or a copy, and no other.
func (r *repository) planAndApply() {
	r.T.Helper()
	before := r.contents()
	result := r.AllotmentWithInput(r.manifests(), "plan", "-f", "-", "--prune", "-l", "repo=platform", "-o", "json", "--fail-on=loss")
	if result.ExitCode > 1 {
		r.T.Fatal(result.Stderr)
	}
	said := decode[forecast](r.T, result.Stdout)
	r.apply()
	cameTrue := func() error {
		if wrong := said.mismatches(before, r.contents()); len(wrong) > 0 {
			return fmt.Errorf("%s\nThe plan was:\n%s", strings.Join(wrong, "\n"), result.Stdout)
		}
		return nil
	}
	r.Allowing(harness.GarbageCollection).Await("the plan to come true", cameTrue)
	r.AwaitQuiet()
	r.Must(cameTrue())
	if lost := sets.KeySet(before).Difference(sets.KeySet(r.contents())); lost.Len() > 0 && result.ExitCode == 0 {
		r.T.Fatalf("--fail-on=loss saw no loss, but these have gone: %v", sets.List(lost))
	}
}

// objectID names an object as the plan does. For a namespace the name is empty, and for a Tenant the namespace is.
type objectID string

func idOf(kind, namespace, name string) objectID {
	return objectID(kind + " " + namespace + "/" + name)
}

// contents returns the content of every object that the controller makes. A namespace that is being deleted counts as gone.
func (r *repository) contents() map[objectID]string {
	var (
		namespaces corev1.NamespaceList
		tenants    v1alpha1.TenantList
		secrets    corev1.SecretList
		bindings   rbacv1.RoleBindingList
	)
	r.List(&secrets, client.HasLabels{v1alpha1.LabelCopy})
	r.List(&bindings, client.HasLabels{v1alpha1.LabelCopy})
	r.List(&tenants, client.HasLabels{v1alpha1.LabelSelfMade})
	r.List(&namespaces)
	all := map[objectID]string{}
	for _, ns := range namespaces.Items {
		if ns.DeletionTimestamp == nil {
			all[idOf("Namespace", ns.Name, "")] = fmt.Sprint(ns.Annotations[v1alpha1.AnnotationTenantUID], len(ns.OwnerReferences))
		}
	}
	add := func(kind string, obj client.Object, content any) {
		if _, active := all[idOf("Namespace", obj.GetNamespace(), "")]; active {
			all[idOf(kind, obj.GetNamespace(), obj.GetName())] = fmt.Sprint(content)
		}
	}
	for _, secret := range secrets.Items {
		add("Secret", &secret, secret.Data)
	}
	for _, binding := range bindings.Items {
		add("RoleBinding", &binding, binding.Subjects)
	}
	for _, tenant := range tenants.Items {
		all[idOf("Tenant", "", tenant.Name)] = string(tenant.Spec.DeletionPolicy)
	}
	return all
}

// forecast is what `plan -o json` says will happen.
type forecast struct {
	Changes  []struct{ Action, Kind, Namespace, Name string }
	Problems []struct{ Reason, Namespace, Message string }
}

// mismatches describes each way in which the change from before to after differs from the forecast.
func (f forecast) mismatches(before, after map[objectID]string) (wrong []string) {
	want, written := sets.KeySet(before), sets.Set[objectID]{}
	// The plan lists removals first, but they happen last.
	for _, c := range slices.Backward(f.Changes) {
		key := idOf(c.Kind, c.Namespace, c.Name)
		written.Insert(key)
		switch {
		case c.Kind == "Subtenant":
		case c.Action == "delete" || c.Action == "release":
			maps.DeleteFunc(want, func(other objectID, _ sets.Empty) bool {
				goesWithNamespace := c.Kind == "Namespace" && strings.Contains(string(other), " "+c.Namespace+"/")
				return other == key || goesWithNamespace
			})
		default:
			want.Insert(key)
			old, had := before[key]
			unchanged := had && old == after[key]
			if c.Kind == "Secret" && unchanged {
				wrong = append(wrong, fmt.Sprintf("%s was to change, and has not", key))
			}
		}
	}
	for _, key := range sets.List(want.Union(sets.KeySet(after))) {
		old, had := before[key]
		content, exists := after[key]
		changed := had && old != content
		if exists != want.Has(key) && !f.cannotKnow(key) {
			wrong = append(wrong, fmt.Sprintf("%s exists: %t", key, exists))
		} else if changed && !written.Has(key) {
			wrong = append(wrong, fmt.Sprintf("%s has changed unannounced", key))
		}
	}
	return wrong
}

// cannotKnow says whether the plan has admitted that it cannot tell what happens to a Secret.
func (f forecast) cannotKnow(key objectID) bool {
	for _, p := range f.Problems {
		name, inNamespace := strings.CutPrefix(string(key), "Secret "+p.Namespace+"/")
		aboutKey := inNamespace && strings.Contains(p.Message, `"`+name+`"`)
		if aboutKey && p.Reason == "Unknown" {
			return true
		}
	}
	return false
}

// repository is what a platform team keeps in Git, and the cluster and the Vault that it is applied to.
type repository struct {
	*harness.Garden
	vault   *vaults.Server
	draw    *rand.Rand
	teams   map[string]*teamFile
	sources map[string]*sourceFile
	names   int
}

func newRepository(t *testing.T, draw *rand.Rand) *repository {
	t.Helper()
	r := &repository{vault: vaults.Start(t), Garden: newGarden(t, "--prune-delay=0s"), draw: draw, teams: map[string]*teamFile{}, sources: map[string]*sourceFile{}}
	r.Create(harness.Secret("garden", "vault-token", "token="+r.vault.Token("1h")))
	for range 4 {
		r.addTeam()
	}
	r.addSource(false)
	r.addSource(false)
	r.addSource(true)
	r.planAndApply()
	return r
}

func (r *repository) apply() {
	r.T.Helper()
	args := []string{"apply", "-f", "-", "--prune", "-l", "repo=platform"}
	for _, kind := range []string{"allotment.dev/v1alpha1/Tenant", "allotment.dev/v1alpha1/VaultSecret", "core/v1/Secret", "core/v1/Namespace"} {
		args = append(args, "--prune-allowlist="+kind)
	}
	r.KubectlWithInput(r.manifests(), args...).OK()
}
