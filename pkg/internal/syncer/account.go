package syncer

import (
	"context"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/condition"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/state"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// pullStep plans a ServiceAccount. The plan keeps the entry of a missing copy that is about to be made again. A foreign
// Secret is not watched, so only the failed write shows that one has taken the copy's place, and that the entry must go.
func (c *clusterSyncer) pullStep(w *plan.World, t plan.Target, name string) (plan.PullStep, bool) {
	step, needed := w.PullStep(t, name)
	if needed || step.Have == nil {
		return step, needed
	}
	return step.Have.Unlist(func(secret string) bool {
		key := object.Key{Kind: kinds.Secrets, Namespace: t.Name, Name: secret}
		return t.Cluster.Have(key) == nil && c.queue.conflicts(key)
	})
}

// writeAccount brings a ServiceAccount's imagePullSecrets in line with the copies beside it.
func (c *clusterSyncer) writeAccount(ctx context.Context, cluster *state.Cluster, key object.Key) outcome {
	var step plan.PullStep
	needed := false
	cluster.ReadOnline(func(w *plan.World, cached *plan.Cluster) {
		step, needed = c.pullStep(w, w.Target(cached, key.Namespace), key.Name)
	})
	if !needed {
		return outcome{}
	}
	failed := func(cause string) condition.Condition {
		return condition.New(v1alpha1.ReasonCopyFailed, "imagePullSecrets of ServiceAccount %q could not be written: %s", key.Name, cause)
	}
	if contested(&c.fights, key, strings.Join(step.PullSecrets, ",")) {
		return outcome{action: plan.Update, altered: true, problem: failed("it " + errContested.Error())}
	}
	stored, err := cluster.Client.Accounts.Patch(ctx, step.Have.Object(key.Namespace, key.Name), step.Apply)
	metrics.CountWrite(c.id, "patch", err)
	if outdatedBy(err, plan.Update) {
		_, _, err = cluster.Accounts.Reread(ctx, cache.Key{Namespace: key.Namespace, Name: key.Name})
	} else if err == nil {
		cluster.Accounts.Put(stored)
	}
	if err == nil {
		return outcome{}
	}
	// A write that has failed was not undone by anyone.
	c.fights.settle(key)
	return outcome{action: plan.Update, problem: failed(text.Line(kube.Cause(err), 300)), detail: err.Error()}
}
