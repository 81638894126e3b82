package snapshot

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ReadSources reads the sources of some kinds. The namespaces themselves must have been read before.
func (s *Snapshot) ReadSources(ctx context.Context, of []kinds.Kind, namespaces ...string) error {
	var group errgroup.Group
	for _, namespace := range namespaces {
		group.Go(func() error { return s.ReadRemembered(ctx, namespace) })
	}
	for _, kind := range of {
		for _, namespace := range namespaces {
			if kind.Shared {
				group.Go(func() error {
					_, err := s.hub.For(kind).Each(ctx, namespace, source.Selector(s.Rules), func(obj kinds.Object) { s.Stage(kind, obj) })
					return err
				})
			}
		}
	}
	err := group.Wait()
	if s.Admit(); err != nil {
		return err
	}
	return s.ReadEpochs(ctx)
}

// ReadRemembered reads what the controller remembers of a namespace's sources. A user who may not does without.
func (s *Snapshot) ReadRemembered(ctx context.Context, namespace string) error {
	_, err := s.hub.Deliveries.Each(ctx, namespace, "", func(d *v1alpha1.Delivery) {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.Remembered[client.ObjectKeyFromObject(d)] = source.RememberedBy(d)
	})
	if apierrors.IsForbidden(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

// ReadEpochs reads which generated values each name has had, if any source that has been admitted gives one.
func (s *Snapshot) ReadEpochs(ctx context.Context) (err error) {
	if garden := s.Hub.Namespaces[s.World.Rules.Garden]; garden.Active() && len(s.Generating()) > 0 {
		s.Epochs, _, err = history.ReadEpochs(ctx, s.hub.Client, s.Rules, garden.UID)
	}
	return s.DoWithout(err, "Whether a generated value would come back is unknown")
}

// EndPruneDelay lets the prune delay pass in a cluster. The sources that are absent may still be there as ordinary objects.
func (s *Snapshot) EndPruneDelay(cluster *world.Contents) {
	simulate.EndPruneDelay(s.World, cluster)
	for key := range s.Gone {
		if o := s.Clusters[0].Others[key]; o != nil {
			s.SetUnselected(key, new(o.Meta(key)))
		} else {
			s.SetUnselected(key, nil)
		}
	}
}

// Stage records the latest version of an object that may be a source. It counts from the next Admit.
func (s *Snapshot) Stage(kind kinds.Kind, obj kinds.Object) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.staged[object.KeyOf(kind.ID, obj)] = obj
}

// Unstage forgets an object that has been deleted, and the source that it may have been.
func (s *Snapshot) Unstage(key object.Key) {
	delete(s.staged, key)
	s.World.Sources.DeleteSource(key)
}

// Admit turns the staged objects into sources, as the controller would. One that exceeds a limit becomes a held source.
func (s *Snapshot) Admit() {
	var marked []source.Header
	for key, obj := range s.staged {
		s.World.Sources.DeleteSource(key)
		if kind := s.Kinds[key.Kind]; source.Classify(s.Rules, kind, obj) == source.Marked {
			marked = append(marked, source.ReadHeader(s.Rules, kind, obj))
		}
	}
	for _, a := range s.World.Admit(marked) {
		if a.Exceeds != 0 {
			s.Remember(a.Refused(a.Exceeds))
		} else {
			s.Remember(source.Read(s.Rules, s.Kinds[a.Kind], s.staged[a.Key]))
		}
	}
}

// WhyNoSource says what keeps an object from being a source, and what to change. It is empty for a source.
func (s *Snapshot) WhyNoSource(kind kinds.Kind, obj metav1.Object) text.Advice {
	if why := s.hub.WhyUnmarked(kind, obj); why.IsSet() {
		return why
	}
	switch {
	case !s.TakesSources(obj.GetNamespace()):
		return text.Cause("stands neither in the garden nor in a tenant's namespace").WithRemedy("move it to namespace %q", s.World.Rules.Garden)
	case source.Classify(s.Rules, kind, obj) == source.KindNotFromTenants:
		return text.Cause("is of a kind that tenants may not share").WithRemedy("add %s to the controller's --tenant-kinds", kind.ID)
	default:
		return text.Advice{}
	}
}

// WhyUnmarked is the part of WhyNoSource that does not depend on where the object is.
func (h *Hub) WhyUnmarked(kind kinds.Kind, obj metav1.Object) text.Advice {
	switch source.Classify(h.Rules, kind, obj) {
	case source.KindNotShared:
		return text.Cause("is of a kind that is not copied").WithRemedy("add %s to the controller's --kinds", kind.ID)
	case source.IsCopy:
		return text.Cause("is a copy, or a clone of one").
			WithRemedy("use its source, %s", cmp.Or(obj.GetAnnotations()[v1alpha1.AnnotationSource], "in the garden"))
	case source.NoRole:
		return text.Cause("lacks the label %s", h.Rules.RoleLabel).WithRemedy("give it one, as `allotment share --help` shows")
	case source.NotSelected:
		return text.Cause("does not match the controller's --source-selector").WithRemedy("label it to match %q", h.Rules.SourceSelector)
	default:
		return text.Advice{}
	}
}

// Missing turns a NotFound for key into an error that suggests a name, and leaves other errors alone.
func (h *Hub) Missing(ctx context.Context, err error, kind kinds.Kind, key object.Key) error {
	if !apierrors.IsNotFound(err) {
		return err
	}
	return fmt.Errorf("there is no %s %q in namespace %q%s", kind.GVK.Kind, key.Name, key.Namespace,
		text.Suggest(key.Name, Names(ctx, h.Client, kind.Resource(), key.Namespace, "")))
}

// DeliveryOf reads a source's Delivery. With an error it returns an empty one.
func (h *Hub) DeliveryOf(ctx context.Context, kind kinds.Kind, key object.Key) (*v1alpha1.Delivery, error) {
	return h.Deliveries.Get(ctx, key.Namespace, source.DeliveryName(kind.GVK.Kind, key.Name))
}

// ReadDeliveries finds the Deliveries that are unobserved or held. A user who may not list Deliveries does without.
func (s *Snapshot) ReadDeliveries(ctx context.Context) error {
	_, err := s.hub.Deliveries.Each(ctx, metav1.NamespaceAll, "", func(d *v1alpha1.Delivery) {
		switch condition.Ready(d.Status.Conditions).Reason {
		case v1alpha1.ReasonUnobserved:
			s.UnobservedDeliveries = append(s.UnobservedDeliveries, d)
		case v1alpha1.ReasonInvalidSource, v1alpha1.ReasonPaused:
			s.HeldDeliveries = append(s.HeldDeliveries, d)
		}
	})
	return s.DoWithout(err, "Whether the controller can see every source is unknown")
}
