package rotation

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// podCache has what the pods of a rotation's workloads last showed. Only the source's reconcile uses it.
type podCache map[rotation.UserID]podsSeen

type podsSeen struct {
	rotation.Pods
	// version is the workload's, and stamp its copies', when the pods were listed.
	version string
	stamp   world.Stamp
	at      time.Time
}

// fill returns the users with their pods, and when those should be listed again. A container that exits need not show
// on its workload, so they are listed a dozen times in a soak, and less often if there are many. With fresh, all are listed now.
func (cache podCache) fill(ctx context.Context, users []user, soak time.Duration, fresh bool) (filled []rotation.User, again time.Time) {
	const shortest, longest, perList, atOnce = 2 * time.Second, 30 * time.Second, 250 * time.Millisecond, 8
	every := max(min(max(soak/12, shortest), longest), time.Duration(len(cache))*perList)
	seen := make([]podsSeen, len(users))
	var lists errgroup.Group
	lists.SetLimit(atOnce)
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	for i, u := range users {
		last := cache[u.UserID]
		if !u.NeedsPods() {
			continue
		} else if seen[i] = last; fresh || last.outdated(u, every) {
			lists.Go(func() error {
				seen[i] = u.listPods(ctx)
				return nil
			})
		}
	}
	_ = lists.Wait() // A list that has failed shows in its result.
	clear(cache)
	for i, u := range users {
		if u.Pods = seen[i].Pods; u.NeedsPods() {
			cache[u.UserID], again = seen[i], time.Now().Add(every)
		}
		filled = append(filled, u.User)
	}
	return filled, again
}

func (s podsSeen) outdated(u user, maxAge time.Duration) bool {
	reloaded := !s.ReloadsAt.IsZero() && !time.Now().Before(s.ReloadsAt)
	return s.version != u.consumer.Version || s.stamp != u.stamp() || time.Since(s.at) >= maxAge || reloaded
}

// stamp is when the keys that the user reads last changed.
func (u user) stamp() (newest world.Stamp) {
	for _, used := range u.consumer.Copies {
		newest = max(newest, used.Stamp())
	}
	return newest
}

func (u user) listPods(ctx context.Context) podsSeen {
	c, seen := u.consumer, podsSeen{version: u.consumer.Version, stamp: u.stamp(), at: time.Now()}
	judge := usage.NewJudge(ctx, u.cluster.Client, u.cluster.Rules(), c.Workload)
	err := usage.EachPod(ctx, u.cluster.Client, c.Workload, func(pod *corev1.Pod) {
		seen.Add(pod, judge.Copies(pod, c.Copies), seen.stamp.Time().Add(c.Margin), c.OnRotation == v1alpha1.OnRotationReload)
	})
	if seen.Seen = err == nil; err != nil {
		seen.Pods = rotation.Pods{}
	}
	return seen
}
