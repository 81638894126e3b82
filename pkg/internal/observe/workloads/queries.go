package workloads

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// A workload must never seem current when its copy has just changed, or a wave could open on a value that no pod has
// tried. So each answer is worked out anew, and always reads the workloads first and their copies afterwards.
//
// A copy that changes between the two reads is then seen with its new stamp, and the workload needs a restart. A
// workload that is restarted between the two reads only seems to need one still. That holds a wave a moment longer, and
// cannot restart the workload twice, since the patch names the version that was read.

// InNamespace returns a namespace's labelled workloads in sorted order, each with the copies that it uses.
func (c *ClusterCache) InNamespace(namespace string) []rotation.LabelledWorkload {
	workloads := c.snapshot(namespace, func(*rotation.Workload) bool { return true })
	labelled := c.connection.WithCopies(namespace, workloads)
	slices.SortFunc(labelled, func(a, b rotation.LabelledWorkload) int { return a.Compare(b.Key) })
	return labelled
}

func (c *ClusterCache) workloadsUsing(src *source.Source, onTrial bool, now time.Time) (using []WorkloadWithLister) {
	var names []object.Name
	for _, share := range src.Shares {
		names = append(names, object.Name{Kind: src.Kind, Name: share.Name})
	}
	mayUse := func(w *rotation.Workload) bool { return len(w.Claims) > 0 || slices.ContainsFunc(names, w.Refers) }
	for _, namespace := range c.namespacesThatReferTo(names) {
		workloads := c.snapshot(namespace, mayUse)
		for _, found := range c.connection.WorkloadsUsing(src, namespace, workloads, onTrial, now) {
			using = append(using, WorkloadWithLister{SourceWorkload: found, Lister: c})
		}
	}
	return using
}

func (c *ClusterCache) snapshot(namespace string, wanted func(*rotation.Workload) bool) (workloads []state.ObservedWorkload) {
	c.guard.RLock()
	defer c.guard.RUnlock()
	for _, w := range c.workloads[namespace] {
		if wanted(w) {
			workloads = append(workloads, state.ObservedWorkload{Workload: w, Notes: c.notes[w.Key], Uses: c.usesOf(w), Foreign: c.foreign[namespace]})
		}
	}
	return workloads
}

func (c *ClusterCache) namespacesThatReferTo(names []object.Name) []string {
	namespaces := sets.Set[string]{}
	c.guard.Read(func() {
		for _, name := range names {
			for namespace := range c.references[name] {
				namespaces.Insert(namespace)
			}
		}
	})
	return sets.List(namespaces)
}

// PodLister lists the pods of one cluster's workloads. Pods are not cached.
type PodLister interface {
	// EachPod visits the pods of a workload that have not finished. The judge says which value a pod has, and may ask
	// the API server to find that out.
	EachPod(ctx context.Context, w *rotation.Workload, visit func(*corev1.Pod, rotation.PodJudge)) error
}

// EachPod implements PodLister.
func (c *ClusterCache) EachPod(ctx context.Context, w *rotation.Workload, visit func(*corev1.Pod, rotation.PodJudge)) error {
	judge := usage.NewJudge(ctx, c.client, c.connection.Rules(), w)
	return usage.EachPod(ctx, c.client, w, func(pod *corev1.Pod) { visit(pod, judge) })
}
