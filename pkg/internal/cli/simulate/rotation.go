package simulate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Restart is a labelled workload that uses a copy which gets new content.
type Restart struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	Kind      string     `json:"kind"`
	Name      string     `json:"name"`
	// Detail says whether it is restarted, and why not.
	Detail string `json:"detail"`
}

type rotatedCopy struct {
	cluster cluster.ID
	object.Key
}

// rotatedCopies has the copies that get new content.
type rotatedCopies map[rotatedCopy]restamp

// restamp is when a copy last changed before the write, and the copy after the write.
type restamp struct {
	before world.Stamp
	after  *world.Object
}

func (r rotatedCopies) anyIn(id cluster.ID) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(r)), func(c rotatedCopy) bool { return c.cluster == id })
}

// changedFor returns a copy in which a key that the workload reads changes. It prefers one that the workload does not
// ignore.
func (r rotatedCopies) changedFor(id cluster.ID, w *rotation.Workload) (copied object.Name, found bool) {
	for _, use := range w.Uses {
		change, changes := r[rotatedCopy{id, use.In(w.Namespace)}]
		used := rotation.UsedCopy{Use: use, Copy: change.after}
		if changes && used.WouldNeedRestart(change.before) && (!found || w.Ignores(copied)) {
			copied, found = use.Name, true
		}
	}
	return copied, found
}

// judgeRotation notes a write that gives a copy new content, and says in which wave it comes.
func (s *Simulation) judgeRotation(impact *Impact, target audience.Target, step copies.Step) {
	if !step.ChangesContent() || step.Have == nil {
		return
	}
	if src := step.Share.Source; src.Waves != nil && !step.Have.Sum.SameData(step.Want.Sum) {
		impact.AddDetail(fmt.Sprintf("in wave %d of %d", audience.WaveOf(target, src), src.Waves.Total()))
	}
	if step.Key.Kind.HasKeys() {
		if s.rotated == nil {
			s.rotated = rotatedCopies{}
		}
		s.rotated[rotatedCopy{target.Cluster.ID, step.Key}] = restamp{step.Have.ChangedAt, &world.Object{Sum: step.Want.Sum, Stamps: step.StampsAfter(time.Now())}}
	}
}

// noteEmptyWaves names the waves that have no recipient, which usually comes from a misspelt label.
func (s *Simulation) noteEmptyWaves(src *source.Source) {
	for wave := 1; src.Waves != nil && wave < src.Waves.Total(); wave++ {
		if !s.wavesReached[src.Key].Has(wave) {
			s.NoteProblem(cluster.Hub, src.Namespace, condition.New("EmptyWave", "wave %d of %s has no recipient, so it proves nothing", wave, s.Label(src.Key)).
				WithRemedy("compare its selector with the labels of the Tenants"))
		}
	}
}

func (s *Simulation) findRestarts(ctx context.Context) error {
	for _, view := range s.Clusters {
		if !s.World.Rules.RestartWorkloads || !s.rotated.anyIn(view.ID) {
			continue
		}
		all, err := view.LabelledWorkloads(ctx, metav1.NamespaceAll)
		if apierrors.IsForbidden(err) {
			s.Warn("Left out: which workloads are restarted in %s, since you may not list them", cmp.Or(view.ID.MemberName(), "the hub"))
		} else if err != nil {
			return err
		}
		for _, w := range all {
			if copied, changes := s.rotated.changedFor(view.ID, w); changes {
				outlook, _ := w.DescribeRestartPolicy(s.World.Rules, copied)
				s.result.Restarts = append(s.result.Restarts, Restart{view.ID, w.Namespace, w.KindName(), w.Name, outlook})
			}
		}
	}
	return nil
}

func (r Result) restartRows() (rows [][]console.Text) {
	var grouped text.Groups[string]
	first := map[string]Restart{}
	for _, restart := range r.Restarts {
		key := fmt.Sprintf("%q", []string{restart.Kind, restart.Name, restart.Detail})
		first[key] = restart
		grouped.Add(key, snapshot.Place(restart.Cluster, restart.Namespace))
	}
	for _, key := range grouped.Keys {
		rows = append(rows, signed(signs["update"], first[key].Kind+" "+first[key].Name, text.JoinFew(grouped.Items[key], ", "), first[key].Detail))
	}
	return rows
}
