package plan

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
)

// The limits, each of which holds what lies past it.
const (
	maxDepth            = 16
	maxGardenSources    = 1000
	maxTenantSources    = 100
	maxTenantSourceSize = 8 << 20
	maxAnnotationSize   = 4 << 10
)

// Rules are settings that have been checked and compiled.
type Rules struct {
	settings.Settings
	sources  labels.Selector
	skipped  *regexp.Regexp
	excluded namePatterns
}

// NewRules compiles the settings. An error names the flag at fault.
func NewRules(s settings.Settings) (*Rules, error) {
	for _, value := range []*string{&s.Garden, &s.NamespacePrefix, &s.RoleLabel, &s.SourceSelector} {
		*value = tidy(*value)
	}
	s.Kinds, s.TenantKinds = splitAll(s.Kinds), splitAll(s.TenantKinds)
	if err := check(s); err != nil {
		return nil, err
	}
	r := &Rules{Settings: s, sources: labels.Everything(), skipped: globs(slices.Concat(neverPassedOn, otherCopiers, splitAll(s.SkipMetadata)))}
	var err error
	if s.SourceSelector != "" {
		if r.sources, err = labels.Parse(joinTerms(s.SourceSelector)); err != nil {
			return nil, fmt.Errorf("--source-selector %q is not a label selector such as env=prod: %w", s.SourceSelector, err)
		}
	}
	if r.excluded, err = parseExcluded(splitAll(s.ExcludeNamespaces)); err != nil {
		return nil, fmt.Errorf("--exclude-namespaces: %w", err)
	}
	return r, nil
}

func check(s settings.Settings) error {
	switch {
	case len(validation.IsDNS1123Label(s.Garden)) > 0:
		return fmt.Errorf("--garden-namespace %q is not a namespace name; use at most 63 lower-case letters, digits and '-'", s.Garden)
	case len(validation.IsDNS1123Label(s.NamespacePrefix+"x")) > 0:
		return fmt.Errorf("--namespace-prefix %q cannot start a namespace name; use at most 62 lower-case letters, digits and '-'", s.NamespacePrefix)
	case strings.HasPrefix(s.NamespacePrefix, "kube-"):
		return fmt.Errorf("--namespace-prefix %q gives reserved names; choose one that does not start with kube-", s.NamespacePrefix)
	case len(validation.IsQualifiedName(s.RoleLabel)) > 0:
		return fmt.Errorf("--role-label %q is not a label key; use one such as %s", s.RoleLabel, v1alpha1.LabelRole)
	case s.RoleLabel != v1alpha1.LabelRole && isOurs(s.RoleLabel):
		return fmt.Errorf("--role-label %q is reserved; use %s or a key outside allotment.dev", s.RoleLabel, v1alpha1.LabelRole)
	case s.PruneDelay.Duration < 0:
		return fmt.Errorf("--prune-delay %s is negative; use 0s or more", s.PruneDelay.Duration)
	case len(s.Kinds) == 0:
		return errors.New("--kinds is empty; name at least one, such as secrets")
	}
	return nil
}

// Reserved says whether a namespace is closed to Tenants and to patterns.
func (r *Rules) Reserved(namespace string) bool {
	return namespace == r.Garden || namespace == r.ControllerNamespace || namespace == metav1.NamespaceDefault ||
		strings.HasPrefix(namespace, "kube-") || r.excluded.match(namespace)
}

// NamespaceOf returns the namespace that a Tenant has or asks for.
func (r *Rules) NamespaceOf(t *v1alpha1.Tenant) string {
	switch {
	case t.Status.Namespace != "":
		return t.Status.Namespace
	case t.Spec.Namespace != "":
		return t.Spec.Namespace
	default:
		return r.NamespacePrefix + t.Name
	}
}

// MarkedAsSource says whether an object is a source, if it stands in the right place.
func (r *Rules) MarkedAsSource(obj metav1.Object) bool {
	set := labels.Set(obj.GetLabels())
	_, hasID := obj.GetAnnotations()[v1alpha1.AnnotationID]
	return set.Has(r.RoleLabel) && !set.Has(v1alpha1.LabelCopy) && !hasID && r.sources.Matches(set)
}
