package budget

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// simCluster stands in for a cluster: an API server that checks versions, and a quota controller that acts when told to.
// A copy of it is a moment that a leader may still be looking at.
type simCluster struct {
	// tenants has parents first. A tenant's namespace has its name, and a folder has none.
	tenants []*tenancy.Tenant
	held    map[string]bool
	quotas  map[string]*Quota
	version int
}

func newSimCluster() *simCluster {
	return &simCluster{held: map[string]bool{}, quotas: map[string]*Quota{}}
}

func (w *simCluster) clone() *simCluster {
	return &simCluster{slices.Clone(w.tenants), maps.Clone(w.held), maps.Clone(w.quotas), w.version}
}

// set adds or changes the Tenant that "name" or "parent/name" describes. Later ones are younger.
func (w *simCluster) set(spelled, quota, defaults string) {
	parent, name, hasParent := strings.Cut(spelled, "/")
	if !hasParent {
		parent, name = "", parent
	}
	t := &tenancy.Tenant{NamespaceName: name, Tenant: &v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.NewTime(time.Unix(int64(len(w.tenants)), 0))},
		Spec:       v1alpha1.TenantSpec{Parent: parent, Quota: v1alpha1.Quota(parseAmounts(quota)), DefaultQuota: v1alpha1.Quota(parseAmounts(defaults))},
	}}
	if i := w.index(name); i >= 0 {
		old := w.tenants[i]
		t.CreationTimestamp, t.Spec.Folder, t.NamespaceName, t.Status = old.CreationTimestamp, old.Spec.Folder, old.NamespaceName, old.Status
		w.tenants[i] = t
	} else {
		w.tenants = append(w.tenants, t)
	}
}

// add adds a Tenant that is new, and may be a folder.
func (w *simCluster) add(folder bool, spelled, quota, defaults string) {
	w.set(spelled, quota, defaults)
	if t := w.tenants[len(w.tenants)-1]; folder {
		t.Spec.Folder, t.NamespaceName = true, ""
	}
}

// report writes the status of each folder as an allocation has it, and says whether that changed anything.
func (w *simCluster) report(a *Allocation) (changed bool) {
	for i, t := range w.tenants {
		if s := a.Of(t.Name); s != nil && t.Spec.Folder {
			next := &tenancy.Tenant{Tenant: t.DeepCopy()}
			next.Status.Quota = &v1alpha1.QuotaStatus{QuotaAmounts: s.Amounts()}
			changed = changed || !equality.Semantic.DeepEqual(t.Status, next.Status)
			w.tenants[i] = next
		}
	}
	return changed
}

func (w *simCluster) index(name string) int {
	return slices.IndexFunc(w.tenants, func(t *tenancy.Tenant) bool { return t.Name == name })
}

// retain deletes a Tenant and keeps its namespace.
func (w *simCluster) retain(name string) {
	w.tenants = slices.Delete(w.tenants, w.index(name), w.index(name)+1)
}

func (w *simCluster) chain(name string) (chain tenancy.Chain) {
	for i := w.index(name); i >= 0; i = w.index(w.tenants[i].Spec.Parent) {
		chain = append(chain, w.tenants[i])
	}
	return chain
}

// allocate takes the quotas from another moment, since they come from another watch.
func (w *simCluster) allocate(quotas map[string]*Quota) *Allocation {
	ledger := NewLedger()
	for namespace, q := range quotas {
		ledger.Set(namespace, q)
	}
	return w.allocateFrom(ledger)
}

func (w *simCluster) allocateFrom(ledger *Ledger) *Allocation {
	var subtree []TenantInCluster
	for _, t := range w.tenants {
		subtree = append(subtree, w.describe(t))
	}
	return KeyRules{}.Allocate(subtree, ledger)
}

func (w *simCluster) describe(t *tenancy.Tenant) TenantInCluster {
	chain := w.chain(t.Name)
	if t.Spec.Folder {
		reported, _ := ReportedIn(t, cluster.Hub)
		return TenantInCluster{Chain: chain, InCluster: true, Reported: reported}
	}
	held := slices.ContainsFunc(chain, func(above *tenancy.Tenant) bool { return w.held[above.Name] && (above == t || above.Spec.Folder) })
	return TenantInCluster{Chain: chain, InCluster: true, Writable: true, Held: held}
}

func (w *simCluster) edit(namespace string, change func(*Quota)) {
	var q Quota
	if old := w.quotas[namespace]; old != nil {
		q = *old
	}
	change(&q)
	w.version++
	q.Version, w.quotas[namespace] = strconv.Itoa(w.version), &q
}

// write says whether the server took the step.
func (w *simCluster) write(step QuotaStep) bool {
	if w.quotas[step.Namespace] != step.Have {
		return false
	}
	if step.Want == nil {
		delete(w.quotas, step.Namespace)
	} else {
		w.edit(step.Namespace, func(q *Quota) { q.Limits = *step.Want })
	}
	return true
}

// enforce plays the quota controller: it puts a quota in force, and says whether that changed anything.
func (w *simCluster) enforce(namespace string) bool {
	if q := w.quotas[namespace]; q == nil || EqualAmounts(q.Hard, q.Enforced) {
		return false
	}
	w.edit(namespace, func(q *Quota) {
		used := Amounts{}
		for key := range q.Hard {
			used[key] = q.Used[key]
		}
		q.Enforced, q.Used = q.Hard, used
	})
	return true
}

// use sets how much of a key a namespace's pods use.
func (w *simCluster) use(namespace string, key Key, amount string) {
	w.edit(namespace, func(q *Quota) {
		q.Used = maps.Clone(q.Used)
		put(&q.Used, key, resource.MustParse(amount))
	})
}

// settle makes all steps, and returns the namespaces that they wrote to. enforcing says that the quota controller runs.
// ok is false if the steps never end.
func (w *simCluster) settle(enforcing bool) (written []string, ok bool) {
	for range 50 {
		busy := false
		for _, step := range w.allocate(w.quotas).Steps() {
			busy = w.write(step)
			written = append(written, step.Namespace)
		}
		for _, namespace := range slices.Sorted(maps.Keys(w.quotas)) {
			busy = (enforcing && w.enforce(namespace)) || busy
		}
		if reported := w.report(w.allocate(w.quotas)); !busy && !reported {
			return slices.Compact(slices.Sorted(slices.Values(written))), true
		}
	}
	return nil, false
}

// String gives each namespace's limits, and the reason of each tenant that has a problem.
func (w *simCluster) String() string {
	var parts []string
	allocation := w.allocate(w.quotas)
	for _, namespace := range slices.Sorted(maps.Keys(w.quotas)) {
		part := namespace + ":" + Format(w.quotas[namespace].Hard)
		if s := allocation.Of(namespace); s != nil && s.Problem().IsSet() {
			part += "!" + s.Problem().Reason
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}
