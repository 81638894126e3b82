package copies

import (
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Why is the cause of a Hold, a Conflict or a removal.
type Why int

const (
	// Wanted means that the step serves Step.Want.
	Wanted Why = iota
	// NotGranted means that the target is no longer entitled to the copy.
	NotGranted
	// SourceGone means that the source has vanished.
	SourceGone
	// SourceVanishing means that the source is absent, and the prune delay has not been confirmed to be over.
	SourceVanishing
	// SourceUnknown means that the source is absent, but so is the namespace that it was in, so it may only be
	// waiting to be restored. `allotment prune` removes such copies.
	SourceUnknown
	// SourceUnselected means that the object still exists, but has stopped being a source by what looks like a mistake.
	// `allotment prune` removes such copies.
	SourceUnselected
	// SourceHeld means that the source is paused or invalid.
	SourceHeld
	// RemovalHeld means that the copy is no longer wanted, but is protected. `allotment prune KIND/NAME` removes it.
	RemovalHeld
	// TargetHeld means that Target.Hold applies.
	TargetHeld
	// Unobserved means that the controller cannot see the kind, in the hub or in the target's cluster.
	Unobserved
	// Unconfirmed means that the controller has yet to check against the API server that this target may get the source's new version.
	Unconfirmed
	// EpochUnrecorded means that a generated value waits until the controller has stored who gets it.
	EpochUnrecorded
	// WaveClosed means that the object stays as it is until the target's wave opens.
	WaveClosed
	// QuotaPending means that access waits until the namespace's ResourceQuota is in force.
	QuotaPending
	// Unrenderable means that Step.Want has a Fault, so no copy can be made for this target.
	Unrenderable
	// BeingDeleted means that the object waits for a finalizer.
	BeingDeleted
	// Emptied means that a finalizer keeps a revoked copy, which has lost its content.
	Emptied
	// Foreign means that the object is not ours, and the source does not ask to take it over.
	Foreign
	// ForeignDiffers means that the source would adopt the object, but its content differs.
	ForeignDiffers
	// ForeignSource means that the object is itself a source.
	ForeignSource
	// ForeignControlled means that the object has a controller owner, or is another hub's.
	ForeignControlled
)

// Loss says why a target is no longer entitled to a copy. The values are printed, and written to the audit record.
type Loss string

const (
	// LossRoleRefused means that spec.roles of the tenant, or of an ancestor, lacks the role.
	LossRoleRefused Loss = "RoleRefused"
	// LossRoleChanged means that the source has been given a role that spec.roles lacks.
	LossRoleChanged Loss = "RoleChanged"
	// LossNotInAudience means that no share of the source gives the target a copy of this name.
	LossNotInAudience Loss = "NotInAudience"
	// LossShadowed means that another source takes precedence for the name.
	LossShadowed Loss = "Shadowed"
	// LossSourceWithdrawn means that the source has been deleted, or has lost its label.
	LossSourceWithdrawn Loss = "SourceWithdrawn"
	// LossTenantMoved means that the tenant is no longer below the one that shares the source.
	LossTenantMoved Loss = "TenantMoved"
	// LossMemberDeselected means that the tenant no longer selects the member.
	LossMemberDeselected Loss = "MemberDeselected"
	// LossMembersOnly means that the tenant now gets its copies in its members alone.
	LossMembersOnly Loss = "MembersOnly"
	// LossKubeconfig means that the source has become a member's kubeconfig, which is never shared.
	LossKubeconfig Loss = "UsedAsKubeconfig"
)

// Step is the decision for one name in one namespace.
type Step struct {
	Key    object.Key
	Action decide.Action
	Why    Why
	// Loss is set if the copy that is there no longer follows its source: it is removed, taken over, or RemovalHeld.
	Loss Loss
	// Source is the source that the object is wanted for, or else the source that the existing copy came from. It is the
	// zero object.Key for an access RoleBinding.
	Source object.Key
	// Share is the share that was elected, if one was.
	Share *source.Share
	// Want is nil if nothing is wanted here, or if that is unknown.
	Want *Desired
	// Have is the object that has the name now, or nil.
	Have *world.Object
	// Shadowed are the sources that would have the name if Source did not.
	Shadowed []object.Key
	// Behind says that the copy's wave is shut, and that even after the step it lacks the source's present content.
	Behind bool
	// KeepsValues says that the write may only take keys away. The writer must read the object, and call WithValuesOf.
	KeepsValues bool
	// FollowsAnother is set by the writer of a Create, if an object had the name so recently that a kubelet may still serve it.
	FollowsAnother bool
	// sameContent says that Have is a copy which has the wanted content already.
	sameContent bool
}

// wantNothing gives up the elected share, and makes the step about the source that the existing copy came from.
func (s *Step) wantNothing(from object.Key) { s.Source, s.Share, s.Want = from, nil, nil }

// dropsKeys says whether the elected share lists its keys, and the existing object may have one that is not wanted.
func (s *Step) dropsKeys() bool {
	return s.Share != nil && s.Share.SomeKeys && s.Have.MayHaveKeysBeyond(s.Want.Content)
}

// IsWanted says whether the object counts among the copies that its source should have. A copy that is held counts,
// unless it only waits to be removed.
func (s Step) IsWanted() bool {
	return s.Want != nil || (s.Action == decide.Hold && s.Why != BeingDeleted && !s.AwaitsPrune())
}
