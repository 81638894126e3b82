package delivery

import (
	"context"
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// write stores the status, if it has changed.
func (r *Reconciler) write(ctx context.Context, name cache.Key, o observed, have *v1alpha1.Delivery) error {
	next, send := &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}, r.Client.Deliveries.Create
	if have != nil {
		next, send = have.DeepCopy(), r.Client.Deliveries.Update
	}
	before := next.Status.DeepCopy()
	var targets tally.Targets
	if (o.counted || o.RemovalHeld > 0) && o.reason() != v1alpha1.ReasonDelivered {
		targets = r.Progress.Targets(o.key)
	}
	o.fill(&next.Status, targets)
	// The name of the record shows a later leader that there has been one, should it be lost.
	if o.counted && o.rotation.Record != "" {
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, v1alpha1.AnnotationRecord, o.rotation.Record)
	} else if o.counted && o.rotation.Wave == nil {
		delete(next.Annotations, v1alpha1.AnnotationRecord)
	}
	if delete(next.Annotations, v1alpha1.AnnotationRemembered); len(o.remembered) > 0 {
		metav1.SetMetaDataAnnotation(&next.ObjectMeta, v1alpha1.AnnotationRemembered, strings.Join(o.remembered, ","))
	}
	if have != nil && equality.Semantic.DeepEqual(*before, next.Status) && maps.Equal(have.Annotations, next.Annotations) {
		return nil
	}
	if o.source != nil || o.RemovalHeld > 0 {
		next.OwnerReferences = o.owners()
	}
	remade := r.pacer.wrote(name) && have == nil
	if remade && len(next.OwnerReferences) > 0 {
		if exists, err := r.sourceExists(ctx, o); !exists {
			return err
		}
	}
	stored, err := send(ctx, next)
	// A controller with another garden deletes our Deliveries, since it knows no source of theirs.
	if remade && err == nil {
		r.SuspectRival()
	}
	if kube.LostRace(err) || (apierrors.IsNotFound(err) && have != nil) {
		_, _, err = r.deliveries.Reread(ctx, name)
		return err
	} else if err != nil {
		return err
	}
	r.deliveries.Put(stored)
	r.warn(ctx, o, &next.Status, before)
	return nil
}

// sourceExists asks the server about a source whose Delivery has vanished. Kubernetes deletes a Delivery with its
// source, and would delete it as often as we made it while our watch on sources lags or fails.
func (r *Reconciler) sourceExists(ctx context.Context, o observed) (bool, error) {
	live, err := r.Client.Metadata.Resource(o.kind.Resource()).Namespace(o.key.Namespace).Get(ctx, o.key.Name, metav1.GetOptions{})
	return err == nil && live.UID == o.source.UID, client.IgnoreNotFound(err)
}

func (r *Reconciler) delete(ctx context.Context, d *v1alpha1.Delivery) error {
	if d.DeletionTimestamp != nil {
		return nil
	}
	err := client.IgnoreNotFound(r.Client.Deliveries.Delete(ctx, d.Namespace, d.Name, d.UID, d.ResourceVersion))
	if err == nil {
		r.deliveries.Forget(cache.KeyOf(d), d.ResourceVersion)
	}
	return err
}
