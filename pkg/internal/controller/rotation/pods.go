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

// withPods returns the users with their pods, and when those should be listed again. It reuses the scans that are
// recent enough, unless fresh is set.
func (r *Reconciler) withPods(ctx context.Context, scans podScans, users []workloads.User, soak time.Duration, fresh bool) (filled []rotation.WorkloadEvidence, again time.Time) {
	interval := max(min(max(soak/12, shortestPodInterval), longestPodInterval), time.Duration(len(scans))*podIntervalPerWorkload)
	ctx, cancel := context.WithTimeout(ctx, longestPodInterval)
	defer cancel()
	var lists errgroup.Group
	lists.SetLimit(concurrentPodLists)
	results := make([]podScan, len(users))
	for i, u := range users {
		if !u.NeedsPods() {
			continue
		}
		results[i] = scans[u.WorkloadID]
		if fresh || results[i].isOutdated(u, interval, r.clock.Now()) {
			lists.Go(func() error {
				results[i] = scanPods(ctx, u, r.clock.Now())
				return nil
			})
		}
	}
	_ = lists.Wait() // A list that has failed shows in its result.
	clear(scans)
	for i, u := range users {
		u.Pods = results[i].PodSummary
		if u.NeedsPods() {
			scans[u.WorkloadID] = results[i]
			again = r.clock.Now().Add(interval)
		}
		filled = append(filled, u.WorkloadEvidence)
	}
	return filled, again
}

func (s podScan) isOutdated(u workloads.User, maxAge time.Duration, now time.Time) bool {
	reloaded := !s.ReloadsAt.IsZero() && !now.Before(s.ReloadsAt)
	return s.version != u.Consumer.Version || s.stamp != newestStamp(u) || now.Sub(s.at) >= maxAge || reloaded
}

// newestStamp is when the keys that a workload reads last changed.
func newestStamp(u workloads.User) (newest world.Stamp) {
	for _, used := range u.Consumer.Copies {
		newest = max(newest, used.Stamp())
	}
	return newest
}

func scanPods(ctx context.Context, u workloads.User, now time.Time) podScan {
	c := u.Consumer
	scan := podScan{version: c.Version, stamp: newestStamp(u), at: now}
	var pods rotation.PodSummary
	err := u.Lister.EachPod(ctx, c.Workload, func(pod *corev1.Pod, judge rotation.PodJudge) {
		pods.Add(pod, judge.Copies(pod, c.Copies), scan.stamp.Time().Add(c.Margin), c.OnRotation == v1alpha1.OnRotationReload)
	})
	if err == nil {
		scan.PodSummary = pods
		scan.Seen = true
	}
	return scan
}
