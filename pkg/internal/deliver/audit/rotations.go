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

// rotation is the latest content of a source that the log knows of. Either it is being delivered, or all copies have
// it.
type rotation struct {
	version string
	// content has a digest for each share. It is never logged.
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

// covers says whether this version of a source brings nothing new: it is no newer, or has the same content.
func (r *rotation) covers(src *source.Source) bool {
	return !cache.Newer(src.Version, r.version) || slices.Equal(r.content, contentOf(src))
}

// underWay may be called on a nil rotation.
func (r *rotation) underWay() bool { return r != nil && !r.started.IsZero() }

// noteContentWrite is called for each write that changes a copy's content. The first write with new content starts a
// rotation. A write of the content that all copies have had already is only a repair.
func (l *Log) noteContentWrite(src *source.Source) {
	l.lock.Lock()
	defer l.lock.Unlock()
	last := l.rotations[src.Key]
	if last != nil && last.covers(src) {
		return
	}
	l.endRotation(src.Key, "Superseded", tally.Counts{})
	l.rotations[src.Key] = &rotation{src.Version, contentOf(src), time.Now()}
	l.log.Info("Rotating "+src.Path(), "record", rotationStarted, "kind", string(src.Kind), "source", src.Path(), "version", src.Version)
}

// sourceProgressed ends a rotation once nothing of it is left to write.
func (l *Log) sourceProgressed(key object.Key) {
	src, members := l.state.Source(key), l.state.Members()
	var counts tally.Counts
	if src != nil {
		var counted bool
		counts, counted = l.progress.Counts(src, members)
		outstanding := counts.Pending + counts.Unknown + counts.Waiting + counts.Failed
		if !counted || outstanding > 0 {
			return
		}
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	switch last := l.rotations[key]; {
	case src == nil:
		l.endRotation(key, string(copies.LossSourceWithdrawn), counts)
	case last.underWay() && cache.Newer(last.version, src.Version):
		// The rotation of a newer version has started since we read the source.
	case counts.Held > 0:
		// The content is not remembered, so the rest of the rotation gets its own lines when the hold is lifted.
		l.endRotation(key, "Held", counts)
	case last == nil || last.version != src.Version || last.underWay():
		l.endRotation(key, v1alpha1.ReasonDelivered, counts)
		l.rotations[key] = &rotation{version: src.Version, content: contentOf(src)}
	}
}

// endRotation forgets a source, and logs the end of its rotation if one is under way. The caller holds the lock.
func (l *Log) endRotation(key object.Key, reason string, counts tally.Counts) {
	if r := l.rotations[key]; r.underWay() {
		l.log.Info("Rotated "+key.Path(), "record", rotationEnded, "kind", string(key.Kind), "source", key.Path(), "version", r.version,
			"reason", reason, "current", counts.Current, "held", counts.Held+counts.RemovalHeld, "seconds", time.Since(r.started).Round(time.Millisecond).Seconds())
	}
	delete(l.rotations, key)
}
