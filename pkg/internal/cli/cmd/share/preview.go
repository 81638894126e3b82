package share

import (
	"context"
	"errors"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

func preview(ctx context.Context, s *session.Session, kind kinds.Kind, key object.Key, obj kinds.Object) (simulate.Result, error) {
	if why := snapshot.WhyUnmarked(s.Hub.Rules, kind, obj); why.IsSet() {
		return simulate.Result{}, why.WithPrefix("it ")
	}
	simulation, err := simulate.Start(ctx, s.Hub, []kinds.Kind{kind})
	if err != nil {
		return simulate.Result{}, err
	}
	if why := simulation.WhyNoSource(kind, obj); why.IsSet() {
		return simulate.Result{}, why.WithPrefix("it ")
	}
	simulation.SetObject(kind, obj)
	result, err := simulation.Finish(ctx)
	if err == nil && simulation.World.Invalid(simulation.World.Sources.ByKey[key]) != "" {
		err = errors.New(simulation.World.Invalid(simulation.World.Sources.ByKey[key]))
	}
	return result, err
}

// checkAlone takes the place of the preview for a user who may not read enough to simulate the change. It checks only
// the object itself, and refuses it if the controller would hold it.
func checkAlone(ctx context.Context, s *session.Session, kind kinds.Kind, obj kinds.Object, refusal error) (simulate.Result, error) {
	seen := snapshot.New(s.Hub)
	if err := seen.ReadNamespace(ctx, obj.GetNamespace()); err != nil {
		return simulate.Result{}, err
	}
	if why := seen.WhyNoSource(kind, obj); why.IsSet() {
		return simulate.Result{}, why.WithPrefix("it ")
	}
	if invalid := source.Read(s.Hub.Rules, kind, obj).Invalid; invalid != "" {
		return simulate.Result{}, errors.New(invalid)
	}
	lack := snapshot.MissingRight(refusal, "Who would gain or lose a copy is unknown")
	return simulate.Result{Applied: []simulate.Applied{}, Changes: []simulate.PlannedWrite{}, Warnings: []string{lack}}, nil
}

// shared is the answer of `allotment share`.
type shared struct {
	simulate.Result
	withoutPreview bool
}

func (s shared) Print(c *console.Console) {
	switch {
	case s.withoutPreview:
		c.Say(console.Yellow, "%s", s.Warnings[0])
	case s.Differs() || len(s.Problems)+len(s.Warnings) > 0:
		s.Result.Print(c)
	default:
		c.Say(console.Plain, "No tenant or namespace would gain or lose a copy.")
	}
}
