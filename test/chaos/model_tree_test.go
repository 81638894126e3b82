package chaos

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// tree is the Tenants, namespaces, Subtenants and the MemberCluster at one revision. It is never changed.
type tree struct {
	revision   int64
	sequence   int64
	tenants    map[string]*v1alpha1.Tenant
	namespaces map[objectRef]*corev1.Namespace
	member     *v1alpha1.MemberCluster
	// subtenants has each Subtenant by the name of the Tenant that it asks for.
	subtenants map[string]*v1alpha1.Subtenant
}

// tenantChain is a tenant's ancestors from the root down, and then the tenant itself.
type tenantChain []*v1alpha1.Tenant

func (chain tenantChain) last() *v1alpha1.Tenant { return chain[len(chain)-1] }

// below returns the tenants that a source in the namespace passes through on its way to the last tenant. It also says
// whether that namespace shares with the last tenant at all.
func (chain tenantChain) below(namespace string) (tenantChain, bool) {
	for i, t := range chain[:len(chain)-1] {
		if harness.NamespaceOf(t.Name) == namespace {
			return chain[i+1:], true
		}
	}
	return chain, namespace == garden
}

func (chain tenantChain) admits(role string) bool {
	return !slices.ContainsFunc(chain, func(t *v1alpha1.Tenant) bool {
		return slices.Contains(t.Spec.DeniedRoles, role) || (t.Spec.Roles != nil && !slices.Contains(t.Spec.Roles, role))
	})
}

func (chain tenantChain) depths() map[string]string {
	depths := map[string]string{}
	for i, t := range chain {
		depths[t.Name+v1alpha1.LabelDepthSuffix] = strconv.Itoa(len(chain) - 1 - i)
	}
	return depths
}

func (chain tenantChain) labels(selfMade bool) labels.Set {
	set := labels.Set(chain.depths())
	for _, t := range chain {
		maps.Copy(set, t.Labels)
	}
	set[v1alpha1.LabelTenant] = chain.last().Name
	if selfMade {
		set[v1alpha1.LabelSelfMade] = "true"
	}
	return set
}

func selfMade(tenant string) bool { return strings.Contains(tenant, "--") }

// hubNamespaceOf refers to a tenant's namespace in the hub.
func hubNamespaceOf(tenant string) objectRef { return namespaceIn(hub, harness.NamespaceOf(tenant)) }

// tenantOf returns the name of the Tenant that would ask for a namespace, or "".
func tenantOf(namespace string) string {
	if name, ok := strings.CutPrefix(namespace, harness.NamespaceOf("")); ok {
		return name
	}
	return ""
}

// chainOf returns as much of a tenant's chain as exists. If the chain does not reach a root, broken is the reason that
// the Tenant should report.
func (t *tree) chainOf(name string) (chain tenantChain, broken string) {
	for name != "" {
		tenant := t.tenants[name]
		if tenant == nil {
			return chain, v1alpha1.ReasonParentNotFound
		}
		if slices.Contains(chain, tenant) {
			return chain, v1alpha1.ReasonParentCycle
		}
		chain = slices.Insert(chain, 0, tenant)
		name = tenant.Spec.Parent
	}
	return chain, ""
}

// holds says whether the controller must leave a tenant as it is, because it is paused or its chain is broken.
func (t *tree) holds(tenant *v1alpha1.Tenant) bool {
	chain, broken := t.chainOf(tenant.Name)
	return broken != "" || chain.paused()
}

// owner returns the Tenant that has a namespace, if one does.
func (t *tree) owner(ref objectRef) *v1alpha1.Tenant {
	ns, tenant := t.namespaces[ref.namespaceRef()], t.tenants[tenantOf(ref.namespace)]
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

// hasTenantMark says whether a namespace has a tenant's label or a Tenant's UID.
func hasTenantMark(ns *corev1.Namespace) bool {
	return ns != nil && ns.Labels[v1alpha1.LabelTenant]+ns.Annotations[v1alpha1.AnnotationTenantUID] != ""
}

// isDeletedWith says whether a Tenant's deletion policy has the namespace deleted along with it.
func isDeletedWith(ns *corev1.Namespace, tenant *v1alpha1.Tenant) bool {
	if tenant.Spec.DeletionPolicy == "" {
		return ns.Annotations[v1alpha1.AnnotationCreated] == "true"
	}
	return tenant.Spec.DeletionPolicy == v1alpha1.DeletionPolicyDelete
}
