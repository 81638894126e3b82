// Package settingswriter publishes the controller's settings in the ConfigMap where the commands look for them.
// If that ConfigMap names another garden, it first makes sure that the controller of that garden has stopped.
package settingswriter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// recheckGap spaces the reads that Recheck asks for.
const recheckGap = 5 * time.Second

var errSecondController = errors.New("another Allotment controller is running")

// Client reads and writes ConfigMaps on the API server.
type Client interface {
	Get(ctx context.Context, namespace, name string) (*corev1.ConfigMap, error)
	Create(context.Context, *corev1.ConfigMap) (*corev1.ConfigMap, error)
	Update(context.Context, *corev1.ConfigMap) (*corev1.ConfigMap, error)
}

// SecondController finds out whether another Allotment controller is at work in the cluster.
type SecondController interface {
	IsRunning(context.Context) (bool, error)
}

// Config is what the writer works with.
type Config struct {
	Settings         settings.Settings
	ConfigMaps       Client
	SecondController SecondController
}

// Writer publishes the settings while its manager leads.
type Writer struct {
	Config
	cleared chan struct{}
	recheck schedule.Signal
}

// New returns a writer.
func New(config Config) *Writer {
	return &Writer{Config: config, cleared: make(chan struct{}), recheck: schedule.NewSignal()}
}

// Cleared is closed once this controller may begin to write: no second controller was found, or the search has failed.
func (w *Writer) Cleared() <-chan struct{} { return w.cleared }

// Recheck has the ConfigMap read again. Two controllers that start together can miss each other at first.
func (w *Writer) Recheck() { w.recheck.Send() }

// Start returns an error, which ends this controller, if it finds a second one. Otherwise it returns nil when ctx ends.
// The commands can do without the settings, so no other failure stops anything.
func (w *Writer) Start(ctx context.Context) error {
	goAhead := sync.OnceFunc(func() { close(w.cleared) })
	backoff := schedule.ReadBackoff()
	wasFailing := false
	for ctx.Err() == nil {
		err := w.publish(ctx)
		if errors.Is(err, errSecondController) {
			return err
		}
		goAhead()
		if err != nil && !wasFailing && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot publish the settings; the commands will need flags")
		}
		wasFailing = err != nil
		if err != nil && !apierrors.IsForbidden(err) {
			schedule.Sleep(ctx, backoff.Step())
		} else {
			schedule.Sleep(ctx, recheckGap)
			w.recheck.Await(ctx)
		}
	}
	return nil
}

func (w *Writer) publish(ctx context.Context) error {
	data, err := w.Settings.Encode()
	if err != nil {
		return err
	}
	return retry.OnError(retry.DefaultRetry, kube.LostRace, func() error {
		stored, err := w.ConfigMaps.Get(ctx, settings.Namespace, settings.Name)
		if apierrors.IsNotFound(err) {
			_, err = w.ConfigMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: settings.Namespace, Name: settings.Name}, Data: data})
			return err
		}
		if err != nil || maps.Equal(stored.Data, data) {
			return err
		}
		if err := w.refuseSecondController(ctx, stored); err != nil {
			return err
		}
		stored.Data = data
		_, err = w.ConfigMaps.Update(ctx, stored)
		return err
	})
}

// refuseSecondController returns errSecondController if the ConfigMap names another garden, whose controller is still running.
func (w *Writer) refuseSecondController(ctx context.Context, stored *corev1.ConfigMap) error {
	theirs, err := settings.Decode(stored.Data)
	if err != nil || theirs.Garden == w.Settings.Garden {
		return nil //nolint:nilerr // A damaged ConfigMap names no garden, and is replaced.
	}
	running, err := w.SecondController.IsRunning(ctx)
	if running {
		return fmt.Errorf("%w with the garden %q, and this one has %q; they would undo each other's work, so stop that one first, or correct --garden-namespace",
			errSecondController, theirs.Garden, w.Settings.Garden)
	}
	return err
}
