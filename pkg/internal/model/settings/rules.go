package settings

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// Rules are settings that have been checked and compiled.
type Rules struct {
	Settings
	// Selector is --source-selector, Skipped is --skip-metadata, and Kept is --keep-metadata.
	Selector labels.Selector
	Skipped  *regexp.Regexp
	Kept     *regexp.Regexp
	excluded parse.Patterns
}

// NewRules compiles the settings. An error names the flag at fault.
func NewRules(s Settings) (*Rules, error) {
	for _, value := range []*string{&s.Garden, &s.NamespacePrefix, &s.RoleLabel, &s.SourceSelector} {
		*value = parse.Tidy(*value)
	}
	s.Kinds, s.TenantKinds = parse.AllNames(s.Kinds), parse.AllNames(s.TenantKinds)
	if err := check(s); err != nil {
		return nil, err
	}
	policy, err := parse.Word(string(s.DefaultDeletionPolicy), string(v1alpha1.DeletionPolicyDelete), string(v1alpha1.DeletionPolicyRetain))
	if err != nil {
		return nil, fmt.Errorf("--default-deletion-policy %q is neither Delete nor Retain", s.DefaultDeletionPolicy)
	}
	s.DefaultDeletionPolicy = v1alpha1.DeletionPolicy(policy)
	r := &Rules{Settings: s, Selector: labels.Everything(), Skipped: parse.Globs(parse.AllNames(s.SkipMetadata))}
	if s.SourceSelector != "" {
		r.Selector, err = labels.Parse(parse.JoinTerms(s.SourceSelector))
		if err != nil {
			return nil, fmt.Errorf("--source-selector %q is not a label selector such as env=prod: %w", s.SourceSelector, err)
		}
	}
	r.Kept, err = compileKept(parse.AllNames(s.KeepMetadata))
	if err != nil {
		return nil, fmt.Errorf("--keep-metadata: %w", err)
	}
	r.excluded, err = parse.Excluded(parse.AllNames(s.ExcludeNamespaces))
	if err != nil {
		return nil, fmt.Errorf("--exclude-namespaces: %w", err)
	}
	return r, nil
}

func compileKept(patterns []string) (*regexp.Regexp, error) {
	for _, pattern := range patterns {
		switch {
		case object.IsOurs(pattern):
			return nil, fmt.Errorf("%q names Allotment's own keys, which are never copied; leave it out", pattern)
		// Annotation keys follow the rule for label keys, in any letter case.
		case len(validation.IsQualifiedName(strings.ToLower(strings.ReplaceAll(pattern, "*", "x")))) > 0:
			return nil, fmt.Errorf("%q can match no key; give one such as example.com/team, or example.com/*", pattern)
		}
	}
	return parse.Globs(patterns), nil
}

func check(s Settings) error {
	switch {
	case len(validation.IsDNS1123Label(s.Garden)) > 0:
		return fmt.Errorf("--garden-namespace %q is not a namespace name; use at most 63 lower-case letters, digits and '-'", s.Garden)
	case len(validation.IsDNS1123Label(s.NamespacePrefix+"x")) > 0:
		return fmt.Errorf("--namespace-prefix %q cannot start a namespace name; use at most 62 lower-case letters, digits and '-'", s.NamespacePrefix)
	case strings.HasPrefix(s.NamespacePrefix, "kube-"):
		return fmt.Errorf("--namespace-prefix %q gives reserved names; choose one that does not start with kube-", s.NamespacePrefix)
	case len(validation.IsQualifiedName(s.RoleLabel)) > 0:
		return fmt.Errorf("--role-label %q is not a label key; use one such as %s", s.RoleLabel, v1alpha1.LabelRole)
	case s.RoleLabel != v1alpha1.LabelRole && object.IsOurs(s.RoleLabel):
		return fmt.Errorf("--role-label %q is reserved; use %s or a key outside allotment.dev", s.RoleLabel, v1alpha1.LabelRole)
	case s.PruneDelay.Duration < 0:
		return fmt.Errorf("--prune-delay %s is negative; use 0s or more", s.PruneDelay.Duration)
	case s.RestartDelay.Duration < 0:
		return fmt.Errorf("--restart-delay %s is negative; use 2s or more", s.RestartDelay.Duration)
	case s.MaxConcurrentRestarts < 1:
		return fmt.Errorf("--max-concurrent-restarts %d would restart nothing; use 1 or more", s.MaxConcurrentRestarts)
	case len(s.Kinds) == 0:
		return errors.New("--kinds is empty; name at least one, such as secrets")
	}
	return nil
}

// Reserved says whether a namespace is closed to Tenants. A source reaches such a namespace only by listing its exact
// name.
func (r *Rules) Reserved(namespace string) bool {
	return namespace == r.Garden || namespace == r.ControllerNamespace || namespace == metav1.NamespaceDefault ||
		strings.HasPrefix(namespace, "kube-") || r.excluded.Match(namespace)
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

// Margin is how long after a copy's changed-at time a new pod may still get the value from before. It covers the write
// itself, the kubelet's cache, and the difference between the controller's clock and the API server's.
func (r *Rules) Margin() time.Duration { return max(r.RestartDelay.Duration/2, time.Second) }

// leastReloadDelay is a kubelet's sync period and the lifetime of its cache, which are a minute each by default.
const leastReloadDelay = 2 * time.Minute

// ReloadTime is how long after a change a kubelet has certainly refreshed a volume.
func (r *Rules) ReloadTime() time.Duration { return max(r.ReloadDelay.Duration, leastReloadDelay) }
