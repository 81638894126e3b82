package source

import (
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// LooksLikeOurs says whether a key is one of Allotment's, or looks like a misspelling of one.
func LooksLikeOurs(key string) bool {
	key = strings.ToLower(key)
	domain, _, _ := strings.Cut(key, "/")
	first, _, _ := strings.Cut(domain, ".")
	isOurName := func(word string) bool { return text.Distance(word, "allotment") <= 2 }
	if object.IsOurs(key) || text.Distance(domain, v1alpha1.GroupVersion.Group) <= 2 {
		return true
	}
	// A key that is only the one word "allotment" is somebody's own.
	if first != key && isOurName(first) {
		return true
	}
	// If "allotment" is only a later part of the domain, the key counts only when it ends like one of our annotations.
	base, _ := cutSuffix(key)
	return slices.ContainsFunc(strings.FieldsFunc(domain, func(r rune) bool { return strings.ContainsRune(".-_", r) }), isOurName) &&
		slices.ContainsFunc(sourceAnnotations, func(ours string) bool {
			return strings.HasSuffix(strings.TrimSuffix(base, "/"), strings.TrimPrefix(ours, v1alpha1.Prefix))
		})
}

// mayAskForProtection is for a source that is invalid. It looks for a label or annotation that was
// probably meant to protect the source, so that a typo in it, or elsewhere, does not leave the copies unprotected.
func (p *parser) mayAskForProtection() bool {
	for _, marks := range []map[string]string{p.meta.Labels, p.meta.Annotations} {
		for key, value := range marks {
			if word, _ := parse.Word(value, "false"); word == "" && LooksLikeOurs(key) && namesProtection(key) {
				return p.source.Namespace == p.rules.Garden
			}
		}
	}
	return false
}

func namesProtection(key string) bool {
	base, _ := cutSuffix(strings.ToLower(key))
	_, name, _ := strings.Cut(base, "/")
	return strings.Contains(strings.ToLower(key), "protect") || text.Distance(name, "protected") <= 3
}

func nearestAnnotation(key string) string {
	base, suffix := cutSuffix(key)
	nearest, _ := text.Nearest(base, sourceAnnotations)
	if suffix != "" && slices.Contains(shareAnnotations, nearest) {
		return nearest + "." + suffix
	}
	return nearest
}
