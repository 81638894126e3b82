package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// This file keeps a source from changing because it has lost an annotation. Each of these names is that of an
// annotation without its prefix, such as "keys.ca".

// harmlessToLose are the annotations whose loss shares nothing with more people and deletes nothing.
var harmlessToLose = []string{v1alpha1.AnnotationOnConflict, v1alpha1.AnnotationPaused, v1alpha1.AnnotationUnset}

const (
	// tokenPrefix starts the name under which a token with a generated value is remembered, since one item of the
	// annotation substitute can be lost by itself.
	tokenPrefix = "token:"
	// maxRemembered bounds what a team's held sources can pile up.
	maxRemembered = 256
)

func isToken(name string) bool { return strings.HasPrefix(name, tokenPrefix) }

func nameOf(key string) string { return strings.TrimPrefix(key, v1alpha1.Prefix) }

func mattersIfLost(name string) bool {
	base, _ := cutSuffix(v1alpha1.Prefix + name)
	return slices.Contains(sourceAnnotations, base) && !slices.Contains(harmlessToLose, base)
}

// written is what a version of an object says, for comparing it with the versions before.
type written struct {
	// present has its annotations, and guarded those of them that differ from the default.
	present, guarded []string
	unset            parse.UnsetList
	// fromVault says that a VaultSecret of the same name has written them.
	fromVault bool
}

func readWritten(annotations map[string]string) written {
	w := written{unset: parse.UnsetIn(annotations), fromVault: annotations[v1alpha1.AnnotationVaultID] != ""}
	for key := range annotations {
		if name := nameOf(key); name != key && mattersIfLost(name) {
			w.present = append(w.present, name)
		}
	}
	slices.Sort(w.present)
	return w
}

// checkWritten refuses an annotation that lacks its prefix, and one that is both set and unset. A word of
// confirmation that stayed behind would otherwise let the next loss through.
func (p *parser) checkWritten() error {
	w := p.source.written
	for _, name := range slices.Sorted(maps.Keys(p.meta.Annotations)) {
		if meant := strings.ToLower(name); mattersIfLost(meant) && !slices.Contains(w.present, meant) && !w.unset.Has(meant) {
			return text.Cause("annotation %s: it lacks the prefix %s", name, v1alpha1.Prefix).
				WithRemedy("did you mean %q? If it is another tool's, add %s to the annotation %s", v1alpha1.Prefix+meant, meant, v1alpha1.AnnotationUnset)
		}
	}
	for _, name := range w.unset {
		if base, _ := cutSuffix(v1alpha1.Prefix + strings.ToLower(name)); !slices.Contains(sourceAnnotations, base) && !isToken(name) {
			return text.Cause("annotation %s: Allotment has no annotation %q", v1alpha1.AnnotationUnset, text.Line(name, 80)).
				WithRemedy("did you mean %q?", nameOf(nearestAnnotation(v1alpha1.Prefix+name)))
		}
	}
	if i := slices.IndexFunc(w.present, w.unset.Has); i >= 0 {
		return text.Cause("annotation %s: it names %s, which is set", v1alpha1.AnnotationUnset, w.present[i]).WithRemedy("remove one of the two")
	}
	return nil
}

// guarded returns the annotations that the source would be different without.
func (p *parser) guarded() []string {
	s := p.source
	audiences := slices.DeleteFunc(slices.Clone(s.written.present), func(name string) bool { return audienceOf(name) == "" })
	names := slices.DeleteFunc(slices.Clone(s.written.present), func(name string) bool {
		key := v1alpha1.Prefix + name
		// An annotation that could not be understood is often removed to correct it. Those that say who gets what must not go that way.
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
	})
	for _, share := range s.Shares {
		for _, token := range share.generatedTokens() {
			names = append(names, tokenPrefix+token)
		}
	}
	if s.Invalid != "" {
		return union(nil, names)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// audienceOf returns a word that all annotations share which name the audience of one share. It is empty for any other.
func audienceOf(name string) string {
	if base, suffix := cutSuffix(v1alpha1.Prefix + name); slices.Contains(audienceAnnotations, base) {
		return "." + suffix
	}
	return ""
}

// lostSince returns the remembered annotations that have gone without a word.
func (w written) lostSince(remembered []string) []string {
	has := func(name string) bool { return slices.Contains(w.present, name) }
	return slices.DeleteFunc(slices.Clone(remembered), func(name string) bool {
		sameAudience := func(other string) bool { return audienceOf(name) != "" && audienceOf(other) == audienceOf(name) }
		// Whoever writes a whole new audience for a share means to be rid of the old one.
		replaced := slices.ContainsFunc(w.present, sameAudience) &&
			!slices.ContainsFunc(remembered, func(other string) bool { return sameAudience(other) && has(other) })
		return has(name) || w.unset.Has(name) || replaced || isToken(name)
	})
}

// LostSince returns the remembered annotations that an object has lost.
func LostSince(remembered []string, annotations map[string]string) []string {
	return readWritten(annotations).lostSince(remembered)
}

// Following takes what is remembered of the source's earlier versions. It returns the source, which is held if it has
// lost an annotation, and what to remember from now on. resource is its kind as kubectl takes it.
func (s *Source) Following(remembered []string, resource string) (*Source, []string) {
	if s.Invalid != "" {
		return s.keeping(remembered), union(remembered, s.written.guarded)
	}
	lost := s.written.lostSince(remembered)
	if len(lost) == 0 {
		lost = s.tokensLostSince(remembered)
	}
	if len(lost) == 0 {
		return s, s.written.guarded
	}
	held := *s
	held.hold(causeOf(lost).WithRemedy("put that back, or %s", s.wayOn(resource+" "+text.ShellWord(s.Name)+" -n "+s.Namespace, lost)))
	// What it has gained meanwhile is not remembered yet, so that the memory of a held source cannot grow.
	return held.keeping(lost), remembered
}

// causeOf takes annotations alone, or tokens alone.
func causeOf(lost []string) text.Advice {
	if token, is := strings.CutPrefix(lost[0], tokenPrefix); is {
		return text.Cause("%s no longer names %q, which stood for a generated value", v1alpha1.AnnotationSubstitute, text.Line(token, 80))
	}
	return text.Cause("it has lost %s", ListAnnotations(lost))
}

func (s *Source) tokensLostSince(remembered []string) []string {
	return slices.DeleteFunc(slices.Clone(remembered), func(name string) bool {
		return !isToken(name) || s.written.unset.Has(name) ||
			!slices.ContainsFunc(s.Shares, func(share *Share) bool { return share.leavesAsItIs(strings.TrimPrefix(name, tokenPrefix)) })
	})
}

// wayOn words the command that confirms a loss. Where that gives more away, it says so, since the command is run as printed.
func (s *Source) wayOn(object string, lost []string) string {
	lacks := func(key string) bool {
		return slices.ContainsFunc(lost, func(name string) bool { base, _ := cutSuffix(v1alpha1.Prefix + name); return base == key })
	}
	forAll := slices.ContainsFunc(lost, func(name string) bool { return audienceOf(name) != "" }) &&
		!slices.ContainsFunc(s.written.present, func(name string) bool { return audienceOf(name) != "" })
	if forAll && !s.written.fromVault && slices.Equal(lost, []string{nameOf(v1alpha1.AnnotationTenants)}) {
		return "run `kubectl annotate " + object + " '" + v1alpha1.AnnotationTenants + "=*'` to share it with all tenants"
	}
	var effects []string
	if forAll {
		effects = append(effects, "share it with all tenants")
	}
	if lacks(v1alpha1.AnnotationKeys) && slices.ContainsFunc(s.Shares, func(share *Share) bool { return !share.SomeKeys }) {
		effects = append(effects, "give out every key")
	}
	if lacks(v1alpha1.AnnotationSubstitute) || isToken(lost[0]) {
		effects = append(effects, "copy its tokens as they are")
		if slices.ContainsFunc(s.Shares, func(share *Share) bool { return slices.Contains(share.Template.Content.Keys(), v1alpha1.SeedKey) }) {
			effects = append(effects, "give out its key "+v1alpha1.SeedKey)
		}
	}
	confirm := "run " + s.written.unset.Command(object, lost...)
	// An annotation on the Secret itself would outlast later changes to the template, and not show in Git.
	if s.written.fromVault {
		confirm = fmt.Sprintf("set %s to %q in spec.template.annotations of the VaultSecret", v1alpha1.AnnotationUnset, strings.Join(slices.Concat(s.written.unset, lost), ","))
	}
	return confirm + " to " + cmp.Or(strings.Join(effects, " and "), "go on without")
}

// keeping returns a held source that is still protected if it was before.
func (s *Source) keeping(remembered []string) *Source {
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

// ListAnnotations words some names as "the annotations allotment.dev/keys, allotment.dev/tenants".
func ListAnnotations(names []string) string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = v1alpha1.Prefix + name
	}
	if len(keys) == 1 {
		return "the annotation " + keys[0]
	}
	return "the annotations " + text.Few(keys, ", ")
}

// union has all of kept, and as much of added as there is room for.
func union(kept, added []string) []string {
	added = slices.DeleteFunc(slices.Clone(added), func(name string) bool { return slices.Contains(kept, name) })
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept, added[:min(len(added), max(maxRemembered-len(kept), 0))]))))
}

// RememberedBy returns what a Delivery has stored of its source. One that has no list yet may still repeat the audience.
func RememberedBy(d *v1alpha1.Delivery) []string {
	if names := object.ListIn(d.Annotations, v1alpha1.AnnotationRemembered); len(names) > 0 || d.Status.Audience == nil {
		return slices.DeleteFunc(names, func(name string) bool { return !mattersIfLost(name) && !isToken(name) })
	}
	annotations := annotationsOf(d.Status.Audience)
	p := parser{source: &Source{Required: d.Status.Audience.Required, written: readWritten(annotations)}, meta: object.Metadata{Annotations: annotations}}
	return p.guarded()
}
