package age

import (
	"maps"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// OldestCopies has, of the copies with a source's present content, those that have had it longest. The zero value has none.
type OldestCopies struct {
	// whole is the oldest copy that shows all of the content. partial has the oldest of each other share, by its suffix.
	whole   witness
	partial map[string]witness
}

// witness is a copy that has had the present content since some time.
type witness struct {
	since time.Time
	// updated says that the copy had other content before, and adopted that it was somebody else's object.
	updated, adopted bool
}

// AddCluster takes in the copies that a cluster has of a source.
func (o *OldestCopies) AddCluster(w *world.World, c *world.ClusterContents, src *source.Source) {
	for _, share := range src.Shares {
		for key, have := range c.LabelledAs(object.Name{Kind: src.Kind, Name: share.Name}) {
			o.Add(w, c, share, key, have)
		}
	}
}

// Add takes in an object that has the name of a share's copies.
func (o *OldestCopies) Add(w *world.World, c *world.ClusterContents, share *source.Share, key object.Key, have *world.Object) {
	found := witness{have.ContentSince().Time(), have.Change == world.Updated || have.Change == world.Replaced, have.Change == world.Adopted}
	known := o.partial[share.Suffix]
	if showsAll(share) {
		known = o.whole
	}
	isOlder := !found.since.IsZero() && (known.since.IsZero() || found.since.Before(known.since))
	switch {
	// Comparing the content can mean rendering it, so that comes last.
	case !isOlder, !have.IsCopy(c.HubID), have.Source(key.Kind) != share.Source.Key, !copies.HasContentOf(w, c, share, key, have):
	case showsAll(share):
		o.whole = found
	case o.partial == nil:
		o.partial = map[string]witness{share.Suffix: found}
	default:
		o.partial[share.Suffix] = found
	}
}

// showsAll says whether every change to a source's content changes the copies of a share.
func showsAll(share *source.Share) bool {
	return !share.SomeKeys && share.Generates() == share.Source.Generates()
}

// ofAllShares returns since when all that has been given out has been as it is now.
func (o OldestCopies) ofAllShares() (youngest witness) {
	if !o.whole.since.IsZero() {
		return o.whole
	}
	for _, suffix := range slices.Sorted(maps.Keys(o.partial)) {
		if o.partial[suffix].since.After(youngest.since) {
			youngest = o.partial[suffix]
		}
	}
	return youngest
}
