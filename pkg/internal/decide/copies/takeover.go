package copies

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// takeoverObstacle says why a foreign object may not be taken over. It returns Wanted if it may.
func takeoverObstacle(w *world.World, t audience.Target, step *Step, policy source.OnConflict) Why {
	have := step.Have
	_, isClone := have.Annotations[v1alpha1.AnnotationID]
	hub := have.Annotations[v1alpha1.AnnotationHub]
	retained := hub == t.Cluster.HubID && step.Share != nil && have.Annotations[v1alpha1.AnnotationRetainedFrom] == step.Source.Path()
	mayBeSource := t.Type == audience.Tenanted && w.Kinds[step.Key.Kind].FromTenants && !isClone && !have.HasOwnID
	// A copy in a member that has lost only the hub annotation still names a namespace of this hub by its UID.
	fromThisHub := step.Share != nil && have.Annotations[v1alpha1.AnnotationSourceNamespaceUID] == string(step.Want.Origin.SourceNamespaceUID)
	lostHubMark := have.HasOwnID && !have.Derived && hub == ""
	ofAnotherHub := have.HasOwnID || (hub != "" && hub != t.Cluster.HubID)

	switch {
	case mayBeSource && labels.Set(have.Labels).Has(w.Rules.RoleLabel):
		return ForeignSource
	case lostHubMark && fromThisHub:
		return Wanted
	case ofAnotherHub, have.Derived, tenancy.ControllerOf(have.Attached().Owners) != nil:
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
