package wait

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// checkUnused is for a source that has been delivered. It looks for pods that may still have an earlier value.
func (w *waiter) checkUnused(ctx context.Context, state *Report) error {
	u, err := snapshot.ReadUsage(ctx, w.Hub, w.Kind, w.Key)
	if err != nil {
		return err
	}
	// All that was read must be about the version that is still the latest now.
	latest, err := w.latestVersion(ctx)
	if err != nil {
		return err
	}
	sameVersion := u.Source != nil && u.Source.Version == state.SourceVersion && latest == state.SourceVersion
	if !sameVersion || condition.Ready(u.Delivery.Conditions).Reason != v1alpha1.ReasonDelivered {
		*state = Report{Source: state.Source, Unused: new(false), Message: "It has changed again"}
		return nil
	}
	judgeUsage(state, u.Report, u.WaveIn)
	return nil
}

// pinContent ends a wait with --unused if the source's content changes. The caller is about to revoke the value that
// came before the value with which the wait began. After a revert, that earlier value is in use again. "No pod has an
// earlier value" would then be true, but revoking would break every pod.
func (w *waiter) pinContent(ctx context.Context, latest string) error {
	if !w.Unused || latest == "" || latest == w.pinned || !w.isAfterChange(latest) {
		return nil
	}
	obj, err := w.Hub.For(w.Kind).Get(ctx, w.Key.Namespace, w.Key.Name)
	if err != nil {
		return err
	}
	content, _ := w.Kind.Read(obj)
	sum := w.Kind.ID.Sum(content)
	if w.pinned != "" && !sum.SameData(w.content) {
		return lastingError{fmt.Errorf("the content of %s has changed during the wait, as by a revert; see which value it has now before you revoke any", snapshot.Label(w.Kind, w.Key))}
	}
	w.pinned, w.content = obj.GetResourceVersion(), sum
	return nil
}

func judgeUsage(state *Report, report usage.Report, waveIn func(id cluster.ID, namespace string) int) {
	state.Workloads = &WorkloadCounts{Total: len(report.Workloads)}
	for _, w := range report.Workloads {
		if w.State == rotation.Current {
			state.Workloads.Current++
		}
	}
	state.Pending = report.Obstacles()
	state.Unused = new(len(state.Pending) == 0)
	state.stuck = slices.ContainsFunc(report.Gaps, func(gap usage.Gap) bool { return gap.Forbidden })
	if *state.Unused {
		state.Message = "No pod has an earlier value"
		return
	}
	slices.SortStableFunc(state.Pending, func(a, b v1alpha1.DeliveryTarget) int {
		return cmp.Compare(waveIn(cluster.Member(a.Member), a.Namespace), waveIn(cluster.Member(b.Member), b.Namespace))
	})
	first := state.Pending[0]
	state.Message = first.Message
	if first.Namespace != "" {
		state.Message = tally.DescribeFirst(state.Pending, len(state.Pending))
		if wave := waveIn(cluster.Member(first.Member), first.Namespace); wave > 0 {
			state.Message = fmt.Sprintf("Wave %d. %s", wave, state.Message)
		}
	}
}
