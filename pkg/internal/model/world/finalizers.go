package world

import (
	"strings"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// MayLinger says whether a finalizer may keep the object once it has been deleted.
func (o *Object) MayLinger() bool {
	return o.Terminating || o.Partial || len(o.Attached().Finalizers) > 0
}

// IsEmptied says whether a finalizer keeps the object after its deletion, but it has no content left. It then counts as
// gone.
func (o *Object) IsEmptied() bool { return o != nil && o.Remains == kinds.Emptied }

// WhyKept says why an object that has been deleted still has its content. The cause is worded to follow the object's
// name.
func (o *Object) WhyKept() text.Advice {
	finalizer := "a finalizer"
	if names := o.Attached().Finalizers; len(names) > 0 {
		finalizer = "the finalizer " + text.OneLine(strings.Join(names, ", "), 200)
	}
	if o.Remains == kinds.Immutable {
		return text.Cause("is still readable, since it is immutable and %s keeps it", finalizer).WithRemedy("remove the finalizer")
	}
	return text.Cause("is being deleted and waits for %s", finalizer).WithRemedy("remove the finalizer")
}
