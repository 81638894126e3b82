package restart

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/workloads"
)

// This file deals with one workload: it looks at its pods, and makes the patch.

// errLacking says that a restart was not tried, because no new pod could have started.
var errLacking = errors.New("a new pod would lack an object or a key")

// noteAdoptedPods finds out, once for each new workload where it matters, whether it has pods that are older than itself.
// It notes that in the cache and in labelled.
func noteAdoptedPods(ctx context.Context, c clusterWorkloads, labelled []rotation.LabelledWorkload, now time.Time) error {
	for i, w := range labelled {
		if !w.MayHaveAdoptedOldPods(now) {
			continue
		}
		notes := w.RestartNotes
		notes.OldestPod = w.Created
		if err := c.EachPod(ctx, w.Workload, func(pod *corev1.Pod, _ rotation.PodJudge) {
			if pod.DeletionTimestamp == nil {
				notes.OldestPod = sooner(notes.OldestPod, pod.CreationTimestamp.Time)
			}
		}); err != nil {
			return err
		}
		c.SetNotes(w.Workload, notes)
		labelled[i].RestartNotes = notes
	}
	return nil
}

// restartIfNeeded looks at the pods first, since they may all have been replaced after the change, as by the owner's
// own rollout. decideAgain says that the workload is no longer as it was when it was found to be due.
func (r *Reconciler) restartIfNeeded(ctx context.Context, req Request, c clusterWorkloads, w rotation.LabelledWorkload) (decideAgain bool, err error) {
	stamp, notes := w.RestartNeededFor(), w.RestartNotes
	pods, err := scanPods(ctx, c, w)
	notes.LastTry = rotation.RestartTry{For: stamp}
	if err == nil && pods.needRestart {
		notes.LastTry.Lack, err = c.WhatIsLacking(ctx, w)
	}
	switch {
	case err != nil:
	case !pods.needRestart:
		notes.Cleared = stamp
	case notes.LastTry.Lack.Why != "":
		c.SetNotes(w.Workload, notes)
		return false, errLacking
	case w.KeepsBeingUndone(stamp):
		// The workload counts as failed until somebody has replaced its pods.
	case !pods.undoneRestartAt.Equal(w.SeenRestart):
		// The pods show an earlier restart, from which the minute between two restarts must be counted.
		notes.SeenRestart = pods.undoneRestartAt
		c.SetNotes(w.Workload, notes)
		return true, nil
	case r.isOutdated(req, c, w):
		// The reads above take time. A restart for the earlier change would only put off the one for the later by a minute.
		return true, nil
	default:
		err = c.Restart(ctx, w.Workload, stamp)
		if err == nil {
			decideAgain = true
			metrics.Restarts.WithLabelValues(req.Cluster.MemberName()).Inc()
			logr.FromContextOrDiscard(ctx).Info("Restarted a workload", "kind", w.KindName(), "workload", w.Path(), "for", stamp.String())
		}
		err = client.IgnoreNotFound(err)
	}
	if apierrors.IsConflict(err) {
		return true, nil
	}
	if err != nil {
		notes.LastTry.Refusal = text.OneLine(kube.Cause(err), 300)
	}
	c.SetNotes(w.Workload, notes)
	return decideAgain, err
}

// podScan is what the pods of a workload that is due show.
type podScan struct {
	needRestart bool
	// undoneRestartAt is when a restart began whose annotation has been taken off the workload, but is still on a pod.
	undoneRestartAt time.Time
}

func scanPods(ctx context.Context, pods workloads.PodLister, w rotation.LabelledWorkload) (podScan, error) {
	changed := slices.DeleteFunc(slices.Clone(w.Copies), func(used rotation.UsedCopy) bool { return !w.MayNeedRestartFor(used) })
	foreign := w.ChangedForeign()
	scan := podScan{undoneRestartAt: w.SeenRestart}
	err := pods.EachPod(ctx, w.Workload, func(pod *corev1.Pod, judge rotation.PodJudge) {
		if !scan.needRestart && pod.DeletionTimestamp == nil {
			scan.needRestart = judge.Copies(pod, changed).And(judge.AllForeign(pod, foreign)).RestartFor != 0
		}
		if at := w.UndoneRestartAt(pod); w.SeenRestart.IsZero() && at.After(scan.undoneRestartAt) {
			scan.undoneRestartAt = at
		}
	})
	return scan, err
}
