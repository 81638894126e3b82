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

// guardGenerated stops a write that would bring a generated value back. A controller also stores who gets one before it writes it.
func (p Planner) guardGenerated(t audience.Target, step *Step) {
	if !step.Action.Stores() || step.Share == nil || step.sameContent || len(t.Chain) == 0 || !step.Share.Generates() {
		return
	}
	tenant := t.Chain[0].Tenant
	refusal := p.World.Epochs.Refusal(tenant)
	if refusal.IsSet() {
		if _, continues := p.World.Epochs.Next(tenant, TakesUp(p.World, t.Cluster, t.Chain[0], p.World.Epochs.Tenants[tenant.Name].Holder, []*source.Source{step.Share.Source})); continues {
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
	target := audience.Target{Cluster: w.Hub, Name: t.Home, Type: audience.Tenanted}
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

// TakesUp says whether a tenant has, in a cluster, the namespace of the last holder of its name, retained or restored.
// The namespace's own mark shows that, and so does a copy with a generated value in it.
func TakesUp(w *world.World, c *world.Contents, t *tenancy.Tenant, holder string, sources []*source.Source) bool {
	if w.Claim(c, t).IsSet() {
		return false
	} else if c.Namespaces[t.Home].ComesFrom(holder) {
		return true
	}
	for _, src := range sources {
		for _, share := range src.Shares {
			have := c.Have(object.Key{Kind: src.Kind, Namespace: t.Home, Name: share.Name})
			if share.Generates() && have.IsCopy(c.HubID) && !have.Terminating && have.Source(src.Kind) == src.Key {
				return true
			}
		}
	}
	return false
}
