package simulate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func (s *Simulation) syncTarget(ctx context.Context, view *snapshot.ClusterView, target audience.Target) error {
	name := target.Name
	for _, step := range s.StepsIn(view, target) {
		step, err := s.DecideWithContent(ctx, view, target, step)
		if err != nil {
			return err
		}
		s.noteStep(view, step)
		s.notePlatformReach(target, step)
		if step.Share != nil {
			s.wavesReached.Insert(step.Source, audience.WaveOf(target, step.Share.Source))
		}
		if step.Action == decide.Protect {
			s.protectCopy(view, step)
		} else if step.Action.Writes() && target.Writable() {
			s.recordStep(view, target, step)
			s.writeCopy(view, step)
		}
	}
	pulls := copies.AtRest(s.World).PullSecretsSteps(target)
	slices.SortFunc(pulls, func(a, b copies.PullSecretsStep) int { return strings.Compare(a.Name, b.Name) })
	for _, step := range pulls {
		view.SetAccount(name, step.Name, &world.Account{PullSecrets: step.PullSecrets, Added: step.Added, Source: step.Have.Source})
		s.record(PlannedWrite{Cluster: view.ID, Kind: "ServiceAccount", Namespace: name, Name: step.Name, Impact: Impact{Detail: "imagePullSecrets"}}, decide.Update)
	}
	return nil
}

func (s *Simulation) noteStep(view *snapshot.ClusterView, step copies.Step) {
	if step.Share != nil {
		s.reached.Insert(step.Source)
	}
	if step.Share != nil && step.Share.Substitution != nil && s.rendered != nil {
		s.rendered[step.Want.Sum] = step.Want.Content
	}
	s.NoteProblem(view.ID, step.Key.Namespace, s.problemOf(step))
	s.NoteProblem(view.ID, step.Key.Namespace, s.heldRemoval(step))
	for _, loser := range step.Shadowed {
		s.reached.Insert(loser)
		s.NoteProblem(view.ID, step.Key.Namespace, condition.Condition{Reason: v1alpha1.ReasonShadowed, Message: fmt.Sprintf(
			"%s loses the name %q to %s; set %s on one of them", s.Label(loser), step.Key.Name, step.Source.Path(), v1alpha1.AnnotationRename)})
	}
}

// noteEmptyAudiences names the sources that reach nobody, which usually comes from a misspelt label.
func (s *Simulation) noteEmptyAudiences() {
	for _, key := range slices.SortedFunc(maps.Keys(s.World.Sources.ByKey), object.Key.Compare) {
		src := s.World.Sources.ByKey[key]
		if !s.World.CountsAsSource(key) || s.World.SourceHold(src).IsSet() {
			continue
		}
		if s.reached.Has(key) {
			s.noteEmptyWaves(src)
			continue
		}
		s.NoteProblem(cluster.Hub, key.Namespace, condition.New("NoRecipients", "the audience of %s selects nobody", s.Label(key)).
			WithRemedy("compare it with the labels and spec.roles of the Tenants"))
	}
}

func (s *Simulation) writeCopy(view *snapshot.ClusterView, step copies.Step) {
	view.Forget(step.Key)
	if step.Action == decide.Release {
		left := *step.Have
		left.Metadata, left.HasOwnID = new(left.Clone()), false
		copies.Unmark(s.World.Rules, *left.Metadata)
		view.Others[step.Key] = &left
	} else if kind := s.World.Kinds[step.Key.Kind]; step.Action != decide.Delete {
		view.SetObject(step.Key, world.ReadObject(kind, step.Build(kind, time.Now())))
	}
}

func (s *Simulation) changeOf(view *snapshot.ClusterView, step copies.Step) PlannedWrite {
	change := PlannedWrite{Cluster: view.ID, Kind: s.World.Kinds[step.Key.Kind].GVK.Kind, Namespace: step.Key.Namespace, Name: step.Key.Name}
	if step.Source.Name != "" {
		change.Source = step.Source.Path()
	}
	return change
}

func (s *Simulation) recordStep(view *snapshot.ClusterView, target audience.Target, step copies.Step) {
	change, at := s.changeOf(view, step), place{view.ID, step.Key.Namespace}
	// An audience widens only if both the namespace and the source existed before the change.
	bothExisted := s.before.sources.Has(step.Source) && s.before.namespaces.Has(at)
	switch ours := step.Have.IsCopy(view.HubID); {
	case step.Action == decide.Release:
		change.AddDetail("stays, and is no longer updated")
	case step.Action == decide.Delete:
		change.JudgeAccess(step.Key.Kind, s.before.contents[step.Have.Sum], kinds.Content{}, true)
	case step.Have != nil && !ours:
		change.Mark(TakesOver)
		if step.Have.Sum != step.Want.Sum {
			change.Mark(Removes)
			change.AddDetail("what it holds is overwritten")
			s.judgeContent(&change.Impact, at, step, bothExisted)
		}
	default:
		s.judgeContent(&change.Impact, at, step, bothExisted)
		if ours {
			change.judgeCopyProtection(step)
		}
	}
	s.sayIfUnknown(&change.Impact, step)
	s.judgeRotation(&change.Impact, target, step)
	s.record(change, step.Action)
}

// judgeContent compares what a step stores with what the namespace has.
func (s *Simulation) judgeContent(impact *Impact, at place, step copies.Step, bothExisted bool) {
	var before kinds.Content
	sameSource, known := false, false
	if step.Have != nil {
		before, known = s.before.contents[step.Have.Sum]
		sameSource = step.Have.Source(step.Key.Kind) == step.Source
	}
	if bothExisted && !sameSource {
		impact.Mark(Widens)
	}
	kind, after, oldNamespace := step.Key.Kind, step.Want.Content, s.before.namespaces.Has(at)
	impact.JudgeAccess(kind, before, after, oldNamespace)
	switch {
	case kind.HasKeys() && known:
		impact.judgeKeys(sets.New(before.Keys()...), after, s.newKeys[step.Source])
	// If the source was held, its copy has content that no source gives now. The copy's keys are known all the same.
	case kind.HasKeys() && sameSource && step.Have.KeyNames().Len() > 0:
		impact.judgeKeys(step.Have.KeyNames(), after, s.newKeys[step.Source])
	case kind.HasKeys(), kind == kinds.RoleBindings, !oldNamespace:
	default:
		old, next := values{}, values{}
		old.add("", before.Fields, false)
		next.add("", after.Fields, false)
		impact.Fields = compare(old, next)
	}
	if kind == kinds.ResourceQuotas && oldNamespace {
		s.quotas = append(s.quotas, quotaWrite{place: at, name: step.Key.Name, before: hardOf(before), after: hardOf(after)})
	}
}

// judgeKeys finds the keys that a copy gains and loses. Nobody was being denied a key that is new in the source, so
// gaining such a key is no widening.
func (i *Impact) judgeKeys(had sets.Set[string], after kinds.Content, newInSource sets.Set[string]) {
	has := sets.New(after.Keys()...)
	if lost := had.Difference(has); lost.Len() > 0 {
		i.Mark(Removes)
		i.AddDetail("loses the keys " + strings.Join(sets.List(lost), ", "))
	}
	gained := has.Difference(had)
	if gained.Len() > 0 {
		i.AddDetail("gains the keys " + strings.Join(sets.List(gained), ", "))
	}
	if !newInSource.IsSuperset(gained) {
		i.Mark(Widens)
	}
}
