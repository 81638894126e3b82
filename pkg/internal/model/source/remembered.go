package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// A source that loses an annotation, as by `kubectl replace` or a broken template, may suddenly go to more tenants or
// give out more keys. So the controller remembers which annotations each source has, and holds a source that has lost
// one. The user then puts it back, or confirms the loss with allotment.dev/unset.
//
// In this file, a name is an annotation's key without the prefix, such as "keys.ca".

// harmlessToLose are the annotations whose loss shares nothing with more people and deletes nothing.
var harmlessToLose = []string{
	v1alpha1.AnnotationOnConflict, v1alpha1.AnnotationPaused, v1alpha1.AnnotationMaxAge, v1alpha1.AnnotationExpiresAt, v1alpha1.AnnotationUnset,
}

const (
	// tokenPrefix marks a remembered name as that of a token with a generated value. Tokens are remembered one by one,
	// because the annotation substitute can lose one item and keep the rest.
	tokenPrefix = "token:"
	// maxRemembered bounds the names that are remembered of an invalid source, to which each edit could add more.
	maxRemembered = 256
)

func isToken(name string) bool { return strings.HasPrefix(name, tokenPrefix) }

func nameOf(key string) string { return strings.TrimPrefix(key, v1alpha1.Prefix) }

func mattersIfLost(name string) bool {
	base, _ := cutSuffix(v1alpha1.Prefix + name)
	return slices.Contains(sourceAnnotations, base) && !slices.Contains(harmlessToLose, base)
}

// annotationNames says which annotations one version of a source has, for comparing it with the versions before.
type annotationNames struct {
	// present has the annotations that matter if they are lost. guarded has those of them whose value differs from the
	// default, and the generated tokens. It is what gets remembered.
	present, guarded []string
	unset            parse.UnsetList
	// fromVault says that a VaultSecret writes the source, so that the user must edit that instead.
	fromVault bool
}

func readAnnotationNames(annotations map[string]string) annotationNames {
	w := annotationNames{unset: parse.UnsetIn(annotations), fromVault: annotations[v1alpha1.AnnotationVaultID] != ""}
	for key := range annotations {
		if name := nameOf(key); name != key && mattersIfLost(name) {
			w.present = append(w.present, name)
		}
	}
	slices.Sort(w.present)
	return w
}

// checkPrefixesAndUnset refuses an annotation that lacks its prefix, and one that is both set and listed in unset. If a
// name could stay in unset after the annotation is back, its next loss would go unnoticed.
func (p *parser) checkPrefixesAndUnset() error {
	w := p.source.annotations
	for _, name := range slices.Sorted(maps.Keys(p.meta.Annotations)) {
		meant := strings.ToLower(name)
		lacksPrefix := mattersIfLost(meant) && !slices.Contains(w.present, meant)
		if lacksPrefix && !w.unset.Has(meant) {
			return text.Cause("annotation %s: it lacks the prefix %s", name, v1alpha1.Prefix).
				WithRemedy("did you mean %q? If it is another tool's, add %s to the annotation %s", v1alpha1.Prefix+meant, meant, v1alpha1.AnnotationUnset)
		}
	}
	for _, name := range w.unset {
		if base, _ := cutSuffix(v1alpha1.Prefix + strings.ToLower(name)); !slices.Contains(sourceAnnotations, base) && !isToken(name) {
			return text.Cause("annotation %s: Allotment has no annotation %q", v1alpha1.AnnotationUnset, text.OneLine(name, 80)).
				WithRemedy("did you mean %q?", nameOf(nearestAnnotation(v1alpha1.Prefix+name)))
		}
	}
	if i := slices.IndexFunc(w.present, w.unset.Has); i >= 0 {
		return text.Cause("annotation %s: it names %s, which is set", v1alpha1.AnnotationUnset, w.present[i]).WithRemedy("remove one of the two")
	}
	return nil
}

// guarded returns the names to remember: the annotations without which the source would behave differently, and its
// generated tokens.
func (p *parser) guarded() []string {
	s := p.source
	audiences := slices.DeleteFunc(slices.Clone(s.annotations.present), func(name string) bool { return audienceOf(name) == "" })
	mayGo := func(name string) bool {
		key := v1alpha1.Prefix + name
		// People often correct an invalid source by removing the faulty annotation, so we let them. The exceptions are the
		// audience and the keys, whose removal would share more.
		if base, _ := cutSuffix(key); s.Invalid != "" && base != v1alpha1.AnnotationKeys && audienceOf(name) == "" {
			return true
		}
		switch key {
		case v1alpha1.AnnotationTenants:
			return len(audiences) == 1 && slices.Equal(parse.Names(p.meta.Annotations[key]), []string{"*"})
		case v1alpha1.AnnotationRequired:
			return !s.Required
		case v1alpha1.AnnotationProtected:
			return !s.Protected
		case v1alpha1.AnnotationDeletionPolicy:
			return !s.Retain
		case v1alpha1.AnnotationSoak:
			return !s.Waves.Manual && s.Waves.Soak <= DefaultSoak
		default:
			return false
		}
	}
	names := slices.DeleteFunc(slices.Clone(s.annotations.present), mayGo)
	for _, share := range s.Shares {
		for _, token := range share.generatedTokens() {
			names = append(names, tokenPrefix+token)
		}
	}
	if s.Invalid != "" {
		return boundedUnion(nil, names)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// audienceOf says which share's audience an annotation belongs to, as a dot and the share's suffix. It returns "" for
// an annotation that is not about an audience.
func audienceOf(name string) string {
	if base, suffix := cutSuffix(v1alpha1.Prefix + name); slices.Contains(audienceAnnotations, base) {
		return "." + suffix
	}
	return ""
}

// lostSince returns the remembered annotations that are missing, and whose removal the user has not confirmed.
func (w annotationNames) lostSince(remembered []string) []string {
	has := func(name string) bool { return slices.Contains(w.present, name) }
	return slices.DeleteFunc(slices.Clone(remembered), func(name string) bool {
		sameAudience := func(other string) bool { return audienceOf(name) != "" && audienceOf(other) == audienceOf(name) }
		// A share whose audience annotations have all been replaced by others has lost the old ones on purpose.
		replaced := slices.ContainsFunc(w.present, sameAudience) &&
			!slices.ContainsFunc(remembered, func(other string) bool { return sameAudience(other) && has(other) })
		return has(name) || w.unset.Has(name) || replaced || isToken(name)
	})
}

// LostSince returns the remembered annotations that an object has lost.
func LostSince(remembered []string, annotations map[string]string) []string {
	return readAnnotationNames(annotations).lostSince(remembered)
}

// HoldIfLost compares the source with what is remembered of its earlier versions. It returns the source, or a held one
// if an annotation has been lost, and the names to remember from now on. resource is the kind as kubectl takes it.
func (s *Source) HoldIfLost(remembered []string, resource string) (*Source, []string) {
	if s.Invalid != "" {
		return s.keepingProtection(remembered), boundedUnion(remembered, s.annotations.guarded)
	}
	lost := s.annotations.lostSince(remembered)
	if len(lost) == 0 {
		lost = s.tokensLostSince(remembered)
	}
	if len(lost) == 0 {
		return s, s.annotations.guarded
	}
	held := *s
	held.hold(describeLoss(lost).WithRemedy("put that back, or %s", s.howToConfirm(resource+" "+text.ShellWord(s.Name)+" -n "+s.Namespace, lost)))
	// New annotations are not remembered while the source is held, so that edits cannot make the list grow.
	return held.keepingProtection(lost), remembered
}

// tokensLostSince returns the remembered tokens that are no longer replaced, and so would reach the copies as they are.
func (s *Source) tokensLostSince(remembered []string) []string {
	return slices.DeleteFunc(slices.Clone(remembered), func(name string) bool {
		return !isToken(name) || s.annotations.unset.Has(name) ||
			!slices.ContainsFunc(s.Shares, func(share *Share) bool { return share.leavesUnreplaced(strings.TrimPrefix(name, tokenPrefix)) })
	})
}

// keepingProtection returns the held source, marked as protected if the annotation protected is among the names.
func (s *Source) keepingProtection(remembered []string) *Source {
	if s.Protected || !WasProtected(remembered) {
		return s
	}
	protected := *s
	protected.Protected = true
	return &protected
}

// WasProtected says whether the annotation protected is among those remembered.
func WasProtected(remembered []string) bool {
	return slices.Contains(remembered, nameOf(v1alpha1.AnnotationProtected))
}

// boundedUnion returns all of kept, and as much of added as maxRemembered allows, sorted.
func boundedUnion(kept, added []string) []string {
	added = slices.DeleteFunc(slices.Clone(added), func(name string) bool { return slices.Contains(kept, name) })
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept, added[:min(len(added), max(maxRemembered-len(kept), 0))]))))
}

// RememberedBy returns the names that a Delivery has stored for its source.
//
// The Deliveries that the release 5ab94ce has stored lack the annotation remembered. For those, the names are taken
// from status.audience, so that an audience which is lost around the upgrade is still noticed.
func RememberedBy(d *v1alpha1.Delivery) []string {
	if names := object.ListIn(d.Annotations, v1alpha1.AnnotationRemembered); len(names) > 0 || d.Status.Audience == nil {
		return slices.DeleteFunc(names, func(name string) bool { return !mattersIfLost(name) && !isToken(name) })
	}
	annotations := annotationsOf(d.Status.Audience)
	p := parser{source: &Source{Required: d.Status.Audience.Required, annotations: readAnnotationNames(annotations)}, meta: object.Metadata{Annotations: annotations}}
	return p.guarded()
}
