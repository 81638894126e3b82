package plan

import (
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/source"
)

// protects says whether a copy is protected. Its own mark counts beside the source's annotation. So the copy
// stays protected when the source is deleted, or is replaced by a version that has lost annotation and audience at once.
func (w *World) protects(from object.Key, have *Object) bool {
	src := w.Sources[from]
	return (src != nil && src.Protected) || (have.hasPolicy(object.PolicyProtected) && have.Annotations[v1alpha1.AnnotationSourceTenant] == "")
}

// holdsRemoval says whether a loss waits for someone to confirm it. Narrowing spec.roles is the emergency
// revocation, and a member's kubeconfig opens a whole cluster, so neither of those waits.
func (w *World) holdsRemoval(from object.Key, have *Object, loss Loss) bool {
	return loss != "" && loss != LossRoleRefused && loss != LossKubeconfig && from.Name != "" && !have.Terminating && w.protects(from, have)
}

// markIfProtected is for a copy that was held before it could be written with the mark of protection.
// It gets the mark and nothing else, or deleting the source would remove it after all.
func (w *World) markIfProtected(t Target, step *Step) {
	have := step.Have
	if step.Action != Hold || step.Why == Unobserved || step.Why == Unconfirmed || !have.IsCopy(t.Cluster.HubID) || have.Terminating || have.hasPolicy(object.PolicyProtected) {
		return
	}
	if src := w.Sources[have.Source(step.Key.Kind)]; src != nil && src.Protected && t.Open() {
		step.Action = Protect
	}
}

// MarkProtected carries out a Protect step on a copy's metadata.
func MarkProtected(meta object.Metadata) {
	object.SetList(meta.Annotations, v1alpha1.AnnotationCopyPolicy, append(object.ListIn(meta.Annotations, v1alpha1.AnnotationCopyPolicy), object.PolicyProtected))
}

// ConfirmRemoval returns what becomes of a protected copy once the user confirms that it is to go.
func (w *World) ConfirmRemoval(step Step) Step {
	if step.Why == RemovalHeld {
		w.remove(&step, NotGranted)
	}
	return step
}

// WaysOutOfRemovalHeld is the remedy for a protected source's held copies.
func (w *World) WaysOutOfRemovalHeld(src object.Key) string {
	resume := "make the source's audience and role fit again"
	if w.Sources[src] == nil {
		resume = "restore the source, with its label,"
	}
	return fmt.Sprintf("%s to resume delivery, or run `%s` to confirm the removal", resume, w.pruneCommand(src))
}

func (w *World) pruneCommand(src object.Key) string {
	command := "allotment prune " + w.Kinds[src.Kind].Singular() + "/" + src.Name
	if src.Namespace != w.Garden {
		command += " -n " + src.Namespace
	}
	return command
}

func markOf(share *source.Share) string { return "." + share.Suffix }

// fallsToLesserShare says whether a protected copy would pass to another share of its name that comes later in their
// order, or has fewer keys. That is what a typo in its own share's audience does, and it takes away what the copy has.
func (w *World) fallsToLesserShare(step *Step) bool {
	have, elected := step.Have, step.Share
	if len(elected.Source.Shares) == 1 || have.Sum == step.Want.Sum || have.Unstamped || have.Terminating || !w.protects(step.Source, have) {
		return false
	}
	mark, marked := have.Annotations[v1alpha1.AnnotationShare]
	lost := have.keys.Names().Delete(elected.Template.Content.Keys()...)
	return slices.ContainsFunc(elected.Source.Shares, func(other *source.Share) bool {
		if other == elected || other.Name != elected.Name || (marked && mark != markOf(other)) {
			return false
		}
		return lost.HasAny(other.Template.Content.Keys()...) || (other.Suffix < elected.Suffix && (marked || have.Sum == other.Template.Sum))
	})
}
