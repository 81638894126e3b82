// Package secondcontroller finds out whether another Allotment controller is at work in the cluster. Two controllers
// with different gardens would undo each other's work.
//
// It makes a probe Delivery, which has no source, and sees whether that is deleted. Every running controller deletes
// such Deliveries, so this needs no heartbeat and no right beyond the usual ones.
package secondcontroller

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// probeFor is how long a running controller gets to delete the probe.
	probeFor  = 4 * time.Second
	readEvery = 200 * time.Millisecond
)

// Client reads and writes Deliveries on the API server.
type Client interface {
	Get(ctx context.Context, namespace, name string) (*v1alpha1.Delivery, error)
	Create(context.Context, *v1alpha1.Delivery) (*v1alpha1.Delivery, error)
	Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
}

// Detector looks for a second controller.
type Detector struct {
	Deliveries Client
	// Garden is this controller's garden.
	Garden string
	Clock  clock.PassiveClock
}

// Probe names the probe Delivery. This controller must leave it alone.
func (d Detector) Probe() types.NamespacedName {
	return types.NamespacedName{Namespace: settings.Namespace, Name: "allotment-probe." + d.Garden}
}

// IsRunning says whether a second controller is running. It takes a few seconds to say no.
func (d Detector) IsRunning(ctx context.Context) (bool, error) {
	name := d.Probe()
	_, err := d.Deliveries.Create(ctx, &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}})
	if client.IgnoreAlreadyExists(err) != nil {
		return false, err
	}
	createdAt := d.Clock.Now()
	for schedule.Sleep(ctx, readEvery) {
		probe, err := d.Deliveries.Get(ctx, name.Namespace, name.Name)
		if err != nil {
			return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
		}
		if d.Clock.Since(createdAt) >= probeFor {
			return false, client.IgnoreNotFound(d.Deliveries.Delete(ctx, name.Namespace, name.Name, probe.UID, ""))
		}
	}
	return false, ctx.Err()
}
