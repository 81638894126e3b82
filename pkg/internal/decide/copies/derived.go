package copies

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// derivedFromAnotherKind recognises an object that an operator has made from a copy of another kind, such as a Secret
// from a SealedSecret. We did not write it, and the source that it names exists only as another kind.
//
// The kind annotation usually shows this. But the copies that the release d096084 has stored lack that annotation until
// their next write, and so do the objects derived from them. Without this check, such an object would be taken for a
// copy whose source has gone, and be deleted.
func derivedFromAnotherKind(w *world.World, kind kinds.ID, have *world.Object) bool {
	if have == nil || !have.MaybeDerived || w.Sources.ByKey[have.Source(kind)] != nil {
		return false
	}
	for other := range w.Kinds {
		if w.Sources.ByKey[have.Source(other)] != nil {
			return true
		}
	}
	return false
}
