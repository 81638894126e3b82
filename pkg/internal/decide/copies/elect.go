package copies

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// elect chooses among the shares that want one name in a target. The source nearest the garden wins, and then
// the one whose name sorts first.
func elect(w *world.World, t audience.Target, step *Step) {
	for _, from := range t.Suppliers {
		for _, share := range w.Sources.SharesIn(from.Namespace)[step.Key.Local()] {
			switch src := share.Source.Key; {
			case audience.JudgeFrom(w, t, from, share).Rule != audience.Granted, audience.KeptOut(t, share, step.Have):
			case step.Share == nil:
				step.Share, step.Source, step.Want = share, src, desiredFor(t, from, share)
			case src != step.Source && !slices.Contains(step.Shadowed, src):
				step.Shadowed = append(step.Shadowed, src)
			}
		}
	}
}
