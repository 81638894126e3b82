package syncer

import (
	"context"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// pullStep completes the plan for a ServiceAccount. That plan keeps the entry of a missing copy that is about to be made
// again. A foreign Secret is not watched, so only the failed write shows that one has taken the copy's place, and that
// the entry must go.
func (c *clusterSyncer) pullStep(namespace string, plan state.AccountPlan) (step copies.PullStep, needed bool) {
	if plan.Needed || len(plan.Missing) == 0 {
		return plan.Step, plan.Needed
	}
	return copies.Unlist(plan.Step.Have, func(secret string) bool {
		return slices.Contains(plan.Missing, secret) && c.queue.conflicts(world.SecretKey(namespace, secret))
	})
}

// writeAccount brings a ServiceAccount's imagePullSecrets in line with the copies beside it.
func (c *clusterSyncer) writeAccount(ctx context.Context, cluster *state.Cluster, key object.Key) outcome {
	step, needed := c.pullStep(key.Namespace, cluster.AccountStep(key.Namespace, key.Name))
	if !needed {
		return outcome{}
	}
	failed := func(cause string) condition.Condition {
		return condition.New(v1alpha1.ReasonCopyFailed, "imagePullSecrets of ServiceAccount %q could not be written: %s", key.Name, cause)
	}
	if contested(&c.fights, key, strings.Join(step.PullSecrets, ",")) {
		return outcome{action: decide.Update, altered: true, problem: failed("it " + errContested.Error())}
	}
	stored, err := cluster.Client.Accounts.Patch(ctx, step.Have.Object(key.Namespace, key.Name), step.Apply)
	metrics.CountWrite(c.id, "patch", err)
	if outdatedBy(err, decide.Update) {
		_, _, err = cluster.Accounts.Reread(ctx, cache.Key{Namespace: key.Namespace, Name: key.Name})
	} else if err == nil {
		cluster.Accounts.Put(stored)
	}
	if err == nil {
		return outcome{}
	}
	// A write that has failed was not undone by anyone.
	c.fights.settle(key)
	return outcome{action: decide.Update, problem: failed(text.Line(kube.Cause(err), 300)), detail: err.Error()}
}
