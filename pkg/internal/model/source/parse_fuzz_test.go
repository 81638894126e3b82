package source

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

// FuzzAnnotation reads a source with one annotation, written as "key=value".
func FuzzAnnotation(f *testing.F) {
	for _, annotation := range slices.Sorted(maps.Keys(slips)) {
		f.Add(annotation)
	}
	for _, clean := range slices.Sorted(maps.Keys(spellings)) {
		f.Add(clean)
		key, _, _ := strings.Cut(clean, "=")
		for _, value := range spellings[clean] {
			f.Add(key + "=" + value)
		}
	}
	rules := sourcetest.Rules(f, nil)
	f.Fuzz(func(t *testing.T, annotation string) {
		source := readWith(rules, annotation)
		key, value, _ := strings.Cut(annotation, "=")
		// Only a clear "false" leaves the copies unprotected, whether or not the source is held.
		if saysFalse := strings.EqualFold(strings.Trim(parse.Tidy(value), ", \n"), "false"); key == "/protected" && source.Protected == saysFalse {
			t.Errorf("protected is %t", source.Protected)
		}
		if source.Invalid != "" {
			checkHeld(t, source, key)
			return
		}
		if len(source.Shares) != 1 {
			t.Fatalf("neither held nor shared once: %s", meaning(source))
		}
		checkShare(t, source.Shares[0], key, value)

		for _, saved := range []string{"\ufeff " + strings.ReplaceAll(value, "\n", "\r\n") + "\r\n", value + ",\n"} {
			if !strings.HasPrefix(key, "/") || len(saved) > parse.MaxValueSize {
				continue
			}
			if again := readWith(rules, key+"="+saved); meaning(again) != meaning(source) {
				t.Fatalf("saved as %q it means\n%sand not\n%s", saved, meaning(again), meaning(source))
			}
		}
	})
}

// checkHeld checks that a source gives out nothing, and says on one printable line which annotation is at fault.
func checkHeld(t *testing.T, source *Source, key string) {
	t.Helper()
	if len(source.Shares) > 0 || source.Waves != nil {
		t.Errorf("it is held, and yet means %s", meaning(source))
	}
	for _, message := range []string{source.Invalid, source.Fault.Error()} {
		unprintable := strings.ContainsFunc(message, func(r rune) bool { return !unicode.IsPrint(r) })
		unnamed := slices.Contains(sourceAnnotations, v1alpha1.GroupVersion.Group+key) && !strings.Contains(message, key+": ")
		if unprintable || unnamed || !utf8.ValidString(message) || len(message) > maxCause {
			t.Errorf("the message is %q", message)
		}
	}
}

func checkShare(t *testing.T, share *Share, key, value string) {
	t.Helper()
	namesAudience := strings.HasPrefix(key, "/tenants") || strings.HasPrefix(key, "/namespace")
	everyone := (share.Tenants != nil && share.Tenants.Empty()) || (share.NamespaceSelector != nil && share.NamespaceSelector.Empty())
	if namesAudience && everyone && !strings.Contains(value, "*") {
		t.Error("the audience is everyone, and has no star")
	}
	if len(validation.IsDNS1123Subdomain(share.Name)) > 0 {
		t.Errorf("the copies would be named %q", share.Name)
	}
	for name, data := range share.Template.Content.Binary {
		if key == "/keys" && string(data) == "private" && !strings.Contains(parse.Tidy(value), "tls.key") {
			t.Errorf("the private key is sent as %q, and was not named", name)
		}
	}
	marks := []string{
		v1alpha1.AnnotationSource, v1alpha1.AnnotationCopyPolicy, v1alpha1.AnnotationPulledBy,
		v1alpha1.AnnotationSetLabels, v1alpha1.AnnotationSetAnnotations, v1alpha1.AnnotationSetPullSecrets,
	}
	for passed := range share.Template.Annotations {
		if object.IsOurs(passed) && !slices.Contains(marks, passed) {
			t.Errorf("%s is passed on", passed)
		}
	}
	if policy := object.ListIn(share.Template.Annotations, v1alpha1.AnnotationCopyPolicy); slices.Contains(policy, object.PolicyProtected) != share.Source.Protected {
		t.Errorf("protected is %t, and the copies' policy is %q", share.Source.Protected, policy)
	}
	if share.Template.Annotations[v1alpha1.AnnotationSource] != "garden/cert" {
		t.Errorf("the marks are %v", share.Template.Annotations)
	}
}
