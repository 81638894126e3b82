package world

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Defaults records how a cluster's API server has defaulted the copies that we sent. Without it, a copy with defaulted
// fields would differ from its source for ever, and be written again and again. For each source and each content that
// was sent, it has the digests of what the server stored.
type Defaults map[object.Key]index.Sets[SentContent, kinds.Sum]

// SentContent is a content, and the template that it was made from. The two differ where tokens were replaced.
type SentContent struct{ Template, Content kinds.Sum }

// Forget drops what is known of one kind, whose schema may have changed.
func (d Defaults) Forget(kind kinds.ID) {
	for key := range d {
		if key.Kind == kind {
			delete(d, key)
		}
	}
}
