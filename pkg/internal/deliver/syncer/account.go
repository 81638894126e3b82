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

// pullStep completes the plan for a ServiceAccount. The planner keeps a missing copy in imagePullSecrets if the copy is
// about to be created again. But a foreign Secret may have taken its name, and then the entry must go. Foreign Secrets
// are not watched, so only the syncer knows of that, from its failed write.
func (c *clusterSyncer) pullStep(namespace string, plan state.AccountPlan) (step copies.PullSecretsStep, needed bool) {
	if plan.Needed || len(plan.Missing) == 0 {
		return plan.Step, plan.Needed
	}
	return copies.DropPullSecrets(plan.Step.Have, func(secret string) bool {
		return slices.Contains(plan.Missing, secret) && c.queue.conflicts(world.SecretKey(namespace, secret))
	})
}

// writeAccount updates a ServiceAccount's imagePullSecrets to match the copies in its namespace.
func (c *clusterSyncer) writeAccount(ctx context.Context, cluster *state.Connection, key object.Key) outcome {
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
	if showsStaleCache(err, decide.Update) {
		_, _, err = cluster.Accounts.Reread(ctx, cache.Key{Namespace: key.Namespace, Name: key.Name})
	} else if err == nil {
		cluster.Accounts.Put(stored)
	}
	if err == nil {
		return outcome{}
	}
	// The write has failed, so having to repeat it does not mean that another controller undid it.
	c.fights.settle(key)
	return outcome{action: decide.Update, problem: failed(text.OneLine(kube.Cause(err), 300)), detail: err.Error()}
}
