package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// history is the present state of both clusters, and every state that they have had in this round. A controller
// reads from caches, so it may act on any of those states, but not on one from before the clusters last settled.
type history struct {
	// revision is the revision of the hub's etcd, which a restore takes back.
	revision int64
	// sequence counts the writes to both clusters, and only grows.
	sequence int64
	// stored has the revision of each key in the hub's etcd.
	stored map[string]int64
	// restoring is set while the differences that a restore has made are recorded.
	restoring bool

	// now is the present tree, and trees has every tree of this round, oldest first.
	now   *tree
	trees []*tree
	// latest has the present version of each Secret, ConfigMap and Widget.
	latest map[objectRef]*objectVersion
	// versions has their versions in this round, oldest first. It has nil for each time that the object did not exist.
	versions map[objectRef][]*objectVersion
	// deliveries has each Delivery's status, by its source.
	deliveries map[objectRef]v1alpha1.DeliveryStatus
	// quotas has the ResourceQuotas by namespace, and quotaSequence the sequence number of their last write in the hub.
	quotas        map[objectRef]*corev1.ResourceQuota
	quotaSequence map[objectRef]int64
	bindings      map[objectRef]*rbacv1.RoleBinding
	// serviceAccounts has each namespace's default ServiceAccount.
	serviceAccounts map[objectRef]*corev1.ServiceAccount
	workloads       map[objectRef]*workload

	// warned has the Subtenants that have had the Event Expiring.
	warned sets.Set[types.UID]
	// owedWarning has the Tenants that existed when their Subtenant expired.
	owedWarning sets.Set[types.UID]
	// sourceOfValue has the garden source that each value was written to.
	sourceOfValue map[string]objectRef
	// everShared has the versions of each garden source from all rounds.
	everShared map[objectRef][]*objectVersion
	// stable has the versions of each source that its rotation's record has held as stable in this round.
	stable map[objectRef][]*objectVersion
	waveProgress
	// inVault has the values that the run has put in Vault, oldest first.
	inVault []string

	// These three tell the run's own writes and deletions from those of the controller and of Kubernetes.
	seenWriteNumbers            sets.Set[string]
	deletedByRun, orphanedByRun sets.Set[types.UID]

	// judged counts what has been judged, for the run's summary.
	judged     tally
	violations []violation
}

func newHistory() *history {
	h := &history{
		stored: map[string]int64{}, now: &tree{}, latest: map[objectRef]*objectVersion{}, deliveries: map[objectRef]v1alpha1.DeliveryStatus{},
		seenWriteNumbers: sets.New(""), deletedByRun: sets.New[types.UID](), orphanedByRun: sets.New[types.UID](), judged: tally{},
		quotas: map[objectRef]*corev1.ResourceQuota{}, quotaSequence: map[objectRef]int64{}, bindings: map[objectRef]*rbacv1.RoleBinding{},
		serviceAccounts: map[objectRef]*corev1.ServiceAccount{}, workloads: map[objectRef]*workload{}, warned: sets.New[types.UID](), owedWarning: sets.New[types.UID](),
		sourceOfValue: map[string]objectRef{}, everShared: map[objectRef][]*objectVersion{}, waveProgress: newWaveProgress(),
	}
	h.beginRound()
	return h
}

// beginRound forgets the states before the present one. The clusters have settled, so the controller has seen past
// them.
func (h *history) beginRound() {
	for ref, versions := range h.versions {
		if first := versions[0]; first.isCopy() && h.latest[ref] != nil && !h.mayRemove(first) {
			h.judged["copies that had to last a round"]++
		}
	}
	h.trees = []*tree{h.now}
	h.versions = map[objectRef][]*objectVersion{}
	h.stable = map[objectRef][]*objectVersion{}
	h.excused = sets.New[objectRef]()
	for ref, current := range h.latest {
		h.versions[ref] = []*objectVersion{current}
		h.noteStable(current)
	}
}

// recordInHub records one write to the hub's etcd.
func (h *history) recordInHub(event etcdEvent) {
	h.revision = event.KV.ModRevision
	key := string(event.KV.Key)
	h.stored[key] = h.revision
	if event.Type == "DELETE" {
		delete(h.stored, key)
	}
	h.record(hub, event)
}

// record records one write to either cluster, and has it judged unless the run made it.
func (h *history) record(c clusterName, event etcdEvent) {
	h.sequence++
	h.judged["revisions"]++
	path := string(event.KV.Key)
	for _, prefix := range []string{"/registry/", v1alpha1.Prefix, widgetGroup + "/"} {
		path = strings.TrimPrefix(path, prefix)
	}
	resource, path, _ := strings.Cut(path, "/")
	namespace, name, _ := strings.Cut(path, "/")
	ref := objectRef{c, strings.TrimSuffix(resource, "s"), namespace, name}
	if leak := findLeak(string(event.KV.Value)); leak != "" && !slices.Contains(copiedKinds, ref.kind) {
		h.report(ruleNoLeak, "%s has %s", event.KV.Key, leak)
	}
	switch resource {
	case "secrets":
		h.recordObject(ref, secretVersion(decode[corev1.Secret](h, event)))
	case "configmaps":
		h.recordObject(ref, configMapVersion(decode[corev1.ConfigMap](h, event)))
	case "widgets":
		h.recordObject(ref, widgetVersion(h, event))
	case "namespaces":
		h.recordNamespace(ref.namespaceRef(), decode[corev1.Namespace](h, event))
	case "tenants":
		before, after := h.now.tenants[path], decode[v1alpha1.Tenant](h, event)
		if !h.restoring {
			h.judgeTenant(before, after)
		}
		h.pushTree(func(t *tree) { t.tenants = withEntry(t.tenants, path, after) })
	case "memberclusters":
		h.pushTree(func(t *tree) { t.member = decode[v1alpha1.MemberCluster](h, event) })
	case "resourcequotas":
		h.recordQuota(ref.namespaceRef(), decode[corev1.ResourceQuota](h, event))
	case "rolebindings":
		h.recordBinding(ref, decode[rbacv1.RoleBinding](h, event))
	case "serviceaccounts":
		h.recordServiceAccount(ref, decode[corev1.ServiceAccount](h, event))
	case "deployments":
		h.recordWorkload(ref, decode[appsv1.Deployment](h, event))
	case "statefulsets":
		h.recordWorkload(ref, decode[appsv1.StatefulSet](h, event))
	case "events":
		h.recordEvent(decode[corev1.Event](h, event))
	case "subtenants":
		h.recordSubtenant(tenantOf(namespace)+"--"+name, decode[v1alpha1.Subtenant](h, event))
	case "deliveries":
		ref.kind, ref.name, _ = strings.Cut(name, ".")
		h.recordDelivery(ref, decode[v1alpha1.Delivery](h, event))
	}
	h.excuseUnwellWorkloads()
}

func (h *history) recordNamespace(ref objectRef, after *corev1.Namespace) {
	h.judgeNamespaceOfFolder(ref, after)
	if !h.restoring && (after == nil || !h.writtenByRun(after.ObjectMeta)) {
		h.judgeNamespace(ref, h.now.namespaces[ref], after)
	}
	h.pushTree(func(t *tree) { t.namespaces = withEntry(t.namespaces, ref, after) })
}

func (h *history) recordDelivery(source objectRef, delivery *v1alpha1.Delivery) {
	if delivery != nil {
		h.deliveries[source] = delivery.Status
		if source == riskySource {
			h.noteHalt(delivery.Status)
		}
		return
	}
	delete(h.deliveries, source)
	// `wait --unused` finds pods by the names that a source's copies have had, which the Delivery remembers. A restore
	// that removes the Delivery loses those names, so the command is not blamed for pods with earlier values.
	if h.restoring {
		maps.DeleteFunc(h.sourceOfValue, func(_ string, ref objectRef) bool { return ref == source })
	}
}

func (h *history) recordObject(ref objectRef, after *objectVersion) {
	before := h.latest[ref]
	if before == nil && after == nil {
		h.report(ruleNoCrash, "etcd has deleted %v, which the monitor does not have\n%s", ref, h.timeline(ref))
		return
	}
	if after != nil {
		after.objectRef, after.revision, after.sequence = ref, h.revision, h.sequence
		if leak := findLeak(fmt.Sprint(after.meta.Labels, after.meta.Annotations)); leak != "" {
			h.report(ruleNoLeak, "the metadata of %v has %s", ref, leak)
		}
	}
	byRun := (after != nil && h.writtenByRun(after.meta)) || (after == nil && h.deletedByRun.Has(before.meta.UID))
	if !byRun && !h.restoring {
		h.judgeObject(before, after)
	}
	h.noteSourceVersion(after)
	h.noteStable(after)
	h.noteWaveProgress(before, after, byRun)
	h.versions[ref] = append(h.versionsOf(ref), after)
	replaceEntry(h.latest, ref, after)
}

// versionsOf returns an object's versions in this round. For an object that has not existed, that is a single nil.
func (h *history) versionsOf(ref objectRef) []*objectVersion {
	if versions := h.versions[ref]; versions != nil {
		return versions
	}
	return []*objectVersion{nil}
}

// writtenByRun says whether the run made a write. Each of the run's writes has a new number, while any other writer
// leaves the number as it was. The call marks the number as seen, so make it only once for each write.
func (h *history) writtenByRun(meta metav1.ObjectMeta) bool {
	number := meta.Annotations[writeNumberKey]
	isNew := !h.seenWriteNumbers.Has(number)
	h.seenWriteNumbers.Insert(number)
	return isNew
}

// pushTree makes a changed copy of the present tree the new present tree.
func (h *history) pushTree(change func(*tree)) {
	next := *h.now
	next.revision, next.sequence = h.revision, h.sequence
	change(&next)
	h.now, h.trees = &next, append(h.trees, &next)
}

// withEntry returns a copy of a map in which the key has the object, or is absent if the object is nil.
func withEntry[K comparable, T any](all map[K]*T, key K, object *T) map[K]*T {
	next := make(map[K]*T, len(all)+1)
	maps.Copy(next, all)
	replaceEntry(next, key, object)
	return next
}

// replaceEntry sets a key of a map to the object, or deletes the key if the object is nil. It returns the earlier
// object.
func replaceEntry[K comparable, T any](all map[K]*T, key K, object *T) *T {
	before := all[key]
	all[key] = object
	if object == nil {
		delete(all, key)
	}
	return before
}

// treesSince returns the tree that was the present one at a sequence number, and all later trees.
func (h *history) treesSince(sequence int64) []*tree {
	first := len(h.trees) - 1
	for first > 0 && h.trees[first].sequence > sequence {
		first--
	}
	return h.trees[first:]
}

// namespaceEver says whether the reference's namespace passed the check in any of the trees.
func namespaceEver(trees []*tree, ref objectRef, check func(*corev1.Namespace) bool) bool {
	return slices.ContainsFunc(trees, func(t *tree) bool { return check(t.namespaces[ref.namespaceRef()]) })
}
