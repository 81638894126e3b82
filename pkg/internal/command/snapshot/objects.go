package snapshot

import (
	"cmp"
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
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Query says which objects to read, and how.
type Query struct {
	Kinds []kinds.Kind
	// Namespace and Name narrow a query for metadata.
	Namespace, Name string
	// Content says that copies are downloaded in full, so that they can be compared. Otherwise only metadata is read.
	Content bool
	// Cached accepts the API server's cache, which may be a moment behind.
	Cached bool
}

// ReadObjects reads copies, and the metadata of all else of their kinds, in every cluster.
func (s *Snapshot) ReadObjects(ctx context.Context, q Query) error {
	return s.inEachCluster(func(cluster *Cluster) error {
		var group errgroup.Group
		for _, kind := range q.Kinds {
			group.Go(func() error {
				err := s.readKind(ctx, cluster, kind, q)
				if apierrors.IsNotFound(err) || errors.Is(err, kube.ErrNotServed) {
					return nil // A member may lack a custom kind.
				}
				return err
			})
		}
		return group.Wait()
	})
}

func (s *Snapshot) readKind(ctx context.Context, cluster *Cluster, kind kinds.Kind, q Query) error {
	var options metav1.ListOptions
	if q.Cached {
		options.ResourceVersion = "0"
	}
	if q.Name != "" {
		options.FieldSelector = fields.OneTermEqualSelector(metav1.ObjectNameField, q.Name).String()
	}
	if q.Content {
		options.LabelSelector = "!" + v1alpha1.LabelCopy
		_, err := cluster.Client.For(kind).Each(ctx, "", v1alpha1.LabelCopy, func(obj kinds.Object) { s.Put(cluster, kind, obj, world.ReadObject(kind, obj)) })
		if err != nil {
			return err
		}
	}
	items, err := List(ctx, cluster.Client, kind.Resource(), q.Namespace, options)
	for i := range items {
		s.Put(cluster, kind, &items[i], world.ReadMetadata(kind, &items[i]))
	}
	return err
}

// Put records an object where the controller's cache would have it, or else among the others.
func (s *Snapshot) Put(cluster *Cluster, kind kinds.Kind, obj metav1.Object, o *world.Object) {
	s.lock.Lock()
	defer s.lock.Unlock()
	key := object.KeyOf(kind.ID, obj)
	_, labelled := o.Labels[v1alpha1.LabelCopy]
	_, hasRole := o.Labels[s.World.Rules.RoleLabel]
	switch {
	case labelled:
		cluster.SetObject(key, o)
	case hasRole && o.HasOwnID && cluster.ID.IsHub():
		cluster.SetUnlabelled(key, o)
	default:
		cluster.Others[key] = o
	}
}

// ReadAccounts reads the ServiceAccounts of every cluster, for image-pull-secret-for.
func (s *Snapshot) ReadAccounts(ctx context.Context) error {
	return s.inEachCluster(func(cluster *Cluster) error {
		_, err := cluster.Client.Accounts.Each(ctx, "", "", func(a *corev1.ServiceAccount) { cluster.SetAccount(a.Namespace, a.Name, world.ReadAccount(s.Rules, a)) })
		return err
	})
}

// StepsIn returns a target's steps in order. Unlike World.Steps, it knows of the foreign objects that are in a copy's way.
func (s *Snapshot) StepsIn(cluster *Cluster, t audience.Target) (steps []copies.Step) {
	for step := range copies.AtRest(s.World).Steps(t) {
		if have := cmp.Or(step.Have, cluster.Others[step.Key]); unread(have) {
			step = DecideUnread(s.World, t, step.Key.Local(), have)
		} else if have != step.Have {
			step = copies.AtRest(s.World).Decide(t, step.Key.Local(), have)
		}
		steps = append(steps, step)
	}
	slices.SortFunc(steps, func(a, b copies.Step) int { return a.Key.Compare(b.Key) })
	return steps
}

func unread(o *world.Object) bool { return o != nil && o.Sum == kinds.Sum{} }

// Refine reads the content of a foreign object that a source would take over, since the outcome depends on it.
func (s *Snapshot) Refine(ctx context.Context, cluster *Cluster, t audience.Target, step copies.Step) (copies.Step, error) {
	if !unread(step.Have) || step.Have.IsCopy(cluster.HubID) || (!step.Action.Writes() && step.Why != copies.ForeignDiffers) {
		return step, nil
	}
	kind := s.Kinds[step.Key.Kind]
	resource := cluster.Client.For(kind)
	obj, err := resource.Get(ctx, step.Key.Namespace, step.Key.Name)
	if apierrors.IsNotFound(err) {
		return copies.AtRest(s.World).Decide(t, step.Key.Local(), nil), nil
	} else if err != nil {
		return step, err
	}
	have := world.ReadObject(kind, obj)
	if cluster.Others[step.Key] != nil {
		cluster.Others[step.Key] = have // So that it is read only once.
	}
	return copies.AtRest(s.World).Decide(t, step.Key.Local(), have), nil
}

// Copies returns the hub's copies in a namespace, in order, whatever has become of its Tenant.
func (cluster *Cluster) Copies(namespace string) (keys []object.Key) {
	for name, o := range cluster.ObjectsIn(namespace) {
		if o.IsCopy(cluster.HubID) {
			keys = append(keys, name.In(namespace))
		}
	}
	slices.SortFunc(keys, object.Key.Compare)
	return keys
}

// Forget removes the object that has a key.
func (cluster *Cluster) Forget(key object.Key) {
	cluster.SetObject(key, nil)
	cluster.SetUnlabelled(key, nil)
	delete(cluster.Others, key)
}
