package secondcontroller

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
)

// deliveries has a probe, whose reads fail from some time on.
type deliveries struct {
	basetest.Calls
	failFrom time.Time
	failure  error
}

func (d *deliveries) Get(context.Context, string, string) (*v1alpha1.Delivery, error) {
	if time.Now().Before(d.failFrom) {
		return &v1alpha1.Delivery{}, nil
	}
	return &v1alpha1.Delivery{}, d.failure
}

func (d *deliveries) Create(_ context.Context, probe *v1alpha1.Delivery) (*v1alpha1.Delivery, error) {
	return probe, d.Add("create")
}

func (d *deliveries) Delete(context.Context, string, string, types.UID, string) error {
	return d.Add("delete")
}

func TestSecondControllerShowsItselfByDeletingTheProbe(t *testing.T) {
	for name, c := range map[string]struct {
		create, read, wantErr error
		running               bool
		took                  time.Duration
		calls                 []string
	}{
		"nobody deletes it":          {took: probeFor, calls: []string{"create", "delete"}},
		"an earlier run has left it": {create: apierrors.NewAlreadyExists(schema.GroupResource{}, ""), took: probeFor, calls: []string{"create", "delete"}},
		"it is deleted":              {read: basetest.ErrNotFound, running: true, took: time.Second, calls: []string{"create"}},
		"it cannot be read":          {read: basetest.ErrInternal, wantErr: basetest.ErrInternal, took: time.Second, calls: []string{"create"}},
		"it cannot be made":          {create: basetest.ErrInternal, wantErr: basetest.ErrInternal, calls: []string{"create"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			api := &deliveries{failFrom: began.Add(time.Second), failure: c.read}
			api.Fail("create", c.create)
			running, err := Detector{Deliveries: api, Garden: "garden", Clock: clock.RealClock{}}.IsRunning(t.Context())
			if running != c.running || !errors.Is(err, c.wantErr) || time.Since(began) != c.took {
				t.Errorf("%s: got %t and the error %v after %s", name, running, err, time.Since(began))
			}
			api.Expect(t, c.calls...)
		})
	}
}
