package chaos

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The model says who gets what, as the manual does. It knows the default flags,
// and only the spellings that the run itself writes.

const garden = harness.GardenNamespace

// cluster is the hub, or its one member.
type cluster string

const (
	hub    cluster = "hub"
	member cluster = "member"
)

var clusters = []cluster{hub, member}

// place is where an object stands. Without kind and name, it is a namespace.
type place struct {
	cluster               cluster
	kind, namespace, name string
}

func namespaceIn(c cluster, name string) place { return place{cluster: c, namespace: name} }

func (p place) home() place { return namespaceIn(p.cluster, p.namespace) }

func (p place) path() string   { return p.namespace + "/" + p.name }
func (p place) String() string { return string(p.cluster) + " " + p.kind + " " + p.path() }

func (p place) compare(q place) int { return cmp.Compare(p.String(), q.String()) }

// item is one version of a Secret, a ConfigMap or a Widget.
type item struct {
	place
	meta       metav1.ObjectMeta
	revision   int64
	moment     int64
	data       map[string]string
	secretType corev1.SecretType
	immutable  bool
}

func (i *item) says(annotation string) string { return i.meta.Annotations[annotation] }
func (i *item) role() string                  { return i.meta.Labels[v1alpha1.LabelRole] }
func (i *item) required() bool                { return i.says(v1alpha1.AnnotationRequired) == "true" }
func (i *item) isCopy() bool                  { return i != nil && i.says(v1alpha1.AnnotationID) == i.path() }

// isSource leaves it to the caller whether the namespace is one that can share.
func (i *item) isSource() bool {
	return i != nil && i.role() != "" && i.says(v1alpha1.AnnotationID) == ""
}

// origin is where a copy says that its source stands.
func (i *item) origin() place {
	namespace, name, _ := strings.Cut(i.says(v1alpha1.AnnotationSource), "/")
	return place{hub, i.kind, namespace, name}
}

func (i *item) invalid() bool { return i.says(misspelt) != "" }
func (i *item) held() bool    { return i.invalid() || paused(i.meta) }

func paused(meta metav1.ObjectMeta) bool {
	return meta.Annotations[v1alpha1.AnnotationPaused] == "true"
}

// share is one audience of a source, and what it gets.
type share struct {
	source     *item
	name       string
	data       map[string]string
	someKeys   bool
	secretType corev1.SecretType
	// variable is what takes the place of the token, if anything does.
	variable                      string
	tenants, namespaces, selector string
}

func (i *item) shares() []share {
	if !i.isSource() || i.invalid() {
		return nil
	}
	plain, extra := i.share(""), i.share(extraShare)
	if plain.tenants+plain.namespaces+plain.selector == "" {
		plain.tenants = "*"
	}
	if extra.tenants == "" {
		return []share{plain}
	}
	return []share{plain, extra}
}

// content returns a copy of all the data that a source may give out.
func (i *item) content() map[string]string {
	data := maps.Clone(i.data)
	if i.secretType == seededType {
		delete(data, seedKey)
	}
	return data
}

func (i *item) share(suffix string) share {
	s := share{
		source: i, name: cmp.Or(i.says(v1alpha1.AnnotationRename+suffix), i.name), data: i.content(),
		tenants:    i.says(v1alpha1.AnnotationTenants + suffix),
		namespaces: i.says(v1alpha1.AnnotationNamespaces + suffix),
		selector:   i.says(v1alpha1.AnnotationNamespaceSelector + suffix),
		secretType: i.secretType,
		variable:   strings.TrimPrefix(i.says(v1alpha1.AnnotationSubstitute+suffix), token+"="),
	}
	if i.secretType == seededType {
		s.secretType = corev1.SecretTypeOpaque
	}
	if key := i.says(v1alpha1.AnnotationKeys + suffix); key != "" {
		s.data, s.someKeys = map[string]string{key: i.data[key]}, true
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
	return namespace == garden || namespace == hubsHome || namespace == metav1.NamespaceDefault || strings.HasPrefix(namespace, "kube-")
}

// reaches says whether the last tenant of a whole line is entitled to the share, in a cluster that it selects.
func (s share) reaches(l line, c cluster) bool {
	if c == hub && l.membersOnly() && !s.source.required() {
		return false
	}
	below, offered := l.below(s.source.namespace)
	if !offered || (!s.source.required() && !below.admits(s.source.role())) {
		return false
	}
	last := len(l) - 1
	selected := matches(s.tenants, l.labels(selfMade(l[last].Name)))
	team := last
	for selfMade(l[team].Name) {
		team--
	}
	if team == last || !slices.Contains(below, l[team]) {
		return selected
	}
	// What comes from above a team is also judged by the tenant that an administrator made for it.
	if s.source.required() {
		return selected || matches(s.tenants, l[:team+1].labels(true))
	}
	return selected && matches(s.tenants, l[:team+1].labels(true))
}

func selfMade(tenant string) bool { return strings.Contains(tenant, "--") }

// line is a tenant's ancestors from the root down, and then the tenant.
type line []*v1alpha1.Tenant

// below returns the tenants that a source in the namespace passes on its way down, if it comes this way.
func (l line) below(namespace string) (line, bool) {
	for i, t := range l[:len(l)-1] {
		if harness.NamespaceOf(t.Name) == namespace {
			return l[i+1:], true
		}
	}
	return l, namespace == garden
}

func (l line) admits(role string) bool {
	return !slices.ContainsFunc(l, func(t *v1alpha1.Tenant) bool { return t.Spec.Roles != nil && !slices.Contains(t.Spec.Roles, role) })
}

func (l line) depths() map[string]string {
	depths := map[string]string{}
	for i, t := range l {
		depths[t.Name+v1alpha1.LabelDepthSuffix] = strconv.Itoa(len(l) - 1 - i)
	}
	return depths
}

func (l line) labels(selfMade bool) labels.Set {
	set := labels.Set(l.depths())
	for _, t := range l {
		maps.Copy(set, t.Labels)
	}
	set[v1alpha1.LabelTenant] = l[len(l)-1].Name
	if selfMade {
		set[v1alpha1.LabelSelfMade] = "true"
	}
	return set
}

// tree is the Tenants, namespaces, Subtenants and the MemberCluster at one revision. It is never changed.
type tree struct {
	revision   int64
	moment     int64
	tenants    map[string]*v1alpha1.Tenant
	namespaces map[place]*corev1.Namespace
	member     *v1alpha1.MemberCluster
	// subtenants go by the name of the Tenant that they ask for.
	subtenants map[string]*v1alpha1.Subtenant
}

// homeOf returns a tenant's namespace in the hub.
func homeOf(tenant string) place { return namespaceIn(hub, harness.NamespaceOf(tenant)) }

// tenantOf returns the name of the Tenant that would ask for a namespace, or "".
func tenantOf(namespace string) string {
	if name, ok := strings.CutPrefix(namespace, harness.NamespaceOf("")); ok {
		return name
	}
	return ""
}

// line returns as much of a tenant's line as there is, and the reason if it does not reach a root.
func (t *tree) line(name string) (l line, broken string) {
	for name != "" {
		tenant := t.tenants[name]
		if tenant == nil {
			return l, v1alpha1.ReasonParentNotFound
		}
		if slices.Contains(l, tenant) {
			return l, v1alpha1.ReasonParentCycle
		}
		l, name = slices.Insert(l, 0, tenant), tenant.Spec.Parent
	}
	return l, ""
}

// owner returns the Tenant that has a namespace, if one does.
func (t *tree) owner(at place) *v1alpha1.Tenant {
	ns, tenant := t.namespaces[at.home()], t.tenants[tenantOf(at.namespace)]
	if ns == nil || tenant == nil || ns.DeletionTimestamp != nil {
		return nil
	}
	if ns.Labels[v1alpha1.LabelTenant] != tenant.Name && ns.Annotations[v1alpha1.AnnotationTenantUID] != string(tenant.UID) {
		return nil
	}
	return tenant
}

func isActive(ns *corev1.Namespace) bool { return ns != nil && ns.DeletionTimestamp == nil }

func isPlain(ns *corev1.Namespace) bool { return ns != nil && ns.Labels[v1alpha1.LabelTenant] == "" }

func isMarked(ns *corev1.Namespace) bool {
	return ns != nil && ns.Labels[v1alpha1.LabelTenant]+ns.Annotations[v1alpha1.AnnotationTenantUID] != ""
}

// goesWith says whether the deletion policy has a namespace go with its Tenant.
func goesWith(ns *corev1.Namespace, tenant *v1alpha1.Tenant) bool {
	if tenant.Spec.DeletionPolicy == "" {
		return ns.Annotations[v1alpha1.AnnotationCreated] == "true"
	}
	return tenant.Spec.DeletionPolicy == v1alpha1.DeletionPolicyDelete
}
