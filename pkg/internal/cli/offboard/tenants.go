package offboard

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// LeftWithoutRecipient returns the sources that have no recipient once the leaving namespaces of the hub have lost
// their Tenants. It considers the sources that those namespaces are entitled to, and the sources in copied. A source in
// a leaving namespace stops being a source, and is left out.
func LeftWithoutRecipient(w *world.World, leaving sets.Set[string], copied sets.Set[object.Key]) (keys []object.Key) {
	for key, src := range w.Sources.ByKey {
		if leaving.Has(key.Namespace) || src.Invalid != "" {
			continue
		}
		loses, keeps := copied.Has(key), false
		for name := range audience.Reach(w, src) {
			t := audience.TargetOf(w, w.Hub, name)
			// A tenant whose place in the tree is unknown holds its copies, and so may still be a recipient.
			gets := t.Undetermined || audience.Entitled(w, t.InAnyCluster(), src)
			if gets && !leaving.Has(name) {
				keeps = true
				break
			}
			loses = loses || (gets && !t.Undetermined)
		}
		if loses && !keeps {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, object.Key.Compare)
	return keys
}

// GoesWith says whether deleting a Tenant now would also delete its namespace in a cluster.
func GoesWith(w *world.World, c *world.ClusterContents, t *tenancy.Tenant) bool {
	ns, inHub := c.Namespaces[t.NamespaceName], w.Hub.Namespaces[t.NamespaceName]
	if c.ID.IsHub() {
		return inHub.OwnedBy(t.Tenant) && w.Tree.ShouldOwnNamespace(t, inHub)
	}
	deletesInMembers := !w.Tree.Protected(t) && provision.TakesMembersAlong(t.Tenant, inHub)
	return deletesInMembers && provision.MemberRecorded(t.Tenant, c.ID) && provision.GoesInMember(w.Rules, t.Tenant, c.HubID, ns)
}

// MustOrphan says whether a Tenant must be deleted with orphaning. That is so if its policy is Retain, but the
// controller may not have removed the owner references yet.
func MustOrphan(w *world.World, t *tenancy.Tenant) bool {
	if inHub := w.Hub.Namespaces[t.NamespaceName]; inHub.OwnedBy(t.Tenant) && !w.Tree.ShouldOwnNamespace(t, inHub) {
		return true
	}
	controllerHasSeenRetain := t.Status.DeletionPolicy == v1alpha1.DeletionPolicyRetain && t.Status.ObservedGeneration == t.Generation
	return tenancy.ChosenPolicy(t.Tenant) == v1alpha1.DeletionPolicyRetain && (w.Tree.OwnsAnything(t) || !controllerHasSeenRetain)
}
