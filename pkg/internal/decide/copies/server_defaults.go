package copies

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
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

// AcceptDefaults records that the API server has only added fields to the content that a step wrote. stored is the
// digest of the result. A copy with that content counts as current from now on, since writing it again would change
// nothing. It also forgets the defaults of sources and templates that have gone.
func AcceptDefaults(w *world.World, c *world.ClusterContents, step Step, stored kinds.Sum) {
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

// AnnotationsSetByServer returns the annotations from the source that the API server or a webhook has changed. o is the server's
// reply to a write.
func AnnotationsSetByServer(o *world.Object, sent *Desired) (keys []string) {
	for key, value := range sent.Annotations {
		if stored, has := o.Annotations[key]; has && stored != value && !object.IsOurs(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func isSetByServer(o *world.Object, key string) bool {
	return !object.IsOurs(key) && slices.Contains(object.ListIn(o.Annotations, v1alpha1.AnnotationSetByServer), key)
}
