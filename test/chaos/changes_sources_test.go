package chaos

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// newValue returns a value that no other write has. It contains the token, which a source may or may not declare for
// substitution.
func (r *run) newValue(key string) string {
	return fmt.Sprintf("%s%s-%d for %s", harness.Canary, key, r.writeNumber+1, token)
}

// setNewValues gives both keys of a source a new value.
func (r *run) setNewValues(object client.Object) string {
	return setValue(object, "token", r.newValue("token")) + ", " + setValue(object, "ca", r.newValue("ca"))
}

// pickExisting draws one of the existing objects that fit, or returns nil if none does. It never picks an object in the
// fleet's namespaces.
func (r *run) pickExisting(fits func(*objectVersion) bool) (found *objectVersion) {
	r.monitor.withHistory(func(h *history) {
		refs := slices.DeleteFunc(sortedRefs(h.latest), func(ref objectRef) bool { return inFleet(ref) || !fits(h.latest[ref]) })
		if len(refs) > 0 {
			found = h.latest[pick(r, refs...)]
		}
	})
	return found
}

func (r *run) anySource() objectRef { return r.sourceAmong(gardenNames, tenantNames) }
func (r *run) anyMutableSource() objectRef {
	return r.sourceAmong(r.mutable.sources, r.mutable.tenants)
}

func (r *run) sourceAmong(names, tenants []string) objectRef {
	if r.oneIn(3) {
		return hubRef(harness.NamespaceOf(pick(r, tenants...)), pick(r, teamNames...))
	}
	return hubRef(garden, pick(r, names...))
}

// editSource edits a source. It does nothing if the object of that name is a copy, as it may be in a tenant's
// namespace.
func (r *run) editSource(ref objectRef, change func(client.Object) string) {
	object := ref.newObject()
	r.edit(object, func() string {
		if object.GetAnnotations()[v1alpha1.AnnotationID] != "" {
			return ""
		}
		return change(object)
	})
}

func (r *run) newSource(ref objectRef) (client.Object, string) {
	object := ref.newObject("token="+r.newValue("token"), "ca="+r.newValue("ca"))
	if secret, ok := object.(*corev1.Secret); ok && ref.name == seededName {
		secret.Type = seededType
		secret.Data[seedKey] = []byte(r.newValue("a-seed-of-32-bytes"))
	}
	return object, label(object, v1alpha1.LabelRole+"="+pick(r, roleNames...)) + ", " + annotate(object, r.anyAudience(ref)...)
}

// createSource creates a source. If the object exists but has lost its role label, it gets the label back, with new
// values.
func (r *run) createSource(ref objectRef) {
	if r.create(r.newSource(ref)) {
		return
	}
	r.editSource(ref, func(object client.Object) string {
		if object.GetLabels()[v1alpha1.LabelRole] != "" {
			return ""
		}
		return label(object, v1alpha1.LabelRole+"="+pick(r, roleNames...)) + ", " + r.setNewValues(object)
	})
}

func (r *run) withdrawSource() {
	ref := r.anyMutableSource()
	if r.oneIn(2) {
		r.editSource(ref, func(object client.Object) string { return label(object, v1alpha1.LabelRole+"-") })
	} else if object := ref.newObject(); r.read(object) {
		r.remove(object)
	}
}

// replaceSource deletes a source and creates it again. A Secret may come back immutable or with another type, so that
// its copies must be replaced and cannot be updated.
func (r *run) replaceSource() {
	ref := r.anyMutableSource()
	if old := ref.newObject(); !r.read(old) || !r.remove(old) {
		return
	}
	object, detail := r.newSource(ref)
	if secret, ok := object.(*corev1.Secret); ok && ref.name != seededName {
		secret.Type = pick(r, corev1.SecretTypeOpaque, "chaos.test/other")
		secret.Immutable = new(r.oneIn(4))
		detail += fmt.Sprintf(", type %s, immutable %t", secret.Type, *secret.Immutable)
	}
	r.create(object, detail)
}

func (r *run) rotate(ref objectRef) {
	r.editSource(ref, r.setNewValues)
}

// revokeThenRotate takes a role away from a tenant, and at once rotates a source with that role. The tenant must not
// get the new value.
func (r *run) revokeThenRotate() {
	copied := r.pickExisting(func(v *objectVersion) bool {
		return v.isCopy() && slices.Contains(r.mutable.tenants, tenantOf(v.namespace))
	})
	if copied == nil {
		return
	}
	t := harness.Tenant(tenantOf(copied.namespace))
	if r.edit(t, func() string {
		if r.oneIn(3) && copied.role() != "" {
			t.Spec.DeniedRoles = v1alpha1.Roles{copied.role()}
		} else {
			t.Spec.Roles = slices.DeleteFunc(slices.Clone(roleNames), func(role string) bool { return role == copied.role() })
		}
		return describeAdmitted(t)
	}) {
		r.rotate(copied.sourceRef())
	}
}

func (r *run) anySelector() string {
	tenant := pick(r, treeNames...)
	return pick(r, "*", "tier=gold", "tier!=gold", "tier", v1alpha1.LabelSelfMade, "!"+v1alpha1.LabelSelfMade,
		v1alpha1.LabelTenant+" notin ("+tenant+")", v1alpha1.LabelTenant+" in ("+tenant+","+tenant+"--a,t0--a)", tenant+v1alpha1.LabelDepthSuffix)
}

// anyAudience draws a value, or a removal, for every annotation that defines a source's shares.
func (r *run) anyAudience(ref objectRef) (changes []string) {
	maybe := func(on bool, key, value string) {
		if on {
			changes = append(changes, key+"="+value)
		} else {
			changes = append(changes, key+"-")
		}
	}
	hasKeys := ref.kind != "widget"
	// The seeded source gets no second share. That share would copy the token unsubstituted, and the controller holds
	// such a source.
	extra := r.oneIn(6) && hasKeys && ref.name != seededName
	maybe(r.oneIn(2) || extra, v1alpha1.AnnotationTenants, r.anySelector())
	maybe(r.oneIn(5) && ref.namespace == garden, v1alpha1.AnnotationNamespaces, pick(r, "*", "p0,p1", "p[12]"))
	maybe(r.oneIn(8) && ref.namespace == garden, v1alpha1.AnnotationNamespaceSelector, optInLabel+"=in")
	maybe(r.oneIn(8) && hasKeys, v1alpha1.AnnotationKeys, pick(r, "token", "ca"))
	maybe(r.oneIn(8), v1alpha1.AnnotationRename, map[string]string{"secret": "s7", "configmap": "c1", "widget": "w1"}[ref.kind])
	maybe(r.oneIn(4) || ref.name == seededName, v1alpha1.AnnotationSubstitute, token+"="+r.anyVariable(ref))
	maybe(r.oneIn(4) && ref.kind == "secret", v1alpha1.AnnotationImagePullSecretFor, pick(r, "default", "*"))
	waves := r.oneIn(5) && ref.namespace == garden
	maybe(waves, v1alpha1.AnnotationWaves, pick(r, "tier=gold", "tier=tin; tier=gold"))
	maybe(waves, v1alpha1.AnnotationSoak, pick(r, "0s", "0s", "1s", "manual"))
	maybe(extra, v1alpha1.AnnotationTenants+secondShareSuffix, r.anySelector())
	maybe(extra, v1alpha1.AnnotationKeys+secondShareSuffix, "ca")
	maybe(extra, v1alpha1.AnnotationRename+secondShareSuffix, ref.name+"-ca")
	return changes
}

func (r *run) changeAudience() {
	ref := r.anyMutableSource()
	r.editSource(ref, func(object client.Object) string {
		if r.oneIn(4) && object.GetLabels()[v1alpha1.LabelRole] != "" {
			return label(object, v1alpha1.LabelRole+"="+pick(r, roleNames...))
		}
		return annotate(object, r.anyAudience(ref)...)
	})
}

func (r *run) changeSourcePolicy() {
	ref := r.anyMutableSource()
	options := []string{v1alpha1.AnnotationDeletionPolicy + "=Retain", v1alpha1.AnnotationPaused + "=true", misspeltAnnotation + "=tier=gold"}
	if ref.namespace == garden {
		options = append(options, v1alpha1.AnnotationRequired+"=true", v1alpha1.AnnotationOnConflict+"=Overwrite")
	}
	var changes []string
	for _, option := range options {
		if key, _, _ := strings.Cut(option, "="); !r.oneIn(7) {
			option = key + "-"
		}
		changes = append(changes, option)
	}
	r.editSource(ref, func(object client.Object) string { return annotate(object, changes...) })
}

func (r *run) anyVariable(source objectRef) string {
	if source.name == seededName {
		return "generated:" + pick(r, "a", "b")
	}
	return pick(r, "namespace", "namespace", "tenant", "label:tier")
}
