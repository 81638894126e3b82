package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func placeOf(namespace, name string) place {
	switch name[0] {
	case 'c':
		return place{hub, "configmap", namespace, name}
	case 'w':
		return place{hub, "widget", namespace, name}
	default:
		return place{hub, "secret", namespace, name}
	}
}

// object returns an object for the place, with data written as "key=value".
func (p place) object(data ...string) client.Object {
	switch p.kind {
	case "configmap":
		return harness.ConfigMap(p.namespace, p.name, data...)
	case "widget":
		return widget(p, data...)
	default:
		return harness.Secret(p.namespace, p.name, data...)
	}
}

// setValue also takes an object with no data, such as a copy in a shut wave whose share has lost all its keys.
func setValue(object client.Object, key, value string) string {
	switch o := object.(type) {
	case *corev1.Secret:
		if o.Data == nil {
			o.Data = map[string][]byte{}
		}
		o.Data[key] = []byte(value)
	case *corev1.ConfigMap:
		o.Data = labels.Merge(o.Data, labels.Set{key: value})
	case *unstructured.Unstructured:
		utilruntime.Must(unstructured.SetNestedField(o.Object, value, "spec", key))
	}
	return key + "=" + value
}

// value returns a value that no other step writes. It has the token, which a source may or may not declare.
func (r *run) value(key string) string {
	return fmt.Sprintf("%s%s-%d for %s", harness.Canary, key, r.stamp+1, token)
}

// existing returns one of the items that the witness knows, out of those that fit. It leaves the fleet alone.
func (r *run) existing(fits func(*item) bool) (found *item) {
	r.witness.with(func(h *history) {
		places := slices.DeleteFunc(slices.SortedFunc(maps.Keys(h.items), place.compare), func(at place) bool { return inFleet(at) || !fits(h.items[at]) })
		if len(places) > 0 {
			found = h.items[pick(r, places...)]
		}
	})
	return found
}

func (r *run) anySource() place { return r.sourceAmong(gardenNames, tenantNames) }
func (r *run) hotSource() place { return r.sourceAmong(r.hot.names, r.hot.tenants) }

func (r *run) sourceAmong(names, tenants []string) place {
	if r.oneIn(3) {
		return placeOf(harness.NamespaceOf(pick(r, tenants...)), pick(r, teamNames...))
	}
	return placeOf(garden, pick(r, names...))
}

// editSource leaves alone a copy that stands where a source might.
func (r *run) editSource(at place, change func(client.Object) string) {
	object := at.object()
	r.edit(object, func() string {
		if object.GetAnnotations()[v1alpha1.AnnotationID] != "" {
			return ""
		}
		return change(object)
	})
}

func (r *run) newSource(at place) (client.Object, string) {
	object := at.object("token="+r.value("token"), "ca="+r.value("ca"))
	if secret, ok := object.(*corev1.Secret); ok && at.name == seededName {
		secret.Type, secret.Data[seedKey] = seededType, []byte(r.value("a-seed-of-32-bytes"))
	}
	return object, label(object, v1alpha1.LabelRole+"="+pick(r, roleNames...)) + ", " + annotate(object, r.anyAudience(at)...)
}

// createSource also shares again what has lost its role label.
func (r *run) createSource(at place) {
	if r.create(r.newSource(at)) {
		return
	}
	r.editSource(at, func(object client.Object) string {
		if object.GetLabels()[v1alpha1.LabelRole] != "" {
			return ""
		}
		return label(object, v1alpha1.LabelRole+"="+pick(r, roleNames...)) + ", " +
			setValue(object, "token", r.value("token")) + ", " + setValue(object, "ca", r.value("ca"))
	})
}

func (r *run) withdrawSource() {
	at := r.hotSource()
	if r.oneIn(2) {
		r.editSource(at, func(object client.Object) string { return label(object, v1alpha1.LabelRole+"-") })
	} else if object := at.object(); r.read(object) {
		r.remove(object)
	}
}

// replaceSource makes a source again, perhaps such that its copies cannot be updated.
func (r *run) replaceSource() {
	at := r.hotSource()
	if old := at.object(); !r.read(old) || !r.remove(old) {
		return
	}
	object, detail := r.newSource(at)
	if secret, ok := object.(*corev1.Secret); ok && at.name != seededName {
		secret.Type, secret.Immutable = pick(r, corev1.SecretTypeOpaque, "chaos.test/other"), new(r.oneIn(4))
		detail += fmt.Sprintf(", type %s, immutable %t", secret.Type, *secret.Immutable)
	}
	r.create(object, detail)
}

func (r *run) rotate(at place) {
	r.editSource(at, func(object client.Object) string {
		return setValue(object, "token", r.value("token")) + ", " + setValue(object, "ca", r.value("ca"))
	})
}

func (r *run) revokeThenRotate() {
	copied := r.existing(func(i *item) bool { return i.isCopy() && slices.Contains(r.hot.tenants, tenantOf(i.namespace)) })
	if copied == nil {
		return
	}
	t := harness.Tenant(tenantOf(copied.namespace))
	if r.edit(t, func() string {
		t.Spec.Roles = slices.DeleteFunc(slices.Clone(roleNames), func(role string) bool { return role == copied.role() })
		return "roles " + describeRoles(t.Spec.Roles)
	}) {
		r.rotate(copied.origin())
	}
}

func (r *run) anySelector() string {
	tenant := pick(r, tenantNames...)
	return pick(r, "*", "tier=gold", "tier!=gold", "tier", v1alpha1.LabelSelfMade, "!"+v1alpha1.LabelSelfMade,
		v1alpha1.LabelTenant+" notin ("+tenant+")", v1alpha1.LabelTenant+" in ("+tenant+","+tenant+"--a,t0--a)", tenant+v1alpha1.LabelDepthSuffix)
}

// anyAudience returns changes to every annotation that makes a share.
func (r *run) anyAudience(at place) (changes []string) {
	maybe := func(on bool, key, value string) {
		if on {
			changes = append(changes, key+"="+value)
		} else {
			changes = append(changes, key+"-")
		}
	}
	hasKeys := at.kind != "widget"
	// A second share of the seeded source would copy its token as it is, which holds the source.
	extra := r.oneIn(6) && hasKeys && at.name != seededName
	maybe(r.oneIn(2) || extra, v1alpha1.AnnotationTenants, r.anySelector())
	maybe(r.oneIn(5) && at.namespace == garden, v1alpha1.AnnotationNamespaces, pick(r, "*", "p0,p1", "p[12]"))
	maybe(r.oneIn(8) && at.namespace == garden, v1alpha1.AnnotationNamespaceSelector, optIn+"=in")
	maybe(r.oneIn(8) && hasKeys, v1alpha1.AnnotationKeys, pick(r, "token", "ca"))
	maybe(r.oneIn(8), v1alpha1.AnnotationRename, map[string]string{"secret": "s7", "configmap": "c1", "widget": "w1"}[at.kind])
	maybe(r.oneIn(4) || at.name == seededName, v1alpha1.AnnotationSubstitute, token+"="+r.anyVariable(at))
	maybe(r.oneIn(4) && at.kind == "secret", v1alpha1.AnnotationImagePullSecretFor, pick(r, "default", "*"))
	waves := r.oneIn(5) && at.namespace == garden
	maybe(waves, v1alpha1.AnnotationWaves, pick(r, "tier=gold", "tier=tin; tier=gold"))
	maybe(waves, v1alpha1.AnnotationSoak, pick(r, "0s", "0s", "1s", "manual"))
	maybe(extra, v1alpha1.AnnotationTenants+extraShare, r.anySelector())
	maybe(extra, v1alpha1.AnnotationKeys+extraShare, "ca")
	maybe(extra, v1alpha1.AnnotationRename+extraShare, at.name+"-ca")
	return changes
}

func (r *run) changeAudience() {
	at := r.hotSource()
	r.editSource(at, func(object client.Object) string {
		if r.oneIn(4) && object.GetLabels()[v1alpha1.LabelRole] != "" {
			return label(object, v1alpha1.LabelRole+"="+pick(r, roleNames...))
		}
		return annotate(object, r.anyAudience(at)...)
	})
}

func (r *run) changeSourcePolicy() {
	at := r.hotSource()
	options := []string{v1alpha1.AnnotationDeletionPolicy + "=Retain", v1alpha1.AnnotationPaused + "=true", misspelt + "=tier=gold"}
	if at.namespace == garden {
		options = append(options, v1alpha1.AnnotationRequired+"=true", v1alpha1.AnnotationOnConflict+"=Overwrite")
	}
	var changes []string
	for _, option := range options {
		if key, _, _ := strings.Cut(option, "="); !r.oneIn(7) {
			option = key + "-"
		}
		changes = append(changes, option)
	}
	r.editSource(at, func(object client.Object) string { return annotate(object, changes...) })
}

// changeForeignObject puts an object, or somebody's clone of a copy, in a copy's way, or takes one away.
func (r *run) changeForeignObject() {
	if r.oneIn(2) {
		foreign := r.existing(func(i *item) bool { return !i.isCopy() && !i.isSource() && !reserved(i.namespace) })
		if foreign != nil && r.removeItem(foreign) {
			return
		}
	}
	at := placeOf(pick(r, r.anyHome(r.hot.tenants), pick(r, plainNames...)), pick(r, gardenNames...))
	defer r.enter(pick(r, hub, hub, hub, member))()
	if old := at.object(); r.read(old) {
		r.remove(old)
	}
	object, detail := at.object("token=foreign"), "foreign"
	if r.oneIn(3) {
		detail = label(object, v1alpha1.LabelRole+"=r0", v1alpha1.LabelCopy+"=true") + ", " +
			annotate(object, v1alpha1.AnnotationSource+"="+garden+"/"+at.name, v1alpha1.AnnotationID+"=elsewhere/"+at.name)
	}
	r.create(object, detail)
}

func (r *run) removeItem(i *item) bool {
	defer r.enter(i.cluster)()
	object := i.object()
	return r.read(object) && object.GetUID() == i.meta.UID && r.remove(object)
}

func (r *run) tamper() {
	copied := r.existing((*item).isCopy)
	if copied == nil {
		return
	}
	if r.oneIn(4) {
		r.removeItem(copied)
		return
	}
	defer r.enter(copied.cluster)()
	object := copied.object()
	r.edit(object, func() string {
		// With both labels gone, a copy that is no longer wanted could not be found. In a member, only one of them is watched.
		if labels := object.GetLabels(); r.oneIn(2) && labels[v1alpha1.LabelRole] != "" && labels[v1alpha1.LabelCopy] != "" {
			if copied.cluster == hub && r.oneIn(2) {
				return label(object, v1alpha1.LabelCopy+"-")
			}
			return label(object, v1alpha1.LabelRole+"-")
		}
		return setValue(object, pick(r, "token", "extra"), "tampered")
	})
}
