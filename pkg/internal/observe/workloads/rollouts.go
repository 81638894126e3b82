package workloads

import (
	"context"
	"errors"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// askForRolloutsEvery is how often a cluster without Argo Rollouts is asked whether it has gained them. A watch on the
// CRD would need a right of its own, and would be renewed as often.
const askForRolloutsEvery = 20 * time.Second

// followRollouts watches the labelled Rollouts for as long as the cluster has their CRD. It calls answered each
// time that it has either begun to watch them, or found that it cannot.
func (c *ClusterCache) followRollouts(ctx context.Context, answered func()) {
	log, toldOfRight := logr.FromContextOrDiscard(ctx), false
	for {
		var served, allowed bool
		if !schedule.Retry(ctx, "Cannot learn whether the cluster has Argo Rollouts", func(ctx context.Context) (err error) {
			served, allowed, err = c.askForRollouts(ctx)
			return err
		}) {
			return
		}
		if allowed {
			c.watchRollouts(ctx, answered)
			continue
		}
		// An installation from before it had the right must go on restarting the other kinds.
		if served && !toldOfRight {
			toldOfRight = true
			log.Error(rights.ErrMissing, "Argo Rollouts are not restarted, and do not count in waves; allow get, list, watch and patch on rollouts.argoproj.io")
		}
		answered()
		if !schedule.Sleep(ctx, askForRolloutsEvery) {
			return
		}
	}
}

func (c *ClusterCache) askForRollouts(ctx context.Context) (served, allowed bool, err error) {
	if served, err = c.client.ServesRollouts(ctx); !served {
		return false, false, err
	}
	_, err = c.apis[kinds.Rollouts].ListMetadata(ctx, metav1.ListOptions{Limit: 1})
	if apierrors.IsForbidden(err) {
		return true, false, nil
	}
	return true, err == nil, err
}

// watchRollouts returns when ctx ends, or when the CRD has gone.
func (c *ClusterCache) watchRollouts(ctx context.Context, answered func()) {
	watching, stop := context.WithCancel(ctx)
	defer stop()
	store := c.newStore(kinds.Rollouts, func(obj kinds.Object) *rotation.Workload { return c.readRollout(watching, obj) })
	c.rollouts.Store(store)
	c.connection.Watch(watching, kinds.Rollouts, store)
	answered()
	for schedule.Sleep(ctx, time.Second) {
		if errors.Is(store.Health().ListErr, kube.ErrNotServed) {
			store.Clear()
			c.rollouts.Store(nil)
			return
		}
	}
}

// readRollout holds the watch up until the template of a workloadRef has been read. A Rollout without its template
// would seem to read no copy, and no wave would wait for it. Argo annotates the Rollout whenever that template changes,
// which brings us here again.
func (c *ClusterCache) readRollout(ctx context.Context, obj kinds.Object) *rotation.Workload {
	w := rotation.ReadWorkload(obj, c.clock.Now())
	schedule.Retry(ctx, "Cannot read the Deployment that a Rollout refers to", func(ctx context.Context) error {
		return usage.ResolveTemplate(ctx, c.client, w)
	})
	return w
}
