package snapshot

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ObjectQuery says which objects to read, and how.
type ObjectQuery struct {
	Kinds []kinds.Kind
	// Namespace narrows a query for metadata, and Name any query.
	Namespace, Name string
	// Content says that copies are downloaded in full, so that they can be compared. Otherwise only metadata is read.
	Content bool
	// Cached accepts the API server's cache, which may be a moment behind.
	Cached bool
}

// ReadObjects reads copies, and the metadata of all else of their kinds, in every cluster.
func (s *Snapshot) ReadObjects(ctx context.Context, q ObjectQuery) error {
	return s.inEachCluster(func(view *ClusterView) error {
		var group errgroup.Group
		for _, kind := range q.Kinds {
			group.Go(func() error {
				err := s.readKind(ctx, view, kind, q)
				if apierrors.IsNotFound(err) || errors.Is(err, kube.ErrNotServed) {
					return nil // A member may lack a custom kind.
				}
				return err
			})
		}
		return group.Wait()
	})
}

func (s *Snapshot) readKind(ctx context.Context, view *ClusterView, kind kinds.Kind, q ObjectQuery) error {
	var options metav1.ListOptions
	if q.Cached {
		options.ResourceVersion = "0"
	}
	if q.Name != "" {
		options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, q.Name).String()
	}
	if q.Content {
		copies := metav1.ListOptions{LabelSelector: v1alpha1.LabelCopy, FieldSelector: options.FieldSelector}
		options.LabelSelector = "!" + v1alpha1.LabelCopy
		_, err := view.Client.For(kind).EachMatching(ctx, "", copies, func(obj kinds.Object) { s.PutObject(view, kind, obj, world.ReadObject(kind, obj)) })
		if err != nil {
			return err
		}
	}
	items, err := view.Client.ListMetadataIn(ctx, kind.Resource(), q.Namespace, options)
	for i := range items {
		s.PutObject(view, kind, &items[i], world.ReadMetadata(kind, &items[i]))
	}
	return err
}

// PutObject records an object as the controller's cache would have it. An object that the cache would not have goes
// into Others.
func (s *Snapshot) PutObject(view *ClusterView, kind kinds.Kind, obj metav1.Object, o *world.Object) {
	s.lock.Lock()
	defer s.lock.Unlock()
	key := object.KeyOf(kind.ID, obj)
	_, labelled := o.Labels[v1alpha1.LabelCopy]
	_, hasRole := o.Labels[s.World.Rules.RoleLabel]
	switch {
	case labelled:
		view.SetObject(key, o)
	case hasRole && o.HasOwnID && view.ID.IsHub():
		view.SetUnlabelled(key, o)
	default:
		view.Others[key] = o
	}
}

// ReadAccounts reads the ServiceAccounts of every cluster, for image-pull-secret-for.
func (s *Snapshot) ReadAccounts(ctx context.Context) error {
	return s.inEachCluster(func(view *ClusterView) error {
		_, err := view.Client.Accounts.Each(ctx, "", "", func(a *corev1.ServiceAccount) {
			view.SetAccount(a.Namespace, a.Name, world.ReadAccount(s.World.Rules, a))
		})
		return err
	})
}

// Copies returns the keys of the copies that this hub has made in a namespace, sorted. The namespace need not have a
// Tenant any more.
func (view *ClusterView) Copies(namespace string) (keys []object.Key) {
	for name, o := range view.ObjectsIn(namespace) {
		if o.IsCopy(view.HubID) {
			keys = append(keys, name.In(namespace))
		}
	}
	slices.SortFunc(keys, object.Key.Compare)
	return keys
}

// Forget removes an object from the view.
func (view *ClusterView) Forget(key object.Key) {
	view.SetObject(key, nil)
	view.SetUnlabelled(key, nil)
	delete(view.Others, key)
}
