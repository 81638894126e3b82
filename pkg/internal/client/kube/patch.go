package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Patch calls change on a copy of have, and sends the difference as a merge patch. have need not be the whole object,
// and the fields that it lacks stay as they are. The server refuses the patch if the object's UID or resourceVersion
// differs from have's.
func (r *Resource[T]) Patch(ctx context.Context, have T, change func(T)) (T, error) {
	patch, err := mergePatch(have, change)
	if err != nil {
		return r.empty(), err
	}
	return r.RawPatch(ctx, have.GetNamespace(), have.GetName(), types.MergePatchType, patch)
}

// PatchMetadata is Patch for labels and annotations alone.
func (r *Resource[T]) PatchMetadata(ctx context.Context, have metav1.ObjectMeta, change func(object.Metadata)) (T, error) {
	patch, err := mergePatch(&metav1.PartialObjectMetadata{ObjectMeta: have}, func(obj *metav1.PartialObjectMetadata) { change(object.MetadataOf(obj)) })
	if err != nil {
		return r.empty(), err
	}
	return r.RawPatch(ctx, have.Namespace, have.Name, types.MergePatchType, patch)
}

// PatchAnyVersion sends the difference between two whole objects as a merge patch. The server refuses
// it if the object has another UID. What others have changed since have was read stays as it is.
func (r *Resource[T]) PatchAnyVersion(ctx context.Context, have, want T) (T, error) {
	before := have.DeepCopyObject().(T)
	before.SetUID("")
	patch, err := client.MergeFrom(before).Data(want)
	if err != nil {
		return r.empty(), err
	}
	return r.write(ctx, r.in(r.rest.Patch(types.MergePatchType), have.GetNamespace()).Name(have.GetName()).Body(patch), want)
}

// RawPatch applies a patch that was made elsewhere.
func (r *Resource[T]) RawPatch(ctx context.Context, namespace, name string, kind types.PatchType, patch []byte) (T, error) {
	return r.write(ctx, r.in(r.rest.Patch(kind), namespace).Name(name).Body(patch), nil)
}

func mergePatch[T kinds.Object](have T, change func(T)) ([]byte, error) {
	before, after := have.DeepCopyObject().(T), have.DeepCopyObject().(T)
	meta := object.MetadataOf(have).Clone()
	after.SetLabels(meta.Labels)
	after.SetAnnotations(meta.Annotations)
	change(after)

	// have may lack some of the object's labels and annotations. If change removes the last key that have knows of, the
	// patch would remove the whole map, including the keys that have lacks. The same placeholder key on both sides
	// keeps the maps, and does not show in the patch.
	for _, obj := range []T{before, after} {
		meta := object.MetadataOf(obj).Clone()
		meta.Labels[""], meta.Annotations[""] = "", ""
		obj.SetLabels(meta.Labels)
		obj.SetAnnotations(meta.Annotations)
	}
	// Clearing the UID on one side puts it into the patch, where it acts as a precondition.
	before.SetUID("")
	return client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}).Data(after)
}
