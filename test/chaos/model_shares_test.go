package chaos

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// share is one audience of a source, and what it gets.
type share struct {
	source *objectVersion
	name   string
	data   map[string]string
	// listsKeys says that the share has only the keys that an annotation lists.
	listsKeys  bool
	secretType corev1.SecretType
	// variable is substituted for the token, unless it is empty.
	variable                      string
	tenants, namespaces, selector string
}

func (v *objectVersion) shares() []share {
	if !v.isSource() || v.invalid() {
		return nil
	}
	plain, extra := v.share(""), v.share(secondShareSuffix)
	if plain.tenants+plain.namespaces+plain.selector == "" {
		plain.tenants = "*"
	}
	if extra.tenants == "" {
		return []share{plain}
	}
	return []share{plain, extra}
}

// content returns a copy of all the data that a source may give out.
func (v *objectVersion) content() map[string]string {
	data := maps.Clone(v.data)
	if v.secretType == seededType {
		delete(data, seedKey)
	}
	return data
}

func (v *objectVersion) share(suffix string) share {
	s := share{
		source: v, name: cmp.Or(v.annotation(v1alpha1.AnnotationRename+suffix), v.name), data: v.content(),
		tenants:    v.annotation(v1alpha1.AnnotationTenants + suffix),
		namespaces: v.annotation(v1alpha1.AnnotationNamespaces + suffix),
		selector:   v.annotation(v1alpha1.AnnotationNamespaceSelector + suffix),
		secretType: v.secretType,
		variable:   strings.TrimPrefix(v.annotation(v1alpha1.AnnotationSubstitute+suffix), token+"="),
	}
	if v.secretType == seededType {
		s.secretType = corev1.SecretTypeOpaque
	}
	if key := v.annotation(v1alpha1.AnnotationKeys + suffix); key != "" {
		s.data = map[string]string{key: v.data[key]}
		s.listsKeys = true
	}
	return s
}

func matches(selector string, set labels.Set) bool {
	parsed, err := labels.Parse(selector)
	return selector == "*" || (selector != "" && err == nil && parsed.Matches(set))
}

// reachesPlain says whether a namespace without a tenant is entitled to the share.
func (s share) reachesPlain(ns *corev1.Namespace) bool {
	if s.source.namespace != garden || s.namespaces+s.selector == "" || reserved(ns.Name) {
		return false
	}
	named := s.namespaces == "" || s.namespaces == "*" ||
		regexp.MustCompile("^("+strings.ReplaceAll(s.namespaces, ",", "|")+")$").MatchString(ns.Name)
	return named && (s.selector == "" || matches(s.selector, ns.Labels))
}

func reserved(namespace string) bool {
	return namespace == garden || namespace == hubAccountNamespace || namespace == metav1.NamespaceDefault || strings.HasPrefix(namespace, "kube-")
}

// reaches says whether the last tenant of an unbroken chain is entitled to the share, in a cluster that it selects.
func (s share) reaches(chain tenantChain, c clusterName) bool {
	if c == hub && chain.membersOnly() && !s.source.required() {
		return false
	}
	below, offered := chain.below(s.source.namespace)
	if !offered || (!s.source.required() && !below.admits(s.source.role())) {
		return false
	}
	last := len(chain) - 1
	selected := matches(s.tenants, chain.labels(selfMade(chain[last].Name)))
	team := last
	for selfMade(chain[team].Name) {
		team--
	}
	if team == last || !slices.Contains(below, chain[team]) {
		return selected
	}
	// A self-made tenant gets a source from above its team. The selector is then also matched against the team's own
	// tenant, which an administrator made. For a required source either match is enough, and otherwise both are needed.
	if s.source.required() {
		return selected || matches(s.tenants, chain[:team+1].labels(true))
	}
	return selected && matches(s.tenants, chain[:team+1].labels(true))
}
