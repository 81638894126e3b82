package world

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Defaults is what a cluster's API server has made of the sources' contents. For each source and each content that was
// sent, it has the results in which the server had filled in fields of its own.
type Defaults map[object.Key]index.Sets[SentContent, kinds.Sum]

// SentContent is a content, and the template that it was made from. The two differ where tokens were replaced.
type SentContent struct{ Template, Content kinds.Sum }

// Forget is for a kind whose schema may have changed.
func (d Defaults) Forget(kind kinds.ID) {
	for key := range d {
		if key.Kind == kind {
			delete(d, key)
		}
	}
}
