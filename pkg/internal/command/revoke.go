package command

import (
	"context"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// revocation takes copies and access out of the namespaces that outlive their Tenants.
type revocation struct {
	*session
	seen *snapshot.Snapshot
	// revoked names each object once, however often it had to be deleted.
	revoked sets.Set[string]
}

func newRevocation(s *session, seen *snapshot.Snapshot) revocation {
	return revocation{s, seen, sets.Set[string]{}}
}

func (r revocation) run(ctx context.Context, namespaces []keptNamespace) error {
	err := r.removeAll(ctx, r.revoked, func() ([]removal, error) {
		going, _, err := r.find(ctx, namespaces)
		return going, err
	})
	if err != nil {
		return err
	}
	// No copied Secret is left, so no entry of ours may be either, even if the controller has put one back meanwhile.
	return forAll(ctx, r.session, namespaces, "namespaces cleared of imagePullSecrets", func(ns keptNamespace) error {
		return r.unlist(ctx, ns.cluster, ns.name, func(string) bool { return true })
	})
}

// emptyLingering is for the namespaces that go with their Tenants, in which a finalizer could keep a copy readable.
func (r revocation) emptyLingering(ctx context.Context, namespaces []keptNamespace) error {
	return r.removeAll(ctx, r.revoked, func() ([]removal, error) {
		going, _, err := r.find(ctx, namespaces)
		return slices.DeleteFunc(going, func(r removal) bool { return !r.Have.MayLinger() }), err
	})
}

// find reads the copies, retained ones too, and the access RoleBindings in some namespaces, and sorts them into those that go and those that stay.
func (r revocation) find(ctx context.Context, namespaces []keptNamespace) (going, staying []removal, err error) {
	var lock sync.Mutex
	err = forAll(ctx, r.session, namespaces, "namespaces read", func(ns keptNamespace) error {
		for _, kind := range r.hub.AllKinds() {
			items, err := snapshot.List(ctx, ns.cluster.Client, kind.Resource(), ns.name, metav1.ListOptions{})
			if client.IgnoreNotFound(err) != nil {
				return err
			}
			lock.Lock()
			for i := range items {
				have := world.ReadMetadata(kind, &items[i])
				switch step := offboard.Revoke(r.seen.World, ns.cluster.Contents, object.KeyOf(kind.ID, &items[i]), have); step.Action {
				case decide.None:
				case decide.Hold:
					staying = append(staying, removal{step, ns.cluster})
				default:
					going = append(going, removal{step, ns.cluster})
				}
			}
			lock.Unlock()
		}
		return nil
	})
	return going, staying, err
}
