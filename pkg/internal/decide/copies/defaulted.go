package copies

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func sentBy(step Step) world.SentContent {
	if step.Share == nil {
		return world.SentContent{}
	}
	return world.SentContent{Template: step.Share.Template.Sum, Content: step.Want.Sum}
}

// AcceptDefaults records that the server stores the content that a step wants as stored, having
// only added fields. A copy with that content then counts as current, since writing it again would change nothing.
func AcceptDefaults(w *world.World, c *world.Contents, step Step, stored kinds.Sum) {
	if c.Defaults[step.Source] == nil {
		c.Defaults[step.Source] = index.Sets[world.SentContent, kinds.Sum]{}
		maps.DeleteFunc(c.Defaults, func(key object.Key, _ index.Sets[world.SentContent, kinds.Sum]) bool {
			return w.Sources.ByKey[key] == nil
		})
	}
	src := w.Sources.ByKey[step.Source]
	if src == nil {
		return
	}
	known := c.Defaults[step.Source]
	maps.DeleteFunc(known, func(old world.SentContent, _ sets.Set[kinds.Sum]) bool {
		return !slices.ContainsFunc(src.Shares, func(s *source.Share) bool { return s.Template.Sum == old.Template })
	})
	known.Insert(sentBy(step), stored)
}

// Satisfies says whether an object is what a step wants, so that writing it would change nothing.
func Satisfies(c *world.Contents, o *world.Object, step Step) bool {
	return HasContent(c, o, step) && HasMetadataOf(o, step.Want)
}

// HasContent is Satisfies for the content alone.
func HasContent(c *world.Contents, o *world.Object, step Step) bool {
	return o.Sum == step.Want.Sum || c.Defaults[step.Source][sentBy(step)].Has(o.Sum)
}
