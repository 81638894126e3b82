package audit

import (
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// rotation is the content of a source that is being delivered, or that all its copies have.
type rotation struct {
	version string
	// content has a digest for each share. It stays in memory.
	content []kinds.Sum
	// started is zero once the rotation has ended.
	started time.Time
}

func contentOf(src *source.Source) (content []kinds.Sum) {
	for _, share := range src.Shares {
		content = append(content, share.Template.Sum)
		if share.Substitution != nil {
			content = append(content, share.Substitution.Sum())
		}
	}
	return content
}

// rotating is told of each write that changes a copy's content. The first one with new content starts a rotation.
// One with the content that all copies have had already is a repair.
func (l *Log) rotating(src *source.Source) {
	l.lock.Lock()
	defer l.lock.Unlock()
	last := l.rotations[src.Key]
	if last != nil && (!cache.Newer(src.Version, last.version) || slices.Equal(last.content, contentOf(src))) {
		return
	}
	l.end(src.Key, "Superseded", tally.Counts{})
	l.rotations[src.Key] = &rotation{src.Version, contentOf(src), time.Now()}
	l.log.Info("Rotating "+src.Path(), "record", rotationStarted, "kind", string(src.Kind), "source", src.Path(), "version", src.Version)
}

// sourceProgressed ends a rotation once nothing of it is left to write.
func (l *Log) sourceProgressed(key object.Key) {
	src, members := l.state.Source(key), l.state.Members()
	var counts tally.Counts
	if src != nil {
		var counted bool
		if counts, counted = l.progress.Counts(src, members); !counted || counts.Pending+counts.Unknown+counts.Waiting+counts.Failed > 0 {
			return
		}
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	switch last := l.rotations[key]; {
	case src == nil:
		l.end(key, string(copies.LossSourceWithdrawn), counts)
	case last != nil && !last.started.IsZero() && cache.Newer(last.version, src.Version):
		// A newer version has begun since we looked.
	case counts.Held > 0:
		// Nothing is remembered, so the rest of the rotation gets its own lines when the hold is lifted.
		l.end(key, "Held", counts)
	case last == nil || last.version != src.Version || !last.started.IsZero():
		l.end(key, v1alpha1.ReasonDelivered, counts)
		l.rotations[key] = &rotation{version: src.Version, content: contentOf(src)}
	}
}

// end forgets a source, and logs the end of its rotation if one is under way. The caller holds the lock.
func (l *Log) end(key object.Key, reason string, counts tally.Counts) {
	if r := l.rotations[key]; r != nil && !r.started.IsZero() {
		l.log.Info("Rotated "+key.Path(), "record", rotationEnded, "kind", string(key.Kind), "source", key.Path(), "version", r.version,
			"reason", reason, "current", counts.Current, "held", counts.Held+counts.RemovalHeld, "seconds", time.Since(r.started).Round(time.Millisecond).Seconds())
	}
	delete(l.rotations, key)
}
