package snapshot

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// WhereItIs returns the clusters that have the object itself, which ReadAnyUsage was asked about. That is the hub, or
// the members for an object that only they have. It is none for a source that has been deleted.
func (u SourceUsage) WhereItIs(ctx context.Context, kind kinds.Kind, key object.Key) (ids []cluster.ID) {
	if u.Source != nil {
		return []cluster.ID{cluster.Hub}
	}
	if _, err := u.hub.For(kind).Get(ctx, key.Namespace, key.Name); !apierrors.IsNotFound(err) {
		return []cluster.ID{cluster.Hub}
	}
	if !u.Foreign {
		return nil
	}
	// A member that does not answer is included, so that what cannot be read there is reported.
	for _, view := range u.Clusters[1:] {
		obj, err := view.Client.For(kind).Get(ctx, key.Namespace, key.Name)
		if err == nil && isForeign(u.hub.Rules, kind, obj) || err != nil && !apierrors.IsNotFound(err) {
			ids = append(ids, view.ID)
		}
	}
	return ids
}
