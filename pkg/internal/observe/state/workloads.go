package state

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// ObservedWorkload is a labelled workload as its cache had it at one moment.
type ObservedWorkload struct {
	Workload *rotation.Workload
	Notes    rotation.RestartNotes
	// Uses has the references of the workload's template, and those of the volumes that it claims.
	Uses []rotation.Use
	// Foreign is what is known of the objects that the namespace's workloads with restart-any read.
	Foreign rotation.ForeignObjects
}

// SourceWorkload is a workload that uses a copy of one source.
type SourceWorkload struct {
	rotation.WorkloadEvidence
	// Labelled has only the copies of that source.
	Labelled rotation.LabelledWorkload
}

// WithCopies pairs some workloads of one namespace with the copies that they use now.
func (c *Connection) WithCopies(namespace string, workloads []ObservedWorkload) []rotation.LabelledWorkload {
	v := c.view()
	defer v.close()
	t, all := v.target(namespace), make([]rotation.LabelledWorkload, len(workloads))
	for i, w := range workloads {
		all[i] = v.withCopies(t, w)
	}
	return all
}

// WorkloadsUsing picks, from some workloads of one namespace, those that use a copy of a source. With onTrial it also
// compares their copies with the stable content and the content on trial.
func (c *Connection) WorkloadsUsing(src *source.Source, namespace string, workloads []ObservedWorkload, onTrial bool, now time.Time) (using []SourceWorkload) {
	v := c.view()
	defer v.close()
	t := v.target(namespace)
	for _, w := range workloads {
		labelled := v.withCopies(t, w)
		ofSource := labelled.Of(src.Key)
		if len(ofSource) == 0 {
			continue
		}
		// The workload's status depends on its other copies too, so they are dropped only afterwards.
		found := SourceWorkload{WorkloadEvidence: labelled.Evidence(c.ID(), src.Key, now), Labelled: labelled}
		found.Labelled.Copies = ofSource
		if onTrial {
			found.CompareCopies(v.Planner, t, src, ofSource, now)
		}
		using = append(using, found)
	}
	return using
}

func (v view) withCopies(t audience.Target, w ObservedWorkload) rotation.LabelledWorkload {
	labelled := rotation.LabelledWorkload{Workload: w.Workload, RestartNotes: w.Notes, Margin: v.World.Rules.Margin()}
	labelled.Held, labelled.Paused = t.Hold.IsSet() || t.Type == audience.Ignored, t.Hold.IsSet()
	for _, use := range w.Uses {
		if used, isCopy := v.usedCopy(t.Name, use); isCopy {
			labelled.Copies = append(labelled.Copies, used)
		}
	}
	labelled.AddForeign(w.Uses, w.Foreign)
	return labelled
}

// usedCopy is false unless a reference leads to a copy whose changes matter to a running pod.
func (v view) usedCopy(namespace string, use rotation.Use) (rotation.UsedCopy, bool) {
	used := rotation.UsedCopy{Use: use, Copy: v.contents.Lookup(use.In(namespace))}
	return used, used.Copy.IsCopy(v.contents.HubID) && used.Counts()
}

// SourceBehind returns the source of the copy that a workload's reference leads to, if it leads to a copy.
func (c *Connection) SourceBehind(namespace string, use rotation.Use) (object.Key, bool) {
	v := c.view()
	defer v.close()
	used, isCopy := v.usedCopy(namespace, use)
	if !isCopy {
		return object.Key{}, false
	}
	return used.Source(), true
}

// HealthOfWorkloads says whether the cluster's watches of workloads, and of the copies that they may use, are healthy.
func (c *Connection) HealthOfWorkloads() health.WatchStatus {
	c.state.guard.RLock()
	defer c.state.guard.RUnlock()
	return c.state.live.Health.Of(func(watched health.Watched) bool {
		return watched.Cluster == c.ID() && (watched.Resource.HasKeys() || watched.Resource.IsWorkload())
	})
}

// HealthOfMetadata says whether the cluster's watch on the metadata of all Secrets, or of all ConfigMaps, is healthy.
func (c *Connection) HealthOfMetadata(kind kinds.ID) health.WatchStatus {
	c.state.guard.RLock()
	defer c.state.guard.RUnlock()
	return c.state.live.Health.Of(func(watched health.Watched) bool {
		return watched.Cluster == c.ID() && watched.Resource == kind.Metadata()
	})
}
