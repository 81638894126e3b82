package barrier

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// Candidate is an object with the role label, as the watch last saw it and before it has passed the barrier.
//
// Anyone can label objects in a namespace of their own, so outside the garden a candidate has no content. A pass
// fetches that once the object is known to count as a source, and to fit within its team's limits.
type Candidate struct {
	source.Header
	// marked says that the object has the marks of a source. Whether it counts as one also depends on its namespace.
	marked bool
	// sum is a digest of a custom resource's content. After a change to its CRD, the content can differ although the
	// resourceVersion is the same.
	sum kinds.Sum
	// parsed is set only for a source in the garden.
	parsed *source.Source
}

// ReadCandidate keeps what the barrier needs of an object.
func ReadCandidate(rules *settings.Rules, kind kinds.Kind, obj kinds.Object) Candidate {
	c := Candidate{Header: source.ReadHeader(rules, kind, obj), marked: source.Classify(rules, kind, obj) == source.Marked}
	if kind.ID.Custom() {
		content, _ := kind.Read(obj)
		c.sum = kind.ID.Sum(content)
	}
	if c.marked && c.Namespace == rules.Garden {
		c.parsed = source.Read(rules, kind, obj)
	}
	return c
}

// IsGardenSource says whether the object is a source in the garden.
func (c *Candidate) IsGardenSource() bool { return c.parsed != nil }
