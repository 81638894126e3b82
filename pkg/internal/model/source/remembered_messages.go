package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// describeLoss words what has been lost. The list has either annotations or tokens, never both.
func describeLoss(lost []string) text.Advice {
	if token, is := strings.CutPrefix(lost[0], tokenPrefix); is {
		return text.Cause("%s no longer names %q, which stood for a generated value", v1alpha1.AnnotationSubstitute, text.OneLine(token, 80))
	}
	return text.Cause("it has lost %s", ListAnnotations(lost))
}

// howToConfirm words the command that confirms a loss. People run such a command as it is printed, so the words also
// say what more it would share.
func (s *Source) howToConfirm(object string, lost []string) string {
	lacks := func(key string) bool {
		return slices.ContainsFunc(lost, func(name string) bool { base, _ := cutSuffix(v1alpha1.Prefix + name); return base == key })
	}
	forAll := slices.ContainsFunc(lost, func(name string) bool { return audienceOf(name) != "" }) &&
		!slices.ContainsFunc(s.annotations.present, func(name string) bool { return audienceOf(name) != "" })
	onlyTenantsLost := slices.Equal(lost, []string{nameOf(v1alpha1.AnnotationTenants)})
	if forAll && onlyTenantsLost && !s.annotations.fromVault {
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
	confirm := "run " + s.annotations.unset.Command(object, lost...)
	// An annotation on the Secret itself would outlast later changes to the template, and not show in Git.
	if s.annotations.fromVault {
		confirm = fmt.Sprintf("set %s to %q in spec.template.annotations of the VaultSecret", v1alpha1.AnnotationUnset, strings.Join(slices.Concat(s.annotations.unset, lost), ","))
	}
	return confirm + " to " + cmp.Or(strings.Join(effects, " and "), "go on without")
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
	return "the annotations " + text.JoinFew(keys, ", ")
}
