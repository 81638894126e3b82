package plan

import (
	"cmp"
	"context"
	"maps"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// owner is an object that owns a source, so that Kubernetes deletes the source with it. A SealedSecret is an example.
type owner struct {
	kind            schema.GroupKind
	namespace, name string
}

func (o owner) compare(other owner) int {
	return cmp.Or(cmp.Compare(o.namespace, other.namespace), cmp.Compare(o.name, other.name), cmp.Compare(o.kind.String(), other.kind.String()))
}

func (c candidate) asOwner() owner { return owner{c.gvk.GroupKind(), c.GetNamespace(), c.GetName()} }

// sourcesByOwner leaves out Allotment's own kinds, whose deletion has rules of its own.
func (s *applier) sourcesByOwner() map[owner][]object.Key {
	owned := map[owner][]object.Key{}
	for _, key := range slices.SortedFunc(maps.Keys(s.World.Sources.ByKey), object.Key.Compare) {
		live := s.HubView().Others[key]
		if live == nil || live.Attachments == nil {
			continue
		}
		if ref := tenancy.ControllerOf(live.Attachments.Owners); ref != nil {
			if o := (owner{schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind(), key.Namespace, ref.Name}); o.kind.Group != v1alpha1.GroupVersion.Group {
				owned[o] = append(owned[o], key)
			}
		}
	}
	return owned
}

// missingOwners returns the owners and writers of sources that --prune covers, and that are missing from the files.
// It leaves out those that are in listed already.
func (s *applier) missingOwners(ctx context.Context, req request, listed []candidate) (all []candidate) {
	passOver := sets.Set[owner]{}
	for _, m := range req.Manifests {
		passOver.Insert(owner{m.GroupVersionKind().GroupKind(), cmp.Or(m.GetNamespace(), req.Namespace), m.GetName()})
	}
	for _, c := range listed {
		passOver.Insert(c.asOwner())
	}
	for _, o := range slices.SortedFunc(maps.Keys(s.owned), owner.compare) {
		if passOver.Has(o) {
			continue
		}
		switch c, err := s.readOwner(ctx, o); {
		case apierrors.IsNotFound(err):
		case err != nil:
			s.Warn("It is unknown whether %s goes with its owner, %s %s, which is not in the files: %s", s.Label(s.owned[o][0]), o.kind.Kind, o.name, kube.Cause(err))
		default:
			all = append(all, c)
		}
	}
	all = append(all, slices.DeleteFunc(s.writersOfUnownedSources(ctx), func(c candidate) bool { return passOver.Has(c.asOwner()) })...)
	return slices.DeleteFunc(all, func(c candidate) bool { return req.Selector != nil && !req.Selector.Matches(labels.Set(c.GetLabels())) })
}

// writersOfUnownedSources returns the live secretWriters whose sources would outlive them. It lists a kind only in the
// namespaces where a source has that kind's label.
func (s *applier) writersOfUnownedSources(ctx context.Context) (all []candidate) {
	for _, kind := range writerKinds {
		written, places := sets.Set[object.Key]{}, sets.Set[string]{}
		for key, live := range s.HubView().Others {
			hasOwner := live.Attachments != nil && tenancy.ControllerOf(live.Attachments.Owners) != nil
			if s.HadSource(key) && live.Labels[kind.Label] != "" && !hasOwner {
				written.Insert(key)
				places.Insert(key.Namespace)
			}
		}
		for _, namespace := range sets.List(places) {
			writers, err := kind.List(ctx, s.hub, namespace)
			if err != nil {
				s.Warn("It is unknown whether %s that renew sources in namespace %s are missing from the files: %s", kind.Plural, namespace, kube.Cause(err))
			}
			for _, w := range writers {
				if key := secretKey(namespace, w.SecretName()); written.Has(key) {
					all = append(all, candidate{resource: resource{gvk: w.GroupVersionKind()}, Object: w, leaves: &key})
				}
			}
		}
	}
	return all
}

func (s *applier) readOwner(ctx context.Context, o owner) (candidate, error) {
	// Find also says why a kind could not be copied, which does not matter here.
	kind, err := s.hub.Catalog.Find(o.kind.String())
	if kind.ID == "" {
		return candidate{}, err
	}
	live, err := s.hub.GetMetadata(ctx, kind.Resource(), o.namespace, o.name)
	return candidate{resource: resource{gvk: kind.GVK}, Object: live}, err
}
