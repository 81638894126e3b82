package bulk

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// Edit reads an object and patches what change makes of it, unless the object is gone or change leaves it as it is. It starts
// over after a conflict, because the controller may write the object at any moment.
func Edit[T kinds.Object](ctx context.Context, api *kube.Resource[T], namespace, name string, change func(T)) error {
	return retry.RetryOnConflict(ConflictBackoff, func() error {
		have, err := api.Get(ctx, namespace, name)
		if err != nil {
			return client.IgnoreNotFound(err)
		}
		want := have.DeepCopyObject().(T)
		if change(want); !equality.Semantic.DeepEqual(have, want) {
			_, err = api.Patch(ctx, have, change)
		}
		return client.IgnoreNotFound(err)
	})
}
