package render

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// assumeEpoch gives every Tenant in the world an epoch, and returns those for which the controller would refuse it. Their
// copies are rendered all the same, since that is how one learns the names of the accounts to drop.
func assumeEpoch(w *world.World, epoch string) (reusing sets.Set[string]) {
	reusing = sets.Set[string]{}
	for _, t := range slices.Collect(maps.Values(w.Tree.Tenants)) {
		assumed := t.DeepCopy()
		metav1.SetMetaDataAnnotation(&assumed.ObjectMeta, v1alpha1.AnnotationEpoch, epoch)
		w.Tree.SetTenant(assumed)
		if w.Epochs.Refusal(assumed).IsSet() {
			reusing.Insert(t.Name)
		}
	}
	w.Epochs = epochs.History{}
	return reusing
}

// noteReuse names the recipients that have had the assumed epoch before.
func noteReuse(c *console.Console, w *world.World, src *source.Source, rendered []kinds.Object, reusing sets.Set[string]) {
	var names []string
	for _, copied := range rendered {
		if t := w.TenantOf(w.Hub, copied.GetNamespace()); t != nil && reusing.Has(t.Name) {
			names = append(names, t.Name)
		}
	}
	if len(names) > 0 && slices.ContainsFunc(src.Shares, (*source.Share).Generates) {
		c.Note("note: these are old values, which the controller would not deliver again, for %s", text.JoinFew(names, ", "))
	}
}
