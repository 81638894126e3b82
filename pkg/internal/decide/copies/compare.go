package copies

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// satisfies says whether an object is what a step wants, so that writing it would change nothing.
func satisfies(c *world.ClusterContents, o *world.Object, step Step) bool {
	return hasContent(c, o, step) && HasMetadataOf(o, step.Want)
}

// hasContent says whether the object has the wanted content, or that content with the server's defaults filled in.
func hasContent(c *world.ClusterContents, o *world.Object, step Step) bool {
	return o.Sum == step.Want.Sum || c.Defaults[step.Source][sentBy(step)].Has(o.Sum)
}

// HasMetadataOf says whether the object has all that is wanted of it, content aside. It does not ask for the kind
// annotation. The copies that the release d096084 has stored lack it, and an upgrade must not rewrite them all.
func HasMetadataOf(o *world.Object, want *Desired) bool {
	if !o.HasOwnID || !object.Within(want.Labels, o.Labels) {
		return false
	}
	for key, value := range want.Annotations {
		if have, has := o.Annotations[key]; !has || (have != value && !isSetByServer(o, key)) {
			return false
		}
	}
	for _, mark := range want.Origin.annotations() {
		if o.Annotations[mark[0]] != mark[1] {
			return false
		}
	}
	for _, key := range [...]string{
		v1alpha1.AnnotationCopyPolicy, v1alpha1.AnnotationPulledBy, v1alpha1.AnnotationSetAnnotations, v1alpha1.AnnotationSetPullSecrets,
	} {
		if o.Annotations[key] != want.Annotations[key] {
			return false
		}
	}
	return !slices.ContainsFunc(want.PullSecrets, func(name string) bool { return !slices.Contains(o.Attached().PullSecrets, name) })
}

// UpToDate says whether a step's copy has its source's present content, held or not.
func UpToDate(w *world.World, step Step) bool {
	if step.Behind {
		return false
	}
	if step.Action == decide.None {
		return step.Want != nil
	}
	inHeldTarget := step.Action == decide.Hold && step.Why == TargetHeld && step.Have != nil
	return inHeldTarget && (step.sameContent || anyShareGives(w, step.Source, step.Key.Name, step.Have))
}

// anyShareGives says whether a source has a share of this name that gives every target the object's content.
func anyShareGives(w *world.World, from object.Key, name string, have *world.Object) bool {
	src := w.Sources.ByKey[from]
	return src != nil && slices.ContainsFunc(src.Shares, func(s *source.Share) bool {
		return s.Name == name && s.Substitution == nil && s.Template.Sum == have.Sum
	})
}

// HasPresentContent says whether a copy has the content that its source gives it once all waves are open, whether or
// not it is held. In a namespace that is no longer entitled, the content of any share with the copy's name counts.
func HasPresentContent(w *world.World, c *world.ClusterContents, key object.Key, have *world.Object) bool {
	from := have.Source(key.Kind)
	step := Step{Key: key, Have: have}
	elect(w, audience.TargetOf(w, c, key.Namespace), &step)
	if step.Share != nil && step.Source == from {
		return !step.Want.Fault.IsSet() && hasContent(c, have, step)
	}
	return anyShareGives(w, from, key.Name, have)
}

// HasContentOf says whether a copy has the content that one share gives it once all waves are open.
func HasContentOf(w *world.World, c *world.ClusterContents, share *source.Share, key object.Key, have *world.Object) bool {
	step := Step{Key: key, Have: have}
	elect(w, audience.TargetOf(w, c, key.Namespace), &step)
	if step.Share == share {
		return !step.Want.Fault.IsSet() && hasContent(c, have, step)
	}
	return share.Substitution == nil && share.Template.Sum == have.Sum
}
