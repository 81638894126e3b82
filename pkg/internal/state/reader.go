package state

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/source"
)

// reader is what the barrier asks of the hub's API server.
type reader interface {
	// Source reads one source. It is nil if the object does not exist, or is no longer a source. The latter is returned as unmarked.
	Source(ctx context.Context, key object.Key) (src *source.Source, unmarked metav1.Object, err error)
	// CatchUp brings the world's Tenants, namespaces and members up to date.
	CatchUp(ctx context.Context) error
	// Unchanged reads the objects one by one, and says whether all of them still have those versions.
	Unchanged(ctx context.Context, objects plan.Dependencies) (bool, error)
	// RereadNamespace brings one namespace up to date.
	RereadNamespace(ctx context.Context, name string) error
	// Complete says whether every labelled object of this kind in this namespace is among the pending sources.
	Complete(key object.Key) bool
}

type hubReader struct{ *State }

func (r hubReader) Source(ctx context.Context, key object.Key) (*source.Source, metav1.Object, error) {
	copies := r.Hub.Copies(key.Kind)
	if copies == nil || copies.sources == nil {
		return nil, nil, fmt.Errorf("reading %s %s: %w", key.Kind, key.Path(), kube.ErrNotServed)
	}
	obj, err := copies.API.Get(ctx, key.Namespace, key.Name)
	switch {
	case client.IgnoreNotFound(err) != nil:
		return nil, nil, fmt.Errorf("reading %s %s: %w", key.Kind, key.Path(), err)
	case err != nil:
		return nil, nil, nil //nolint:nilerr // Absence is an answer.
	case source.Classify(r.Rules(), copies.Kind, obj) != source.Marked:
		return nil, obj, nil
	}
	copies.sources.Put(obj)
	return source.Read(r.Rules(), copies.Kind, obj), nil, nil
}

func (r hubReader) CatchUp(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, catchUp := range []func(context.Context) error{r.tenants.CatchUp, r.Hub.Namespaces.CatchUp, r.Members.CatchUp} {
		group.Go(func() error { return catchUp(ctx) })
	}
	return group.Wait()
}

var errChanged = errors.New("an object has changed")

func (r hubReader) Unchanged(ctx context.Context, objects plan.Dependencies) (bool, error) {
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
	// The controller may list MemberClusters but not get them, so each is read as a list of one.
	for name, version := range objects.Members {
		group.Go(func() error {
			list, err := hub.Members.Named(name).ListMetadata(ctx, metav1.ListOptions{})
			if err == nil && (len(list.Items) != 1 || list.Items[0].ResourceVersion != version) {
				return errChanged
			}
			return err
		})
	}
	if err := group.Wait(); !errors.Is(err, errChanged) {
		return err == nil, err
	}
	return false, nil
}

func (r hubReader) RereadNamespace(ctx context.Context, name string) error {
	_, _, err := r.Hub.Namespaces.Reread(ctx, cache.Key{Name: name})
	return err
}

func (r hubReader) Complete(key object.Key) bool {
	copies := r.Hub.Copies(key.Kind)
	return copies != nil && copies.sources != nil && !copies.sources.Overflowed(key.Namespace)
}
