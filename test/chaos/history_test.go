package chaos

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// history is both clusters now, and every state that they have had in this round. A
// controller may act on any of those, but on none from before it last settled.
type history struct {
	// revision is etcd's, which a restore takes back. moment counts the writes, and only grows.
	revision, moment int64
	// stored has the revision of each key in etcd.
	stored map[string]int64
	// restoring is set while the differences that a restore has made are recorded.
	restoring bool

	now   *tree
	items map[place]*item
	// deliveries has each Delivery's status, by the place of its source.
	deliveries map[place]v1alpha1.DeliveryStatus

	// quotas has the ResourceQuotas by namespace, and quotaMoments when each was last written in the hub.
	quotas       map[place]*corev1.ResourceQuota
	quotaMoments map[place]int64
	bindings     map[place]*rbacv1.RoleBinding
	// accounts has each namespace's default ServiceAccount.
	accounts  map[place]*corev1.ServiceAccount
	workloads map[place]*workload
	// warned has the Subtenants that have had the Event Expiring, and owedWarning the Tenants that were there when theirs expired.
	warned, owedWarning sets.Set[types.UID]
	// origins has the garden source that each value was written to.
	origins map[string]place
	// everShared has the versions of each garden source from all rounds, and stable those that its record has held in this one.
	everShared, stable map[place][]*item
	trials
	// inVault has the values that the run has put in Vault, oldest first.
	inVault []string

	trees []*tree
	// versions has nil for each time that a place was empty.
	versions map[place][]*item

	// stamps, deleted and orphaned tell the run's own doings from everyone else's.
	stamps            sets.Set[string]
	deleted, orphaned sets.Set[types.UID]

	judged     tally
	violations []violation
}

func newHistory() *history {
	h := &history{
		stored: map[string]int64{}, now: &tree{}, items: map[place]*item{}, deliveries: map[place]v1alpha1.DeliveryStatus{},
		stamps: sets.New(""), deleted: sets.New[types.UID](), orphaned: sets.New[types.UID](), judged: tally{},
		quotas: map[place]*corev1.ResourceQuota{}, quotaMoments: map[place]int64{}, bindings: map[place]*rbacv1.RoleBinding{},
		accounts: map[place]*corev1.ServiceAccount{}, workloads: map[place]*workload{}, warned: sets.New[types.UID](), owedWarning: sets.New[types.UID](),
		origins: map[string]place{}, everShared: map[place][]*item{}, trials: newTrials(),
	}
	h.beginRound()
	return h
}

func (h *history) beginRound() {
	for at, versions := range h.versions {
		if first := versions[0]; first.isCopy() && h.items[at] != nil && !h.mayGo(first) {
			h.judged["copies that had to last a round"]++
		}
	}
	h.trees, h.versions = []*tree{h.now}, map[place][]*item{}
	h.stable, h.disturbed = map[place][]*item{}, sets.New[place]()
	for at, current := range h.items {
		h.versions[at] = []*item{current}
		h.noteStable(current)
	}
}

var decoder = serializer.NewCodecFactory(controlplane.Scheme).UniversalDeserializer()

// record takes in one write to the hub.
func (h *history) record(r revision) {
	h.revision = r.KV.Number
	key := string(r.KV.Key)
	if h.stored[key] = h.revision; r.Type == "DELETE" {
		delete(h.stored, key)
	}
	h.recordIn(hub, r)
}

// recordIn takes in one write, and has it judged unless the run made it.
func (h *history) recordIn(c cluster, r revision) {
	h.moment++
	h.judged["revisions"]++
	path := string(r.KV.Key)
	for _, prefix := range []string{"/registry/", v1alpha1.Prefix, widgetGroup + "/"} {
		path = strings.TrimPrefix(path, prefix)
	}
	resource, path, _ := strings.Cut(path, "/")
	namespace, name, _ := strings.Cut(path, "/")
	at := place{c, strings.TrimSuffix(resource, "s"), namespace, name}
	if leak := findValue(string(r.KV.Value)); leak != "" && !slices.Contains(copiedKinds, at.kind) {
		h.report(ruleNoLeak, "%s has %s", r.KV.Key, leak)
	}
	switch resource {
	case "secrets":
		h.recordItem(at, secretItem(decode[corev1.Secret](h, r)))
	case "configmaps":
		h.recordItem(at, configMapItem(decode[corev1.ConfigMap](h, r)))
	case "widgets":
		h.recordItem(at, widgetItem(h, r))
	case "namespaces":
		h.recordNamespace(at.home(), decode[corev1.Namespace](h, r))
	case "tenants":
		before, after := h.now.tenants[path], decode[v1alpha1.Tenant](h, r)
		if !h.restoring {
			h.judgeTenant(before, after)
		}
		h.grow(func(t *tree) { t.tenants = with(t.tenants, path, after) })
	case "memberclusters":
		h.grow(func(t *tree) { t.member = decode[v1alpha1.MemberCluster](h, r) })
	case "resourcequotas":
		h.recordQuota(at.home(), decode[corev1.ResourceQuota](h, r))
	case "rolebindings":
		h.recordBinding(at, decode[rbacv1.RoleBinding](h, r))
	case "serviceaccounts":
		h.recordAccount(at, decode[corev1.ServiceAccount](h, r))
	case "deployments":
		h.recordWorkload(at, decode[appsv1.Deployment](h, r))
	case "statefulsets":
		h.recordWorkload(at, decode[appsv1.StatefulSet](h, r))
	case "events":
		h.recordEvent(decode[corev1.Event](h, r))
	case "subtenants":
		h.recordSubtenant(tenantOf(namespace)+"--"+name, decode[v1alpha1.Subtenant](h, r))
	case "deliveries":
		at.kind, at.name, _ = strings.Cut(name, ".")
		h.recordDelivery(at, decode[v1alpha1.Delivery](h, r))
	}
	h.noteUnwell()
}

func (h *history) recordNamespace(at place, after *corev1.Namespace) {
	if !h.restoring && (after == nil || !h.byRun(after.ObjectMeta)) {
		h.judgeNamespace(at, h.now.namespaces[at], after)
	}
	h.grow(func(t *tree) { t.namespaces = with(t.namespaces, at, after) })
}

func (h *history) recordDelivery(source place, delivery *v1alpha1.Delivery) {
	if delivery != nil {
		if h.deliveries[source] = delivery.Status; source == riskySource {
			h.noteHalt(delivery.Status)
		}
		return
	}
	delete(h.deliveries, source)
	// A restore to before the source also loses the names that its copies have had, by which `wait --unused` finds their pods.
	if h.restoring {
		maps.DeleteFunc(h.origins, func(_ string, at place) bool { return at == source })
	}
}

// decode returns nil for a deletion.
func decode[T any](h *history, r revision) *T {
	if r.Type == "DELETE" {
		return nil
	}
	object, _, err := decoder.Decode(r.KV.Value, nil, nil)
	typed, ok := any(object).(*T)
	if !ok {
		h.report(ruleNoCrash, "the witness cannot read %s: %v", r.KV.Key, err)
	}
	return typed
}

func secretItem(s *corev1.Secret) *item {
	if s == nil {
		return nil
	}
	data := map[string]string{}
	for key, value := range s.Data {
		data[key] = string(value)
	}
	return &item{meta: s.ObjectMeta, data: data, secretType: s.Type, immutable: ptr.Deref(s.Immutable, false)}
}

func configMapItem(c *corev1.ConfigMap) *item {
	if c == nil {
		return nil
	}
	return &item{meta: c.ObjectMeta, data: c.Data, immutable: ptr.Deref(c.Immutable, false)}
}

func (h *history) recordItem(at place, after *item) {
	before := h.items[at]
	if after != nil {
		after.place, after.revision, after.moment = at, h.revision, h.moment
		if leak := findValue(fmt.Sprint(after.meta.Labels, after.meta.Annotations)); leak != "" {
			h.report(ruleNoLeak, "the metadata of %v has %s", at, leak)
		}
	}
	byRun := (after != nil && h.byRun(after.meta)) || (after == nil && h.deleted.Has(before.meta.UID))
	if !byRun && !h.restoring {
		h.judgeItem(before, after)
	}
	h.traceValues(after)
	h.noteStable(after)
	h.followTrial(before, after, byRun)
	h.versions[at] = append(h.versionsAt(at), after)
	replace(h.items, at, after)
}

func (h *history) versionsAt(at place) []*item {
	if versions := h.versions[at]; versions != nil {
		return versions
	}
	return []*item{nil}
}

// byRun goes by the stamp, which is new in each of the run's writes.
func (h *history) byRun(meta metav1.ObjectMeta) bool {
	stamp := meta.Annotations[stampKey]
	defer h.stamps.Insert(stamp)
	return !h.stamps.Has(stamp)
}

func (h *history) grow(change func(*tree)) {
	next := *h.now
	next.revision, next.moment = h.revision, h.moment
	change(&next)
	h.now, h.trees = &next, append(h.trees, &next)
}

// with returns a copy of a map that has the object, or lacks the key if that is nil.
func with[K comparable, T any](all map[K]*T, key K, object *T) map[K]*T {
	next := make(map[K]*T, len(all)+1)
	maps.Copy(next, all)
	replace(next, key, object)
	return next
}

// replace is with for a map that may be changed. It returns what was there.
func replace[K comparable, T any](all map[K]*T, key K, object *T) *T {
	before := all[key]
	if all[key] = object; object == nil {
		delete(all, key)
	}
	return before
}

// treesSince returns the tree at a moment, and all later ones.
func (h *history) treesSince(moment int64) []*tree {
	first := len(h.trees) - 1
	for first > 0 && h.trees[first].moment > moment {
		first--
	}
	return h.trees[first:]
}

// ever says whether a namespace was so in any of the trees.
func ever(trees []*tree, at place, so func(*corev1.Namespace) bool) bool {
	return slices.ContainsFunc(trees, func(t *tree) bool { return so(t.namespaces[at.home()]) })
}

// findValue quotes the first value in text, plain or in base64.
func findValue(text string) string {
	for _, sign := range []string{harness.Canary, base64.StdEncoding.EncodeToString([]byte(harness.Canary[:12]))} {
		if at := strings.Index(text, sign); at >= 0 {
			return fmt.Sprintf("%q", text[max(0, at-200):min(len(text), at+60)])
		}
	}
	return ""
}
