package state

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/barrier"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// hubReader implements barrier.Reader with requests to the hub's API server.
type hubReader struct{ *State }

func (r hubReader) Source(ctx context.Context, key object.Key) (*source.Source, metav1.Object, error) {
	ofKind := r.Hub.Copies(key.Kind)
	if ofKind == nil || ofKind.sources == nil {
		return nil, nil, fmt.Errorf("reading %s %s: %w", key.Kind, key.Path(), kube.ErrNotServed)
	}
	obj, err := ofKind.API.Get(ctx, key.Namespace, key.Name)
	switch {
	case client.IgnoreNotFound(err) != nil:
		return nil, nil, fmt.Errorf("reading %s %s: %w", key.Kind, key.Path(), err)
	case err != nil:
		return nil, nil, nil //nolint:nilerr // Absence is an answer.
	case source.Classify(r.Rules(), ofKind.Kind, obj) != source.Marked:
		return nil, obj, nil
	}
	ofKind.sources.Put(obj)
	return source.Read(r.Rules(), ofKind.Kind, obj), nil, nil
}

func (r hubReader) CatchUp(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, catchUp := range []func(context.Context) error{r.tenants.CatchUp, r.Hub.Namespaces.CatchUp, r.MemberClusters.CatchUp} {
		group.Go(func() error { return catchUp(ctx) })
	}
	return group.Wait()
}

// errChanged stops the other reads of Unchanged as soon as one object differs.
var errChanged = errors.New("an object has changed")

func (r hubReader) Unchanged(ctx context.Context, objects barrier.Dependencies) (bool, error) {
	const atOnce = 8
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	hub := r.Hub.Client
	check := func(resource schema.GroupVersionResource, name, version string) error {
		live, err := hub.Metadata.Resource(resource).Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			live, err = &metav1.PartialObjectMetadata{}, nil
		}
		if err == nil && live.ResourceVersion != version {
			return errChanged
		}
		return err
	}
	for resource, versions := range map[schema.GroupVersionResource]map[string]string{
		hub.Tenants.GroupVersionResource: objects.Tenants, hub.Namespaces.GroupVersionResource: objects.Namespaces,
	} {
		for name, version := range versions {
			group.Go(func() error { return check(resource, name, version) })
		}
	}
	if objects.Members != nil {
		group.Go(func() error { return r.checkMembers(ctx, objects.Members) })
	}
	if err := group.Wait(); !errors.Is(err, errChanged) {
		return err == nil, err
	}
	return false, nil
}

func (r hubReader) checkMembers(ctx context.Context, versions map[string]string) error {
	// One more than the world has is enough to show that there is a new one.
	list, err := r.Hub.Client.Members.ListMetadata(ctx, metav1.ListOptions{Limit: int64(len(versions)) + 1})
	if err != nil {
		return err
	}
	differs := func(m metav1.PartialObjectMetadata) bool { return m.ResourceVersion != versions[m.Name] }
	if len(list.Items) != len(versions) || list.Continue != "" || slices.ContainsFunc(list.Items, differs) {
		return errChanged
	}
	return nil
}

func (r hubReader) RereadNamespace(ctx context.Context, name string) error {
	_, _, err := r.Hub.Namespaces.Reread(ctx, cache.Key{Name: name})
	return err
}

func (r hubReader) Complete(key object.Key) bool {
	ofKind := r.Hub.Copies(key.Kind)
	return ofKind != nil && ofKind.sources != nil && !ofKind.sources.Overflowed(key.Namespace)
}
