// Package publisher writes the controller's settings where the commands look for them. The record
// also shows when two controllers with different gardens have been started in one cluster.
package publisher

import (
	"context"
	"encoding/json"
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
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

const (
	// probeFor is how long a running controller gets to show itself.
	probeFor   = 4 * time.Second
	probeEvery = 200 * time.Millisecond
	// recheckGap spaces the reads that Recheck asks for.
	recheckGap = 5 * time.Second
)

// ErrRival ends a controller that has found another at work.
var ErrRival = errors.New("another Allotment controller is running")

// Publisher publishes the settings while its manager leads.
type Publisher struct {
	client   *kube.Client
	settings settings.Settings
	cleared  chan struct{}
	recheck  schedule.Signal
}

// New returns a publisher.
func New(client *kube.Client, s settings.Settings) *Publisher {
	return &Publisher{client: client, settings: s, cleared: make(chan struct{}), recheck: schedule.NewSignal()}
}

// Cleared is closed once the controller may begin to write: no other was found, or none could be looked for.
func (p *Publisher) Cleared() <-chan struct{} { return p.cleared }

// Recheck asks for another look. Two controllers that start together can miss each other at first.
func (p *Publisher) Recheck() { p.recheck.Send() }

// Probe names the Delivery with which this controller looks for another.
func (p *Publisher) Probe() cache.Key {
	return cache.Key{Namespace: settings.Namespace, Name: "allotment-probe." + p.settings.Garden}
}

// Start returns ErrRival, or nil when ctx ends. The commands can do without the settings, so no other failure stops anything.
func (p *Publisher) Start(ctx context.Context) error {
	goAhead := sync.OnceFunc(func() { close(p.cleared) })
	for pause, failing := schedule.ReadBackoff(), false; ; {
		err := p.publish(ctx)
		if errors.Is(err, ErrRival) {
			return err
		}
		goAhead()
		if err != nil && !failing && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot publish the settings; the commands will need flags")
		}
		if failing = err != nil; failing && !apierrors.IsForbidden(err) {
			if !schedule.Sleep(ctx, pause.Step()) {
				return nil
			}
		} else if !schedule.Sleep(ctx, recheckGap) || !p.recheck.Await(ctx) {
			return nil
		}
	}
}

func (p *Publisher) publish(ctx context.Context) error {
	encoded, err := json.Marshal(p.settings)
	if err != nil {
		return err
	}
	data := map[string]string{settings.Key: string(encoded)}
	return retry.OnError(retry.DefaultRetry, kube.LostRace, func() error {
		record, err := p.client.ConfigMaps.Get(ctx, settings.Namespace, settings.Name)
		if apierrors.IsNotFound(err) {
			_, err = p.client.ConfigMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: settings.Namespace, Name: settings.Name}, Data: data})
			return err
		}
		if err != nil || maps.Equal(record.Data, data) {
			return err
		}
		if err := p.yieldTo(ctx, record); err != nil {
			return err
		}
		record.Data = data
		_, err = p.client.ConfigMaps.Update(ctx, record)
		return err
	})
}

// yieldTo returns ErrRival if the record names another garden, and its controller is still running.
func (p *Publisher) yieldTo(ctx context.Context, record *corev1.ConfigMap) error {
	var theirs settings.Settings
	if json.Unmarshal([]byte(record.Data[settings.Key]), &theirs) != nil || theirs.Garden == p.settings.Garden {
		return nil //nolint:nilerr // A damaged record names nobody, and is replaced.
	}
	running, err := p.anotherIsRunning(ctx)
	if running {
		return fmt.Errorf("%w with the garden %q, and this one has %q; they would undo each other's work, so stop that one first, or correct --garden-namespace",
			ErrRival, theirs.Garden, p.settings.Garden)
	}
	return err
}

// anotherIsRunning makes a Delivery that has no source, and sees whether it is deleted. Every
// running controller deletes those, so this needs no heartbeat and no right beyond the usual ones.
func (p *Publisher) anotherIsRunning(ctx context.Context) (bool, error) {
	name := p.Probe()
	_, err := p.client.Deliveries.Create(ctx, &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}})
	if client.IgnoreAlreadyExists(err) != nil {
		return false, err
	}
	var probe *v1alpha1.Delivery
	for deadline := time.Now().Add(probeFor); time.Now().Before(deadline) && schedule.Sleep(ctx, probeEvery); {
		if probe, err = p.client.Deliveries.Get(ctx, name.Namespace, name.Name); err != nil {
			return apierrors.IsNotFound(err), client.IgnoreNotFound(err)
		}
	}
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	return false, client.IgnoreNotFound(p.client.Deliveries.Delete(ctx, name.Namespace, name.Name, probe.UID, ""))
}
