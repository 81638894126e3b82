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

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// owner is an object that owns a source, so that Kubernetes deletes the source with it. Its own kind is not judged. A
// SealedSecret is an example.
type owner struct {
	kind            schema.GroupKind
	namespace, name string
}

// missingOwners returns the owners of sources that --prune covers, and that are missing from the files.
func (s *applier) missingOwners(ctx context.Context, req request) (all []candidate) {
	inFiles := sets.Set[owner]{}
	for _, m := range req.Manifests {
		inFiles.Insert(owner{m.GroupVersionKind().GroupKind(), cmp.Or(m.GetNamespace(), req.Namespace), m.GetName()})
	}
	owned := map[owner][]object.Key{}
	var owners []owner
	for _, key := range slices.SortedFunc(maps.Keys(s.World.Sources.ByKey), object.Key.Compare) {
		if o, has := s.ownerOf(key); has && !inFiles.Has(o) {
			owned[o] = append(owned[o], key)
			if len(owned[o]) == 1 {
				owners = append(owners, o)
			}
		}
	}
	for _, o := range owners {
		switch c, err := s.readOwner(ctx, o); {
		case apierrors.IsNotFound(err):
		case err != nil:
			s.Warn("It is unknown whether %s goes with its owner, %s %s, which is not in the files: %s", s.Label(owned[o][0]), o.kind.Kind, o.name, kube.Cause(err))
		case req.Selector == nil || req.Selector.Matches(labels.Set(c.GetLabels())):
			c.sources = owned[o]
			all = append(all, c)
		}
	}
	return all
}

func (s *applier) ownerOf(source object.Key) (o owner, has bool) {
	live := s.HubView().Others[source]
	if live == nil || live.Attachments == nil {
		return o, false
	}
	ref := tenancy.ControllerOf(live.Attachments.Owners)
	if ref == nil {
		return o, false
	}
	o = owner{schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind(), source.Namespace, ref.Name}
	return o, !slices.ContainsFunc(s.resources(), func(r resource) bool { return r.gvk.GroupKind() == o.kind })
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
