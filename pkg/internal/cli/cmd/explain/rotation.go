package explain

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const (
	ruleWave    = "wave"
	ruleRestart = "restart"
)

// readWorkloads reads the labelled workloads in the target's namespace. It is no error if the user may not list them.
func (e *explainer) readWorkloads(ctx context.Context) error {
	e.workloads = map[cluster.ID][]*rotation.Workload{}
	for _, view := range e.Clusters {
		if !e.kind.ID.HasKeys() || view.Namespaces[e.Namespace] == nil {
			continue
		}
		// A member is read with the controller's login, which has no right to workloads while restarts are off.
		if !view.ID.IsHub() && !e.World.Rules.RestartWorkloads {
			continue
		}
		found, err := view.LabelledWorkloads(ctx, e.Namespace)
		if err != nil && !apierrors.IsForbidden(err) {
			return err
		}
		e.workloads[view.ID] = found
	}
	return nil
}

// closedWave returns the target's wave if the Delivery says that it is still shut, and otherwise 0.
func (e *explainer) closedWave() int {
	wave := audience.WaveOf(audience.TargetOf(e.World, e.World.Hub, e.Namespace), e.World.Sources.ByKey[e.key])
	if e.delivery == nil || e.delivery.Status.Wave == nil || wave <= int(e.delivery.Status.Wave.Open) {
		return 0
	}
	return wave
}

// checkRotation says when a copy gets a new value, and what then becomes of the workloads that use it.
func (e *explainer) checkRotation(id cluster.ID, t audience.Target, step copies.Step) {
	if step.Share == nil {
		return
	}
	if src := step.Share.Source; src.Waves != nil && !slices.ContainsFunc(e.Checks, func(c Check) bool { return c.Rule == ruleWave }) {
		check, says := Check{Rule: ruleWave, Result: Yes, Object: e.Source}, text.Cause("It is in wave %d of %d", audience.WaveOf(t, src), src.Waves.Total())
		if e.closedWave() > 0 {
			check.Result, says.Cause = Pending, says.Cause+", which is not open. "+condition.Ready(e.delivery.Status.Conditions).Message
		}
		e.add(check, says)
	}
	for _, user := range e.workloads[id] {
		if !slices.ContainsFunc(user.Uses, func(use rotation.Use) bool { return use.Name == step.Key.Local() && !use.Pull }) {
			continue
		}
		check := Check{Rule: ruleRestart, Cluster: id, Result: Yes, Object: user.KindName() + " " + user.Path()}
		outlook, enough := user.DescribeRestartPolicy(e.World.Rules, step.Key.Local())
		if !enough {
			check.Result = No
		}
		e.add(check, text.Cause("After a change, %s %s", user, outlook))
	}
}
