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

// isProtected says whether a copy is protected. The copy's own mark counts beside the source's annotation. So the copy
// stays protected when the source is deleted, or loses its annotation and its audience in one edit. Only a source in
// the garden can be protected, so the mark means nothing on a copy from a tenant.
func isProtected(w *world.World, from object.Key, have *world.Object) bool {
	src := w.Sources.ByKey[from]
	return (src != nil && src.Protected) || (have.HasPolicy(object.PolicyProtected) && have.Annotations[v1alpha1.AnnotationSourceTenant] == "")
}

// holdsRemoval says whether a loss waits for someone to confirm it. Narrowing spec.roles is the emergency
// revocation, and a member's kubeconfig opens a whole cluster, so neither of those waits.
func holdsRemoval(w *world.World, from object.Key, have *world.Object, loss Loss) bool {
	canWait := loss != "" && loss != LossRoleRefused && loss != LossKubeconfig
	return canWait && from.Name != "" && !have.Terminating && isProtected(w, from, have)
}

// markIfProtected handles a held copy whose source has become protected. The copy gets the mark of protection and
// nothing else. Without the mark, deleting the source would remove the copy after all.
func markIfProtected(w *world.World, t audience.Target, step *Step) {
	have := step.Have
	surelyHeld := step.Action == decide.Hold && step.Why != Unobserved && step.Why != Unconfirmed
	lacksMark := surelyHeld && have.IsCopy(t.Cluster.HubID) && !have.HasPolicy(object.PolicyProtected)
	if !lacksMark || have.Terminating {
		return
	}
	if src := w.Sources.ByKey[have.Source(step.Key.Kind)]; src != nil && src.Protected && t.Writable() {
		step.Action = decide.Protect
	}
}

// MarkProtected carries out a Protect step on a copy's metadata.
func MarkProtected(meta object.Metadata) {
	object.SetList(meta.Annotations, v1alpha1.AnnotationCopyPolicy, append(object.ListIn(meta.Annotations, v1alpha1.AnnotationCopyPolicy), object.PolicyProtected))
}

// RemedyForRemovalHeld is the remedy for a protected source's held copies.
func RemedyForRemovalHeld(w *world.World, src object.Key) string {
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

// shareMark is the value of the annotation share on a share's copies.
func shareMark(share *source.Share) string { return "." + share.Suffix }

// fallsToLesserShare says whether a protected copy would pass from one share to another of the same name, which has
// fewer keys or comes later in the order of suffixes. A typo in the audience of the copy's own share has that effect.
// It takes values away, so it is held like a removal.
func fallsToLesserShare(w *world.World, step *Step) bool {
	have, elected := step.Have, step.Share
	mayChangeShare := len(elected.Source.Shares) != 1 && have.Sum != step.Want.Sum
	if !mayChangeShare || have.Unstamped || have.Terminating || !isProtected(w, step.Source, have) {
		return false
	}
	// A copy that the release 5ab94ce has stored lacks this mark until its next write. Its content must show its share.
	mark, marked := have.Annotations[v1alpha1.AnnotationShare]
	lost := have.Keys.Names().Delete(elected.Template.Content.Keys()...)
	return slices.ContainsFunc(elected.Source.Shares, func(other *source.Share) bool {
		if other == elected || other.Name != elected.Name || (marked && mark != shareMark(other)) {
			return false
		}
		cameFromOther := marked || have.Sum == other.Template.Sum
		return lost.HasAny(other.Template.Content.Keys()...) || (cameFromOther && other.Suffix < elected.Suffix)
	})
}
