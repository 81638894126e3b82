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
func (w *waiter) checkUnused(ctx context.Context, report *Report) error {
	u, err := snapshot.ReadUsage(ctx, w.Hub, w.Kind, w.Key)
	if err != nil {
		return err
	}
	// All that was read must be about the version that is still the latest now.
	latest, err := w.latestVersion(ctx)
	if err != nil {
		return err
	}
	sameVersion := u.Source != nil && u.Source.Version == report.SourceVersion && latest == report.SourceVersion
	if !sameVersion || condition.Ready(u.Delivery.Conditions).Reason != v1alpha1.ReasonDelivered {
		*report = Report{Source: report.Source, Unused: new(false), Message: "It has changed again"}
		return nil
	}
	judgeUsage(report, u.Report, u.WaveIn)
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

func judgeUsage(report *Report, scan usage.Report, waveIn func(id cluster.ID, namespace string) int) {
	report.Workloads = &WorkloadCounts{Total: len(scan.Workloads)}
	for _, w := range scan.Workloads {
		if w.State == rotation.Current {
			report.Workloads.Current++
		}
	}
	report.Pending = scan.Obstacles()
	report.Unused = new(len(report.Pending) == 0)
	report.stuck = slices.ContainsFunc(scan.Gaps, func(gap usage.Gap) bool { return gap.Forbidden })
	if *report.Unused {
		report.Message = "No pod has an earlier value"
		return
	}
	slices.SortStableFunc(report.Pending, func(a, b v1alpha1.DeliveryTarget) int {
		return cmp.Compare(waveIn(cluster.Member(a.Member), a.Namespace), waveIn(cluster.Member(b.Member), b.Namespace))
	})
	first := report.Pending[0]
	report.Message = first.Message
	if first.Namespace != "" {
		report.Message = tally.DescribeFirst(report.Pending, len(report.Pending))
		if wave := waveIn(cluster.Member(first.Member), first.Namespace); wave > 0 {
			report.Message = fmt.Sprintf("Wave %d. %s", wave, report.Message)
		}
	}
}
