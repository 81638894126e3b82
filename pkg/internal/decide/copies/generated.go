package copies

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// guardGenerated holds a write that would give a tenant a generated value which its name has had before. It also holds
// the write until the controller has stored the tenant's epoch, so that a crash cannot lose that.
func (p Planner) guardGenerated(t audience.Target, step *Step) {
	if !step.ChangesContent() || len(t.Chain) == 0 || !step.Share.Generates() {
		return
	}
	tenant := t.Chain[0].Tenant
	refusal := p.World.Epochs.Refusal(tenant)
	if refusal.IsSet() {
		holder := p.World.Epochs.Tenants[tenant.Name].Holder
		inherits := p.inheritsNamespace(t.Cluster, t.Chain[0], holder, p.World.Generating())
		if _, allowed := p.World.Epochs.Next(tenant, inherits); allowed {
			refusal = text.Advice{}
		}
	}
	recorded, failure := p.Runtime.EpochRecorded(tenant)
	switch {
	case refusal.IsSet():
		step.Want.Fault, step.Want.Reused = refusal, true
		p.failToRender(t, step)
	case recorded:
	case failure.IsSet():
		step.Want.Fault = failure
		p.failToRender(t, step)
	default:
		step.Action, step.Why = decide.Hold, EpochUnrecorded
	}
}

func (d *Desired) reasonOfFault() string {
	if d.Reused {
		return v1alpha1.ReasonValueReused
	}
	return v1alpha1.ReasonCopyFailed
}

// GetsGenerated says whether a tenant is entitled to a generated value of one of these sources, in any cluster.
func GetsGenerated(w *world.World, t *tenancy.Tenant, sources []*source.Source) bool {
	if t.Spec.Folder {
		return false
	}
	target := audience.Target{Cluster: w.Hub, Name: t.NamespaceName, Type: audience.Tenanted}
	target.Chain, _ = w.Tree.Chain(t)
	audience.FindSuppliers(w, &target)
	for _, src := range sources {
		for _, share := range src.Shares {
			if share.Generates() && audience.Judge(w, target, share).Rule == audience.Granted {
				return true
			}
		}
	}
	return false
}

// inheritsNamespace says whether a tenant's namespace in a cluster is the one that the last Tenant of its name had, which was
// retained or restored. holder is the start of that Tenant's UID. The namespace's annotation can show this, and so can
// a copy that has this name's generated value in it. A copy with another value was made for a tenant of another name.
func (p Planner) inheritsNamespace(c *world.ClusterContents, t *tenancy.Tenant, holder string, sources []*source.Source) bool {
	w := p.World
	if w.NamespaceProblem(c, t).IsSet() {
		return false
	}
	if c.Namespaces[t.NamespaceName].BelongsOrBelongedTo(holder) {
		return true
	}
	for _, src := range sources {
		for _, share := range src.Shares {
			have := c.Lookup(object.Key{Kind: src.Kind, Namespace: t.NamespaceName, Name: share.Name})
			hasCopy := have.IsCopy(c.HubID) && !have.Terminating && have.Source(src.Kind) == src.Key
			if hasCopy && share.Generates() && p.wasMadeFor(t, share, have) {
				return true
			}
		}
	}
	return false
}

// wasMadeFor says whether a copy has what a share gives a tenant, with the source's present content or its stable one.
func (p Planner) wasMadeFor(t *tenancy.Tenant, share *source.Share, have *world.Object) bool {
	target := audience.Target{Cluster: p.World.Hub, Name: t.NamespaceName}
	target.Chain, _ = p.World.Tree.Chain(t)
	gives := func(s *source.Share) bool {
		return s != nil && desiredFor(target, audience.Supplier{}, s).Sum.SameData(have.Sum)
	}
	gate := p.Runtime.GateOf(share.Source)
	return gives(share) || (gate != nil && gives(gate.stableShares[share]))
}
