package copies

import (
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// protects says whether a copy is protected. Its own mark counts beside the source's annotation. So the copy
// stays protected when the source is deleted, or is replaced by a version that has lost annotation and audience at once.
func protects(w *world.World, from object.Key, have *world.Object) bool {
	src := w.Sources.ByKey[from]
	return (src != nil && src.Protected) || (have.HasPolicy(object.PolicyProtected) && have.Annotations[v1alpha1.AnnotationSourceTenant] == "")
}

// holdsRemoval says whether a loss waits for someone to confirm it. Narrowing spec.roles is the emergency
// revocation, and a member's kubeconfig opens a whole cluster, so neither of those waits.
func holdsRemoval(w *world.World, from object.Key, have *world.Object, loss Loss) bool {
	return loss != "" && loss != LossRoleRefused && loss != LossKubeconfig && from.Name != "" && !have.Terminating && protects(w, from, have)
}

// markIfProtected is for a copy that was held before it could be written with the mark of protection.
// It gets the mark and nothing else, or deleting the source would remove it after all.
func markIfProtected(w *world.World, t audience.Target, step *Step) {
	have := step.Have
	if step.Action != decide.Hold || step.Why == Unobserved || step.Why == Unconfirmed || !have.IsCopy(t.Cluster.HubID) || have.Terminating || have.HasPolicy(object.PolicyProtected) {
		return
	}
	if src := w.Sources.ByKey[have.Source(step.Key.Kind)]; src != nil && src.Protected && t.Open() {
		step.Action = decide.Protect
	}
}

// MarkProtected carries out a Protect step on a copy's metadata.
func MarkProtected(meta object.Metadata) {
	object.SetList(meta.Annotations, v1alpha1.AnnotationCopyPolicy, append(object.ListIn(meta.Annotations, v1alpha1.AnnotationCopyPolicy), object.PolicyProtected))
}

// WaysOutOfRemovalHeld is the remedy for a protected source's held copies.
func WaysOutOfRemovalHeld(w *world.World, src object.Key) string {
	resume := "make the source's audience and role fit again"
	if w.Sources.ByKey[src] == nil {
		resume = "restore the source, with its label,"
	}
	return fmt.Sprintf("%s to resume delivery, or run `%s` to confirm the removal", resume, pruneCommand(w, src))
}

func pruneCommand(w *world.World, src object.Key) string {
	command := "allotment prune " + w.Kinds[src.Kind].Singular() + "/" + src.Name
	if src.Namespace != w.Rules.Garden {
		command += " -n " + src.Namespace
	}
	return command
}

func markOf(share *source.Share) string { return "." + share.Suffix }

// fallsToLesserShare says whether a protected copy would pass to another share of its name that comes later in their
// order, or has fewer keys. That is what a typo in its own share's audience does, and it takes away what the copy has.
func fallsToLesserShare(w *world.World, step *Step) bool {
	have, elected := step.Have, step.Share
	if len(elected.Source.Shares) == 1 || have.Sum == step.Want.Sum || have.Unstamped || have.Terminating || !protects(w, step.Source, have) {
		return false
	}
	mark, marked := have.Annotations[v1alpha1.AnnotationShare]
	lost := have.Keys.Names().Delete(elected.Template.Content.Keys()...)
	return slices.ContainsFunc(elected.Source.Shares, func(other *source.Share) bool {
		if other == elected || other.Name != elected.Name || (marked && mark != markOf(other)) {
			return false
		}
		return lost.HasAny(other.Template.Content.Keys()...) || (other.Suffix < elected.Suffix && (marked || have.Sum == other.Template.Sum))
	})
}
