package chaos

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// changeForeignObject creates a foreign object where a copy may be wanted, or deletes a foreign object. Some of these
// objects look like a copy that a user has cloned from another namespace.
func (r *run) changeForeignObject() {
	if r.oneIn(2) {
		foreign := r.pickExisting(func(v *objectVersion) bool { return !v.isCopy() && !v.isSource() && !reserved(v.namespace) })
		if foreign != nil && r.removeIfSameUID(foreign) {
			return
		}
	}
	ref := hubRef(pick(r, r.anyTenantNamespace(r.mutable.tenants), pick(r, plainNames...)), pick(r, gardenNames...))
	defer r.useCluster(pick(r, hub, hub, hub, member))()
	if old := ref.newObject(); r.read(old) {
		r.remove(old)
	}
	object, detail := ref.newObject("token=foreign"), "foreign"
	// A bare object in the place of a source looks like that source with all its marks lost, which would hold the copies.
	r.monitor.catchUp()
	r.monitor.withHistory(func(h *history) {
		if slices.ContainsFunc(h.versionsOf(ref), (*objectVersion).isSource) {
			annotate(object, v1alpha1.AnnotationUnset+"=tenants") // confirmAbsences completes the list.
		}
	})
	if r.oneIn(3) {
		detail = label(object, v1alpha1.LabelRole+"=r0", v1alpha1.LabelCopy+"=true") + ", " +
			annotate(object, v1alpha1.AnnotationSource+"="+garden+"/"+ref.name, v1alpha1.AnnotationID+"=elsewhere/"+ref.name)
	}
	r.create(object, detail)
}

func (r *run) removeIfSameUID(v *objectVersion) bool {
	defer r.useCluster(v.cluster)()
	object := v.newObject()
	return r.read(object) && object.GetUID() == v.meta.UID && r.remove(object)
}

func (r *run) tamperWithCopy() {
	copied := r.pickExisting((*objectVersion).isCopy)
	if copied == nil {
		return
	}
	if r.oneIn(4) {
		r.removeIfSameUID(copied)
		return
	}
	defer r.useCluster(copied.cluster)()
	object := copied.newObject()
	r.edit(object, func() string {
		// At most one of the two labels is removed, since the controller could not find a copy that has neither. In a
		// member it watches only the copy label, so that label stays there.
		if labels := object.GetLabels(); r.oneIn(2) && labels[v1alpha1.LabelRole] != "" && labels[v1alpha1.LabelCopy] != "" {
			if copied.cluster == hub && r.oneIn(2) {
				return label(object, v1alpha1.LabelCopy+"-")
			}
			return label(object, v1alpha1.LabelRole+"-")
		}
		return setValue(object, pick(r, "token", "extra"), "tampered")
	})
}
