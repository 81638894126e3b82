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

// readWorkloads does without the workloads that the user may not list.
func (w *explainer) readWorkloads(ctx context.Context) error {
	w.workloads = map[cluster.ID][]*rotation.Workload{}
	for _, view := range w.Clusters {
		if !w.kind.ID.HasKeys() || view.Namespaces[w.Namespace] == nil {
			continue
		}
		// A member is read with the controller's login, which has no right to workloads while restarts are off.
		if !view.ID.IsHub() && !w.World.Rules.RestartWorkloads {
			continue
		}
		found, err := view.LabelledWorkloads(ctx, w.Namespace)
		if err != nil && !apierrors.IsForbidden(err) {
			return err
		}
		w.workloads[view.ID] = found
	}
	return nil
}

// closedWave returns the target's wave if the Delivery says that it is still shut, and otherwise 0.
func (w *explainer) closedWave() int {
	wave := audience.WaveOf(audience.TargetOf(w.World, w.World.Hub, w.Namespace), w.World.Sources.ByKey[w.key])
	if w.delivery == nil || w.delivery.Status.Wave == nil || wave <= int(w.delivery.Status.Wave.Open) {
		return 0
	}
	return wave
}

// checkRotation says when a copy gets a new value, and what then becomes of the workloads that use it.
func (w *explainer) checkRotation(id cluster.ID, t audience.Target, step copies.Step) {
	if step.Share == nil {
		return
	}
	if src := step.Share.Source; src.Waves != nil && !slices.ContainsFunc(w.Checks, func(c Check) bool { return c.Rule == ruleWave }) {
		check, says := Check{Rule: ruleWave, Result: Yes, Object: w.Source}, text.Cause("It is in wave %d of %d", audience.WaveOf(t, src), src.Waves.Total())
		if w.closedWave() > 0 {
			check.Result, says.Cause = Pending, says.Cause+", which is not open. "+condition.Ready(w.delivery.Status.Conditions).Message
		}
		w.add(check, says)
	}
	for _, user := range w.workloads[id] {
		if !slices.ContainsFunc(user.Uses, func(use rotation.Use) bool { return use.Name == step.Key.Local() && !use.Pull }) {
			continue
		}
		check := Check{Rule: ruleRestart, Cluster: id, Result: Yes, Object: user.KindName() + " " + user.Path()}
		outlook, enough := user.Outlook(w.World.Rules)
		if !enough {
			check.Result = No
		}
		w.add(check, text.Cause("After a change, %s %s", user, outlook))
	}
}
