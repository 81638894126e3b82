package offboard

import (
	"context"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/bulk"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Revocation takes copies and access out of the namespaces that outlive their Tenants.
type Revocation struct {
	session *session.Session
	seen    *snapshot.Snapshot
	// revoked names each object once, however often it had to be deleted.
	revoked sets.Set[string]
}

// NewRevocation returns a Revocation that has revoked nothing yet.
func NewRevocation(s *session.Session, seen *snapshot.Snapshot) Revocation {
	return Revocation{s, seen, sets.Set[string]{}}
}

// Revoke removes the copies, the access RoleBindings and the imagePullSecrets entries that Allotment put in some
// namespaces.
func (r Revocation) Revoke(ctx context.Context, namespaces []Namespace) error {
	err := RemoveAll(ctx, r.session, r.revoked, func() ([]Removal, error) {
		going, _, err := r.Find(ctx, namespaces)
		return going, err
	})
	if err != nil {
		return err
	}
	// No copied Secret is left, so every entry that Allotment added must go. The controller may have put an entry back
	// since its copy was removed.
	return bulk.ForAll(ctx, r.session.Console, namespaces, "namespaces cleared of imagePullSecrets", func(ns Namespace) error {
		return UnlistAll(ctx, r.session, ns)
	})
}

// EmptyLingering empties the copies that have a finalizer, in namespaces that are being deleted with their Tenants. The
// finalizer could otherwise keep a value readable.
func (r Revocation) EmptyLingering(ctx context.Context, namespaces []Namespace) error {
	return RemoveAll(ctx, r.session, r.revoked, func() ([]Removal, error) {
		going, _, err := r.Find(ctx, namespaces)
		return slices.DeleteFunc(going, func(r Removal) bool { return !r.Have.MayLinger() }), err
	})
}

// Find reads the copies and the access RoleBindings in some namespaces, including copies that were retained. It returns
// the objects to remove, and the required copies that stay as guard rails.
func (r Revocation) Find(ctx context.Context, namespaces []Namespace) (going, staying []Removal, err error) {
	var lock sync.Mutex
	err = bulk.ForAll(ctx, r.session.Console, namespaces, "namespaces read", func(ns Namespace) error {
		for _, kind := range r.session.Hub.AllKinds() {
			items, err := ns.Cluster.Client.ListMetadataIn(ctx, kind.Resource(), ns.Name, metav1.ListOptions{})
			if client.IgnoreNotFound(err) != nil {
				return err
			}
			lock.Lock()
			for i := range items {
				have := world.ReadMetadata(kind, &items[i])
				switch step := copies.Revoke(r.seen.World, ns.Cluster.ClusterContents, object.KeyOf(kind.ID, &items[i]), have); step.Action {
				case decide.None:
				case decide.Hold:
					staying = append(staying, Removal{step, ns.Cluster})
				default:
					going = append(going, Removal{step, ns.Cluster})
				}
			}
			lock.Unlock()
		}
		return nil
	})
	return going, staying, err
}

// Namespace is a namespace in the hub or in a member.
type Namespace struct {
	Cluster *snapshot.ClusterView
	Name    string
}

// Count returns how many objects have been revoked so far.
func (r Revocation) Count() int { return r.revoked.Len() }
