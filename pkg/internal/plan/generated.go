package plan

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/advice"
	"github.com/allotment-dev/allotment/pkg/internal/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
	"github.com/allotment-dev/allotment/pkg/internal/tenancy"
)

// Epochs is the stored book of epochs, as far as it is known.
type Epochs struct {
	epochs.Book
	// Failure says why the controller cannot read or write it at present.
	Failure advice.Advice
}

// guardGenerated stops a write that would bring a generated value back. A controller also stores who gets one before it writes it.
func (w *World) guardGenerated(t Target, step *Step) {
	if !step.Action.Stores() || step.Share == nil || step.sameContent || len(t.Chain) == 0 || !step.Share.Generates() {
		return
	}
	tenant := t.Chain[0].Tenant
	refusal := w.Epochs.Refusal(tenant)
	if refusal.IsSet() {
		if _, continues := w.Epochs.Next(tenant, w.TakesUp(t.Cluster, t.Chain[0], w.Epochs.Tenants[tenant.Name].Holder, []*source.Source{step.Share.Source})); continues {
			refusal = advice.Advice{}
		}
	}
	switch {
	case refusal.IsSet():
		step.Want.Fault, step.Want.reused = refusal, true
		w.failToRender(t, step)
	case w.Gates == nil, w.Epochs.Tenants != nil && w.Epochs.Records(tenant):
	case w.Epochs.Failure.IsSet():
		step.Want.Fault = w.Epochs.Failure
		w.failToRender(t, step)
	default:
		step.Action, step.Why = Hold, EpochUnrecorded
	}
}

func (d *Desired) reasonOfFault() string {
	if d.reused {
		return v1alpha1.ReasonValueReused
	}
	return v1alpha1.ReasonCopyFailed
}

func (w *World) epochOfPreviews(chain tenancy.Chain) string {
	if team := chain.TeamIndex(); team >= 0 {
		return w.Epochs.OfPreviews(chain[team].Tenant)
	}
	return ""
}

// Generating returns the sources that give tenants generated values.
func (w *World) Generating() (sources []*source.Source) {
	for _, src := range w.Sources {
		if src.Generates() {
			sources = append(sources, src)
		}
	}
	return sources
}

// GetsGenerated says whether a tenant is entitled to a generated value of one of these sources, in any cluster.
func (w *World) GetsGenerated(t *tenancy.Tenant, sources []*source.Source) bool {
	target := Target{Cluster: w.Hub, Name: t.Home, Type: Tenanted}
	target.Chain, _ = w.Chain(t)
	w.findSuppliers(&target)
	for _, src := range sources {
		for _, share := range src.Shares {
			if share.Generates() && w.Judge(target, share).Rule == Granted {
				return true
			}
		}
	}
	return false
}

// TakesUp says whether a tenant has, in a cluster, the namespace of the last holder of its name, retained or restored.
// The namespace's own mark shows that, and so does a copy with a generated value in it.
func (w *World) TakesUp(c *Cluster, t *tenancy.Tenant, holder string, sources []*source.Source) bool {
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
