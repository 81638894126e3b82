package chaos

import (
	"fmt"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// anyMutableTenant draws a tenant or a folder.
func (r *run) anyMutableTenant() *v1alpha1.Tenant {
	return harness.Tenant(pick(r, slices.Concat(r.mutable.tenants, r.mutable.folders)...))
}

// anyTenantNamespace draws the namespace of one of the tenants, or of a self-made tenant below it.
func (r *run) anyTenantNamespace(tenants []string) string {
	return harness.NamespaceOf(pick(r, tenants...) + pick(r, "", "", "", "", "--a", "--b"))
}

func (r *run) anyRoles() v1alpha1.Roles {
	if r.oneIn(2) {
		return nil
	}
	return pickSome(r, roleNames, pick(r, 0, 1, 2, 3, 3, 3))
}

// anyDeniedRoles mostly denies nothing, by an absent list or an empty one, so that enough copies are left to judge.
func (r *run) anyDeniedRoles() v1alpha1.Roles {
	if r.oneIn(2) {
		return nil
	}
	return pickSome(r, roleNames, pick(r, 0, 1, 1, 2))
}

// anyParent mostly returns an earlier name, or none, so that cycles are rare.
func (r *run) anyParent(child string) string {
	if r.oneIn(12) {
		return pick(r, treeNames...)
	}
	return pick(r, append([]string{"", ""}, treeNames[:slices.Index(treeNames, child)]...)...)
}

func (r *run) anyPolicy() v1alpha1.DeletionPolicy {
	return pick(r, "", v1alpha1.DeletionPolicyDelete, v1alpha1.DeletionPolicyRetain)
}

func (r *run) createTenant(name string) {
	t := harness.TenantWith(name, v1alpha1.TenantSpec{
		Parent: r.anyParent(name), Roles: r.anyRoles(), DeletionPolicy: r.anyPolicy(), MaxSubtenants: r.rng.Int32N(3), Protected: r.anyProtection(),
		MemberSelector: r.anyMemberSelector(), Access: r.anyAccess(), DeniedRoles: r.anyDeniedRoles(),
	})
	detail := label(t, pick(r, "tier=gold", "tier=tin", "tier-")) + ", " + annotate(t, r.newEpoch())
	r.create(t, fmt.Sprintf("parent %q, %s, policy %q, %s, %s, %s",
		t.Spec.Parent, describeAdmitted(t), t.Spec.DeletionPolicy, detail, describeMembers(t), describeAccess(t)))
}

func (r *run) deleteTenant() {
	r.deleteInAnyWay(harness.Tenant(tenantOf(r.anyTenantNamespace(r.mutable.tenants))))
}

func (r *run) deleteInAnyWay(t *v1alpha1.Tenant) {
	how := pick(r, metav1.DeletePropagationBackground, metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan)
	if !r.read(t) || t.DeletionTimestamp != nil {
		return
	}
	if how == metav1.DeletePropagationOrphan {
		r.monitor.withHistory(func(h *history) { h.orphanedByRun.Insert(t.UID) })
	}
	r.remove(t, client.PropagationPolicy(how))
}

func (r *run) moveTenant() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		t.Spec.Parent = r.anyParent(t.Name)
		return fmt.Sprintf("parent %q", t.Spec.Parent)
	})
}

func (r *run) changeRoles() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		t.Spec.Roles = r.anyRoles()
		return "roles " + describeRoles(t.Spec.Roles)
	})
}

func (r *run) changeDeniedRoles() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		t.Spec.DeniedRoles = r.anyDeniedRoles()
		return describeAdmitted(t)
	})
}

func (r *run) relabelTenant() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		if r.oneIn(3) {
			t.Spec.NamespaceMetadata.Labels = pick(r, nil, map[string]string{inheritedLabel: t.Name})
			return fmt.Sprint("namespace labels ", t.Spec.NamespaceMetadata.Labels)
		}
		return label(t, pick(r, "tier=gold", "tier=tin", "tier-"))
	})
}

func (r *run) changeTenantPolicy() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		switch {
		case paused(t.ObjectMeta):
			return annotate(t, v1alpha1.AnnotationPaused+"-")
		case r.oneIn(6):
			return annotate(t, v1alpha1.AnnotationPaused+"=true")
		case t.Spec.Folder: // It may have neither a deletion policy nor Subtenants of its own.
			t.Spec.MaxSubtenantTTL = r.anyTTL()
			return fmt.Sprint("subtenants for ", t.Spec.MaxSubtenantTTL)
		case r.oneIn(5):
			return annotate(t, r.newEpoch())
		default:
			t.Spec.DeletionPolicy = r.anyPolicy()
			t.Spec.MaxSubtenants = r.rng.Int32N(3)
			t.Spec.MaxSubtenantTTL = r.anyTTL()
			return fmt.Sprintf("policy %q, %d subtenants for %v", t.Spec.DeletionPolicy, t.Spec.MaxSubtenants, t.Spec.MaxSubtenantTTL)
		}
	})
}

func (r *run) changeSubtenant() {
	sub := &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{Namespace: r.anyTenantNamespace(r.mutable.tenants), Name: pick(r, "a", "a", "b")}}
	roles := r.anyRoles()
	remove := r.oneIn(3)
	setRoles := func() string {
		sub.Spec.Roles, sub.Spec.TTL = roles, r.anyTTL()
		return fmt.Sprintf("roles %s, ttl %v", describeRoles(roles), sub.Spec.TTL)
	}
	switch {
	case !r.read(sub):
		r.create(sub, setRoles())
	case remove:
		r.remove(sub)
	default:
		r.edit(sub, setRoles)
	}
}

func (r *run) changeNamespace() {
	ns := harness.Namespace(pick(r, plainNames...))
	if r.oneIn(2) {
		ns.Name = r.anyTenantNamespace(r.mutable.tenants)
	}
	tenant := tenantOf(ns.Name)
	switch {
	case tenant != "" && r.oneIn(8):
		defer r.useCluster(member)()
		if r.read(ns) && isActive(ns) {
			r.remove(ns)
		}
	case !r.read(ns):
		if !selfMade(tenant) {
			r.create(ns, "with no labels")
		}
	case r.oneIn(8):
		if ns.DeletionTimestamp == nil {
			r.remove(ns)
		}
	default:
		r.edit(ns, func() string {
			switch {
			case tenant == "":
				return label(ns, pick(r, optInLabel+"=in", optInLabel+"-"))
			case isPlain(ns):
				return label(ns, v1alpha1.LabelTenant+"="+tenant)
			case r.oneIn(2):
				return label(ns, v1alpha1.LabelTenant+"-")
			default:
				ns.OwnerReferences = nil
				return "no owner"
			}
		})
	}
}

// newEpoch returns an epoch that no Tenant has had. With a reused epoch, the controller would hold the tenant's
// generated values.
func (r *run) newEpoch() string {
	return v1alpha1.AnnotationEpoch + "=" + strconv.Itoa(r.writeNumber+1)
}
