package copies

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// IsExpected says whether a trimmed object is a copy that should exist, of about the size that it should have. The cache
// keeps such copies without charging them to a tenant's memory limit, since the sources decide how many there are.
func IsExpected(w *world.World, c *world.ClusterContents, key object.Key, o *world.Object) bool {
	if !o.IsCopy(c.HubID) {
		return false
	}
	want := wanted(w, audience.TargetOf(w, c, key.Namespace), key.Local())
	return want != nil && o.Size() <= want.Metadata.Size()+(kinds.MergedFields{PullSecrets: want.PullSecrets}).Size()+2*world.MaxForeignBytes
}

func wanted(w *world.World, t audience.Target, name object.Name) *Desired {
	if isAccess(name) {
		return grantFor(t, name.Name)
	}
	step := Step{Key: name.In(t.Name)}
	elect(w, t, &step)
	return step.Want
}
