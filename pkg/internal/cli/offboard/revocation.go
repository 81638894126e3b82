package offboard

import (
	"context"
	"maps"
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
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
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

func NewRevocation(s *session.Session, seen *snapshot.Snapshot) Revocation {
	return Revocation{s, seen, sets.Set[string]{}}
}

func (r Revocation) Revoke(ctx context.Context, namespaces []Namespace) error {
	err := RemoveAll(ctx, r.session, r.revoked, func() ([]Removal, error) {
		going, _, err := r.Find(ctx, namespaces)
		return going, err
	})
	if err != nil {
		return err
	}
	// No copied Secret is left, so no entry of ours may be either, even if the controller has put one back meanwhile.
	return bulk.ForAll(ctx, r.session.Console, namespaces, "namespaces cleared of imagePullSecrets", func(ns Namespace) error {
		return unlist(ctx, r.session, ns.Cluster, ns.Name, func(string) bool { return true })
	})
}

// EmptyLingering is for the namespaces that go with their Tenants, in which a finalizer could keep a copy readable.
func (r Revocation) EmptyLingering(ctx context.Context, namespaces []Namespace) error {
	return RemoveAll(ctx, r.session, r.revoked, func() ([]Removal, error) {
		going, _, err := r.Find(ctx, namespaces)
		return slices.DeleteFunc(going, func(r Removal) bool { return !r.Have.MayLinger() }), err
	})
}

// Find reads the copies, retained ones too, and the access RoleBindings in some namespaces, and sorts them into those that go and those that stay.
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
				switch step := copies.Revoke(r.seen.World, ns.Cluster.Contents, object.KeyOf(kind.ID, &items[i]), have); step.Action {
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

func FindCopiesOf(ctx context.Context, s *session.Session, src object.Key) (seen *snapshot.Snapshot, found []Removal, err error) {
	if seen, err = snapshot.Read(ctx, s.Hub, snapshot.ObjectQuery{Kinds: []kinds.Kind{s.Hub.Kinds[src.Kind]}}); err != nil {
		return nil, nil, err
	}
	for _, view := range seen.Clusters {
		// The others include the retained copies, and those that have lost their labels.
		objects := maps.Clone(view.Others)
		for namespace := range view.Namespaces {
			for _, key := range view.Copies(namespace) {
				objects[key] = view.Have(key)
			}
		}
		for _, key := range slices.SortedFunc(maps.Keys(objects), object.Key.Compare) {
			if step := copies.Recall(seen.World, view.Contents, key, objects[key]); step.Source == src {
				found = append(found, Removal{step, view})
			}
		}
	}
	return seen, found, nil
}

type Namespace struct {
	Cluster *snapshot.ClusterView
	Name    string
}

// Count returns how many objects have been revoked so far.
func (r Revocation) Count() int { return r.revoked.Len() }
