// Package copies decides which copies and access RoleBindings a namespace should have, and what must be written to get
// there. Each step carries its reason. The controller and the commands ask the same planner, so they cannot disagree.
//
// Start reading at Planner.Decide, and then at decideCopy. That elects the share which gets a name (elect.go), checks
// what becomes of the copy that is there (revoke.go), applies the rotation's waves (waves.go) and chooses the write.
package copies

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Planner decides the steps for namespaces.
type Planner struct {
	World   *world.World
	Runtime Runtime
}

// Runtime is what only a running controller knows. Its answers decide when a copy is written, and with which of the
// two contents of a rotation. They never decide who is entitled to it.
type Runtime interface {
	// Observes says whether the watch on a kind in a cluster is healthy, so that the cache can be trusted.
	Observes(cluster.ID, kinds.ID) bool
	// Confirmed says whether the API server has confirmed that a recipient may get the present version of a source.
	Confirmed(src object.Key, recipient audience.Recipient) bool
	// GateOf returns the gate of a source's rotation, or nil if no wave can be shut for it.
	GateOf(*source.Source) *AppliedGate
	// QuotaInForce says whether Kubernetes enforces the target's budget. It is true for a target without one.
	QuotaInForce(audience.Target) bool
	// EpochRecorded says whether a tenant's entry in the history of epochs is stored. If it cannot be, failure says why.
	EpochRecorded(*v1alpha1.Tenant) (recorded bool, failure text.Advice)
}

// AtRest returns a planner that shows where a change ends: every watch works, every wave has opened, and nothing
// waits for a record or a quota. The commands plan like this.
func AtRest(w *world.World) Planner { return Planner{World: w, Runtime: atRest{}} }

type atRest struct{}

func (atRest) Observes(cluster.ID, kinds.ID) bool                 { return true }
func (atRest) Confirmed(object.Key, audience.Recipient) bool      { return true }
func (atRest) GateOf(*source.Source) *AppliedGate                 { return nil }
func (atRest) QuotaInForce(audience.Target) bool                  { return true }
func (atRest) EpochRecorded(*v1alpha1.Tenant) (bool, text.Advice) { return true, text.Advice{} }
