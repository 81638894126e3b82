package chart

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func attemptsOnCopies(c *harness.Cluster) []attempt {
	const (
		toSource = "change its source, garden/registry, instead"
		toTenant = "change spec.access of Tenant acme instead"
		content  = "its content cannot be changed"
		forged   = "only Allotment may mark an object as a copy"
		marked   = v1alpha1.LabelCopy + "=true"
	)
	shared := metav1.ObjectMeta{Namespace: acmeNamespace, Name: "shared"}
	secret, configMap, binding := harness.Secret(acmeNamespace, "registry"), harness.ConfigMap(acmeNamespace, "shared"), harness.AccessBinding("acme", "acme", "admin")
	account, quota := &corev1.ServiceAccount{ObjectMeta: shared}, &corev1.ResourceQuota{ObjectMeta: shared}

	// A clone is what `kubectl get -o yaml`, a new name and `kubectl create` make.
	original := harness.Secret(acmeNamespace, "registry")
	c.Get(original)
	cloneAs := func(name string) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: acmeNamespace, Name: name, Labels: original.Labels, Annotations: original.Annotations}}
	}
	own, clone := harness.Secret(acmeNamespace, "own"), cloneAs("clone")
	c.Create(deepCopy(own), deepCopy(clone))

	return []attempt{
		{"delete", remove(secret), toSource},
		{"delete all", func(ctx context.Context, api client.Client) error {
			return api.DeleteAllOf(ctx, &corev1.Secret{}, client.InNamespace(acmeNamespace))
		}, toSource},
		{"change a key", patch(secret, `{"stringData": {"token": "mine"}}`), toSource},
		{"add a key", patch(configMap, `{"data": {"c": "d"}}`), content},
		{"remove all keys", patch(configMap, `{"data": null}`), content},
		{"make immutable", patch(secret, `{"immutable": true}`), content},
		{"change a quota", patch(quota, `{"spec": {"hard": {"pods": "9"}}}`), content},
		{"change a ServiceAccount", patch(account, `{"automountServiceAccountToken": true}`), content},
		{"remove the copy label", label(secret, v1alpha1.LabelCopy+"-"), v1alpha1.LabelCopy},
		{"remove the copy label through status", update(quota, "status", func(o client.Object) { harness.Labelled(o, v1alpha1.LabelCopy+"-") }), v1alpha1.LabelCopy},
		{"remove all metadata", patch(secret, `{"metadata": {"labels": null, "annotations": null}}`), toSource},
		{"change the role", label(secret, v1alpha1.LabelRole+"=other"), v1alpha1.LabelRole},
		{"change the id", annotate(secret, v1alpha1.AnnotationID+"=a/b"), v1alpha1.AnnotationID},
		{"add a mark", annotate(secret, v1alpha1.AnnotationCopyPolicy+"=retain"), v1alpha1.AnnotationCopyPolicy},
		{"change the source's label", label(secret, "team=mine"), "team cannot be changed"},
		{"remove the source's annotation", annotate(secret, "contact-"), "contact cannot be changed"},
		{"add a finalizer", patch(secret, `{"metadata": {"finalizers": ["example.com/keep"]}}`), "secrets/finalizers in all namespaces"},
		{"add an owner", patch(secret, `{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Secret", "name": "own", "uid": "1"}]}}`), "cannot be given an owner"},
		{"create with its own id", create(harness.Annotated(harness.Secret(acmeNamespace, "new"), v1alpha1.AnnotationID+"="+acmeNamespace+"/new")), forged},
		{"create with all marks but the id", create(harness.Annotated(cloneAs("new"), v1alpha1.AnnotationID+"-")), forged},
		{"create with all marks", create(harness.Annotated(cloneAs("new"), v1alpha1.AnnotationID+"="+acmeNamespace+"/new")), forged},
		{"give one's own an id", annotate(own, v1alpha1.AnnotationID+"="+acmeNamespace+"/own"), forged},
		{"take a clone's id off", annotate(clone, v1alpha1.AnnotationID+"-"), forged},
		{"turn a clone into a copy", annotate(clone, v1alpha1.AnnotationID+"="+acmeNamespace+"/clone"), forged},
		{"change an access binding", patch(binding, `{"subjects": [{"kind": "User", "name": "friend"}]}`), toTenant},
		{"delete an access binding", remove(binding), toTenant},

		{"write it back unchanged", update(secret, "", func(client.Object) {}), ""},
		{"add a label", label(secret, "mine=yes"), ""},
		{"add an annotation", annotate(binding, "note=mine"), ""},
		{"write status", update(quota, "status", func(o client.Object) {
			o.(*corev1.ResourceQuota).Status.Used = corev1.ResourceList{corev1.ResourcePods: {}}
		}), ""},
		{"fill a ServiceAccount", patch(account, `{"secrets": [{"name": "a"}], "imagePullSecrets": [{"name": "b"}]}`), ""},
		{"create with the label alone", create(harness.Labelled(harness.Secret(acmeNamespace, "new"), marked)), ""},
		{"label one's own", label(own, marked), ""},
		{"make a clone", create(cloneAs("new")), ""},
		{"change a clone", patch(clone, `{"stringData": {"a": "b"}}`), ""},
		{"delete a clone", remove(clone), ""},
		{"delete one's own", remove(own), ""},
	}
}

func attemptsOnNamespaces() []attempt {
	const (
		depth = "acme" + v1alpha1.LabelDepthSuffix
		owner = "which Tenant owns a namespace"
	)
	tenants, plain := harness.Namespace(acmeNamespace), harness.Namespace("plain")
	unlabel := func(o client.Object) { harness.Labelled(o, v1alpha1.LabelTenant+"-") }
	disown := func(o client.Object) { o.SetOwnerReferences(nil) }
	return []attempt{
		{"remove the tenant label", update(tenants, "", unlabel), v1alpha1.LabelTenant},
		{"remove it through status", update(tenants, "status", unlabel), v1alpha1.LabelTenant},
		{"remove it through finalize", update(tenants, "finalize", unlabel), v1alpha1.LabelTenant},
		{"change the tenant label", label(tenants, v1alpha1.LabelTenant+"=other"), v1alpha1.LabelTenant},
		{"change a depth", label(tenants, depth+"=1"), depth},
		{"change a label from namespaceMetadata", label(tenants, "zone=outer"), "remove zone on a namespace"},
		{"remove the list of those", annotate(tenants, v1alpha1.AnnotationSetLabels+"-"), v1alpha1.AnnotationSetLabels},
		{"change the Tenant's UID", annotate(tenants, v1alpha1.AnnotationTenantUID+"=1"), v1alpha1.AnnotationTenantUID},
		{"deny that Allotment made it", annotate(tenants, v1alpha1.AnnotationCreated+"-"), v1alpha1.AnnotationCreated},
		{"remove the owner", update(tenants, "", disown), owner},
		{"remove the owner through status", update(tenants, "status", disown), owner},
		{"change the owner", update(tenants, "", func(o client.Object) { o.GetOwnerReferences()[0].UID = "1" }), owner},
		{"give a plain one an owner", patch(plain, `{"metadata": {"ownerReferences": [
			{"apiVersion": "allotment.dev/v1alpha1", "kind": "Tenant", "name": "acme", "uid": "1"}]}}`), owner},
		{"give a plain one a tenant", label(plain, v1alpha1.LabelTenant+"=acme"), v1alpha1.LabelTenant},
		{"put a plain one in a subtree", label(plain, depth+"=1"), depth},
		{"create one with a tenant", create(harness.Labelled(harness.Namespace("new"), v1alpha1.LabelTenant+"=new")), v1alpha1.LabelTenant},

		{"add a label", label(tenants, "mine=yes"), ""},
		{"add an annotation", annotate(tenants, "note=mine"), ""},
		{"use the same label on a plain one", label(plain, "zone=outer"), ""},
		{"pause a garden", annotate(plain, v1alpha1.AnnotationPaused+"=true"), ""},
		{"create a plain one", create(harness.Namespace("new")), ""},
	}
}

// tryAsFinalizer acts as an operator that may set finalizers on one kind, as External Secrets may on its own kinds.
func (in installation) tryAsFinalizer() {
	in.T.Helper()
	in.Kubectl("create", "clusterrole", "operator", "--verb=get,update,patch", "--resource=configmaps,configmaps/finalizers,secrets").OK()
	in.Create(harness.ClusterRoleBinding("operator", "operator"))
	api, own := client.NewDryRunClient(in.As("operator").Client), harness.ConfigMap(acmeNamespace, "shared")
	const finalize = `{"metadata": {"finalizers": ["example.com/clean-up"]}}`
	in.Await("the finalizer to be let through", func() error { return patch(own, finalize)(in.Context(), api) })
	for _, a := range []attempt{
		{"another kind", patch(harness.Secret(acmeNamespace, "registry"), finalize), "secrets/finalizers"},
		{"content", patch(own, `{"data": {"a": "c"}}`), "content cannot be changed"},
		{"an owner", patch(own, `{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Secret", "name": "own", "uid": "1"}]}}`), "an owner"},
	} {
		in.T.Run(a.name, func(t *testing.T) { assertRefused(t, a.do(t.Context(), api), a.refusal) })
	}
}
