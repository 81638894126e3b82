package copies

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// obstacle says why a foreign object may not be taken over, or Wanted if it may.
func obstacle(w *world.World, t audience.Target, step *Step, policy source.OnConflict) Why {
	have := step.Have
	_, isClone := have.Annotations[v1alpha1.AnnotationID]
	hub := have.Annotations[v1alpha1.AnnotationHub]
	retained := hub == t.Cluster.HubID && step.Share != nil && have.Annotations[v1alpha1.AnnotationRetainedFrom] == step.Source.Path()
	switch {
	case t.Type == audience.Tenanted && w.Kinds[step.Key.Kind].FromTenants && labels.Set(have.Labels).Has(w.Rules.RoleLabel) && !isClone && !have.HasOwnID:
		return ForeignSource
	// A copy in a member that has lost only the hub's name still names a namespace of this hub by its UID.
	case have.HasOwnID && !have.Derived && hub == "" && step.Share != nil && have.Annotations[v1alpha1.AnnotationSourceNamespaceUID] == string(step.Want.Origin.SourceNamespaceUID):
		return Wanted
	case tenancy.ControllerOf(have.Attached().Owners) != nil, have.HasOwnID, have.Derived, hub != "" && hub != t.Cluster.HubID:
		return ForeignControlled
	case retained, policy == source.Overwrite:
		return Wanted
	case policy != source.Adopt:
		return Foreign
	case !have.Sum.SameData(step.Want.Sum):
		return ForeignDiffers
	default:
		return Wanted
	}
}
