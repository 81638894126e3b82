package rotation

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// A container that exits need not show on its workload, so the pods are listed a dozen times in a soak, within these
// bounds. They are listed less often if there are many workloads.
const (
	shortestPodInterval    = 2 * time.Second
	longestPodInterval     = 30 * time.Second
	podIntervalPerWorkload = 250 * time.Millisecond
	concurrentPodLists     = 8
)

// podScans has what the pods of a rotation's workloads last showed. Only the source's reconcile uses it.
type podScans map[rotation.WorkloadID]podScan

// podScan is the result of listing the pods of one workload.
type podScan struct {
	rotation.PodSummary
	// version is the workload's, and stamp is that of its copies, when the pods were listed.
	version string
	stamp   world.Stamp
	at      time.Time
}

// withPods returns the workloads with their pods, and when the pods should be listed again. It reuses the scans that
// are recent enough, unless fresh is set.
func (r *Reconciler) withPods(ctx context.Context, scans podScans, using []workloads.WorkloadWithLister, soak time.Duration, fresh bool) (filled []rotation.WorkloadEvidence, again time.Time) {
	interval := max(min(max(soak/12, shortestPodInterval), longestPodInterval), time.Duration(len(scans))*podIntervalPerWorkload)
	ctx, cancel := context.WithTimeout(ctx, longestPodInterval)
	defer cancel()
	var lists errgroup.Group
	lists.SetLimit(concurrentPodLists)
	results := make([]podScan, len(using))
	for i, w := range using {
		if !w.NeedsPods() {
			continue
		}
		results[i] = scans[w.WorkloadID]
		if fresh || results[i].isOutdated(w, interval, r.clock.Now()) {
			lists.Go(func() error {
				results[i] = scanPods(ctx, w, r.clock.Now())
				return nil
			})
		}
	}
	_ = lists.Wait() // A list that has failed shows in its result.
	clear(scans)
	for i, w := range using {
		w.Pods = results[i].PodSummary
		if w.NeedsPods() {
			scans[w.WorkloadID] = results[i]
			again = r.clock.Now().Add(interval)
		}
		filled = append(filled, w.WorkloadEvidence)
	}
	return filled, again
}

func (s podScan) isOutdated(w workloads.WorkloadWithLister, maxAge time.Duration, now time.Time) bool {
	reloaded := !s.ReloadsAt.IsZero() && !now.Before(s.ReloadsAt)
	return s.version != w.Labelled.Version || s.stamp != newestStamp(w) || now.Sub(s.at) >= maxAge || reloaded
}

// newestStamp is when the keys that a workload reads last changed.
func newestStamp(w workloads.WorkloadWithLister) (newest world.Stamp) {
	for _, used := range w.Labelled.Copies {
		newest = max(newest, used.Stamp())
	}
	return newest
}

func scanPods(ctx context.Context, w workloads.WorkloadWithLister, now time.Time) podScan {
	labelled := w.Labelled
	scan := podScan{version: labelled.Version, stamp: newestStamp(w), at: now}
	var pods rotation.PodSummary
	err := w.Lister.EachPod(ctx, labelled.Workload, func(pod *corev1.Pod, judge rotation.PodJudge) {
		pods.Add(pod, judge.Copies(pod, labelled.Copies), scan.stamp.Time().Add(labelled.Margin), labelled.OnRotation == v1alpha1.OnRotationReload)
	})
	if err == nil {
		scan.PodSummary = pods
		scan.Seen = true
	}
	return scan
}
