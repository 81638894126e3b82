package chart

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// tryDerivedObjects checks that the guard tells copies from objects that another operator derives from them. It makes copies with
// the marks that each earlier version wrote. No controller may run meanwhile, since it would remove copies that nobody is entitled
// to.
func (in installation) tryDerivedObjects() {
	in.T.Helper()
	const (
		kind     = "allotment.dev/kind"
		forged   = "only Allotment may mark an object as a copy"
		managed  = "Allotment manages this object"
		disowned = `{"metadata": {"ownerReferences": null}}`
	)
	model := harness.ConfigMap(acmeNamespace, "shared")
	in.Get(model)
	copyNamed := func(name string, annotations ...string) *corev1.ConfigMap {
		copied := harness.ConfigMap("plain", name, "a=b")
		copied.Labels, copied.Annotations = model.Labels, model.Annotations
		in.Create(harness.Annotated(copied, append([]string{v1alpha1.AnnotationID + "=plain/" + name}, annotations...)...))
		return copied
	}
	current, older, idless := copyNamed("current", kind+"=configmaps"), copyNamed("older", kind+"-"), copyNamed("idless", kind+"-", v1alpha1.AnnotationID+"-")
	unlabelled := copyNamed("unlabelled", kind+"=configmaps")
	in.Label(unlabelled, v1alpha1.LabelCopy+"-")
	binding := harness.In("plain", harness.AccessBinding("acme", "acme", "admin"))
	binding.RoleRef.Kind, binding.RoleRef.Name = "ClusterRole", "view"
	harness.Annotated(binding, v1alpha1.AnnotationID+"=plain/"+binding.Name, kind+"=rolebindings.rbac.authorization.k8s.io")

	ownerless, labelsOnly, renamed := harness.DerivedFrom(copyNamed("ownerless", kind+"=configmaps")), harness.DerivedFrom(unlabelled), harness.DerivedFrom(older)
	ownerless.OwnerReferences = nil
	labelsOnly.Labels, labelsOnly.Annotations = model.Labels, nil
	renamed.Name = "renamed"
	ofCurrent, ofOlder := harness.DerivedFrom(current), harness.DerivedFrom(older)
	derived := []*corev1.Secret{ofCurrent, ofOlder, harness.DerivedFrom(idless), ownerless, labelsOnly, renamed}

	attempts := []attempt{
		{"delete a copy that names its kind", remove(current), managed},
		{"delete a copy that names no kind", remove(older), managed},
		{"delete a copy without an id", remove(idless), managed},
		{"delete a copy without the label", remove(unlabelled), managed},
		{"name another kind on a copy", annotate(current, kind+"=secrets"), kind},
		{"name another kind on an older copy", annotate(older, kind+"=secrets"), kind},
		{"take the kind off a copy", annotate(current, kind+"-"), kind},
		{"give an older copy an owner of its name", patch(older,
			`{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Secret", "name": "older", "uid": "1"}]}}`), "cannot be given an owner"},
		{"create a copy that names its kind and has an owner", create(harness.Annotated(harness.DerivedFrom(current), kind+"=secrets")), forged},
		{"create a copy that names its kind with a group", create(binding), forged},
	}
	for _, secret := range derived {
		attempts = append(attempts, attempt{"create " + secret.Name, create(secret), ""})
	}
	in.try(attempts)

	attempts = slices.Concat(attempts[:1], []attempt{
		{"name its own kind on a derived object", annotate(ofCurrent, kind+"=secrets"), forged},
		{"take off the kind that makes it foreign", annotate(ownerless, kind+"-"), forged},
		{"take off the owner that makes it foreign", patch(ofOlder, disowned), forged},
		{"take off an owner that it can do without", patch(ofCurrent, disowned), ""},
		{"hand down the kind that its owner has gained", annotate(ofOlder, kind+"=configmaps"), ""},
	})
	for _, secret := range derived {
		in.Create(deepCopy(secret))
		attempts = append(attempts,
			attempt{"change " + secret.Name, patch(secret, `{"stringData": {"password": "new"}, "metadata": {"finalizers": ["example.com/keep"]}}`), ""},
			attempt{"relabel " + secret.Name, update(secret, "", func(o client.Object) { o.SetLabels(nil) }), ""},
			attempt{"delete " + secret.Name, remove(secret), ""},
		)
	}
	in.try(attempts)
}
