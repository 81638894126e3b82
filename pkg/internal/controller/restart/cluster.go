package restart

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// clusterWorkloads reads and restarts the labelled workloads of one cluster.
type clusterWorkloads interface {
	workloads.PodLister
	foreignCluster
	Health() health.WatchStatus
	InNamespace(namespace string) []rotation.LabelledWorkload
	RollingNamespaces() sets.Set[string]
	SetNotes(*rotation.Workload, rotation.RestartNotes)
	Announce(namespace string, labelled []rotation.LabelledWorkload)
	WhatIsLacking(context.Context, rotation.LabelledWorkload) (rotation.Lack, error)
	// Restart fails with a conflict unless the API server has this very version of the workload.
	Restart(ctx context.Context, w *rotation.Workload, stamp world.Stamp) error
}

// patchable adds the requests of this package to a cluster's cache.
type patchable struct{ *workloads.ClusterCache }

// Restart puts the reply into the cache, so that the rollout holds its restart slot before the watch shows it.
func (c patchable) Restart(ctx context.Context, w *rotation.Workload, stamp world.Stamp) error {
	stored, err := kube.Restart(ctx, c.API(w.Kind), w.Key, w.UID, w.Version, stamp.String())
	if err == nil {
		c.Put(w.Kind, stored)
	}
	return err
}

func (c patchable) WhatIsLacking(ctx context.Context, w rotation.LabelledWorkload) (rotation.Lack, error) {
	return usage.WhatIsLacking(ctx, c.Client(), w.Namespace, w.NeedsBeyondCopies())
}

func (c patchable) Get(ctx context.Context, key object.Key) (kinds.Object, error) {
	return c.API(key.Kind).Get(ctx, key.Namespace, key.Name)
}

func (c patchable) Secrets() secretWriter { return c.Client().Secrets }

// clusterMemory is what the reconciler keeps for one cluster. A new leader starts without it.
type clusterMemory struct {
	slots   slots
	foreign *foreignMemory
	// lock guards the map warned. Only a namespace's own reconcile uses its entry.
	lock   sync.Mutex
	warned map[string]warnings
}

// warnings has what Events have said about each workload of a namespace.
type warnings map[types.UID]warned

type warned struct {
	// copies and foreign are the newest stamps for which an Event has said that the workload is not restarted.
	copies, foreign world.Stamp
	// lasting is the problem that was last reported, and that is not tied to any change.
	lasting string
}

func newClusterMemory(rules *settings.Rules) *clusterMemory {
	return &clusterMemory{slots: slots{rules: rules}, foreign: newForeignMemory(rules), warned: map[string]warnings{}}
}

func (m *clusterMemory) warnedIn(namespace string) warnings {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.warned[namespace]
}

func (m *clusterMemory) setWarned(namespace string, given warnings) {
	m.lock.Lock()
	defer m.lock.Unlock()
	if len(given) == 0 {
		delete(m.warned, namespace)
	} else {
		m.warned[namespace] = given
	}
}
