package e2e

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func contentOf(object *unstructured.Unstructured) map[string]any {
	fields := object.DeepCopy().Object
	for _, local := range []string{"metadata", "status", "secrets"} {
		delete(fields, local)
	}
	return fields
}

// awaitAcmeCopy waits until tenant acme has the source's content as the server stored it, and returns the copy.
func awaitAcmeCopy(g *harness.Garden, source *unstructured.Unstructured) *unstructured.Unstructured {
	g.T.Helper()
	copied := harness.In("tenant-acme", source.DeepCopy())
	g.AwaitObject(copied, "to match its source", func() bool { return cmp.Equal(contentOf(source), contentOf(copied)) })
	return copied
}

func TestBuiltInKindsAreCopiedUpdatedAndRemovedWithoutALoop(t *testing.T) {
	t.Parallel()
	const flag = "--kinds=cm,quota,LimitRange,networkpolicies.networking.k8s.io,roles,rolebinding,sa"
	g := harness.NewGarden(t, flag, briefPruneDelay)
	g.Create(harness.Tenant("acme"))
	const core, rbac = "apiVersion: v1\nkind: ", "apiVersion: rbac.authorization.k8s.io/v1\nkind: "
	// Most of these leave out fields that the server fills in, or write a quantity in a form that the server changes.
	versions := []struct{ kind, first, second string }{
		{core + "ConfigMap", "data: {text: \"é\\r\\n\", empty: ''}\nbinaryData: {blob: AP8=}", "binaryData: {text: /w==}"},
		{core + "ResourceQuota", "spec: {hard: {cpu: 0.5, configmaps: 20}}", "spec: {hard: {memory: 1024Mi}, scopes: [NotTerminating]}"},
		{core + "LimitRange", "spec: {limits: [{type: Container, max: {cpu: 2000m}}]}", "spec: {limits: [{type: Pod, min: {cpu: 0.1}}]}"},
		{"apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy", "spec: {ingress: [{ports: [{port: 80}]}]}", "spec: {egress: [{}]}"},
		{rbac + "Role", "rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]", "rules: []"},
		{rbac + "RoleBinding", "roleRef: {kind: Role, name: base}\nsubjects: [{kind: Group, name: ops}]", "roleRef: {kind: ClusterRole, name: view}"},
		{core + "ServiceAccount", "secrets: [{name: gardens}]\nimagePullSecrets: [{name: pull}]", "automountServiceAccountToken: false"},
	}
	var sources []*unstructured.Unstructured
	for _, v := range versions {
		sources = append(sources, sourceFromYAML(g, "base", v.kind+"\n"+v.first))
		g.Create(sources[len(sources)-1])
	}
	for _, source := range sources {
		if copied := awaitAcmeCopy(g, source); copied.Object["secrets"] != nil {
			t.Errorf("the copy names the source's tokens: %v", copied.Object["secrets"])
		}
		g.AwaitDelivery(harness.GardenNamespace, strings.ToLower(source.GetKind())+".base", v1alpha1.ReasonDelivered)
	}
	harness.AssertContains(t, g.AwaitEvent("base", "RoleBindingInGarden").Message, "spec.access")

	// Fields that other controllers fill in on a copy must cause no write, now or after a restart.
	account, quota := harness.ServiceAccount("tenant-acme", "base"), &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "base"}}
	g.Edit(account, func() { account.Secrets = []corev1.ObjectReference{{Name: "local"}} })
	g.Edit(quota, func() { harness.Annotated(quota, "example.com/seen=yes") })
	quota.Status.Used = quota.Spec.Hard
	g.Must(g.Client.Status().Update(g.Context(), quota))
	g.Restart(flag, briefPruneDelay)
	g.AwaitQuiet()
	if writes := g.Proxy.Requests(harness.Match{Verb: harness.Write, Name: "base"}); len(writes) != len(sources) {
		t.Errorf("want one write for each copy, got:\n%s", writes)
	}

	g.Stop()
	for i, v := range versions {
		g.Delete(sources[i])
		sources[i] = sourceFromYAML(g, "base", v.kind+"\n"+v.second)
		g.Create(sources[i])
	}
	g.Start(flag, briefPruneDelay)
	for _, source := range sources {
		awaitAcmeCopy(g, source)
	}
	if deletes := g.Proxy.Requests(harness.Match{Verb: "delete", Name: "base"}); len(deletes) != 2 {
		t.Errorf("want only the quota with new scopes and the binding with a new roleRef replaced, got:\n%s", deletes)
	}
	g.Get(account)
	if len(account.Secrets) != 1 {
		t.Errorf("the copy's own tokens are now %v", account.Secrets)
	}

	for _, source := range sources {
		g.Delete(source)
	}
	for _, source := range sources {
		g.AwaitGone(harness.In("tenant-acme", source))
	}
}

func TestKindsThatAreMissingOrUnreadableHoldUpNoOther(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	unlisted := g.Proxy.Fail(harness.Match{Resource: "limitranges"}, http.StatusInternalServerError)
	hanging := g.Proxy.Stall(harness.Match{Resource: "roles"})
	g.Start("--kinds=secrets,roles,limitranges,widgets.example.com,gadgets.example.com", briefPruneDelay)
	g.Create(harness.Tenant("acme"), harness.Source("registry"))
	g.AwaitCopies("acme", "registry")
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonUnobserved), "limitranges")
	harness.AssertContains(t, g.Controller.Log(), "widgets.example.com", "install its CRD", "limitranges")
	unlisted.Lift()
	hanging.Lift()
	g.AwaitReady("acme")
	role := sourceFromYAML(g, "late", "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role")
	g.Create(role)
	awaitAcmeCopy(g, role)

	// A Widget's status is a subresource. A Gadget's is not, so an update could wipe it.
	g.InstallCRD("example.com", "Widget", "status: {}")
	g.InstallCRD("example.com", "Gadget", "")
	for _, kind := range []string{"Widget", "Gadget"} {
		source := sourceFromYAML(g, "base",
			"apiVersion: example.com/v1\nkind: "+kind+"\nspec: {big: 9007199254740993, ratio: 0.5}\nextra: [a]\nstatus: {in: garden}")
		g.Create(source)
		copied := awaitAcmeCopy(g, source)
		if copied.Object["status"] != nil {
			t.Errorf("the %s has its source's status: %v", kind, copied.Object["status"])
		}
		status := map[string]any{"in": "tenant"}
		copied.Object["status"] = status
		if kind == "Widget" {
			g.Must(g.Client.Status().Update(g.Context(), copied))
		} else {
			g.Must(g.Client.Update(g.Context(), copied))
		}

		g.Edit(source, func() { delete(source.Object, "extra") })
		if got := awaitAcmeCopy(g, source).Object["status"]; !cmp.Equal(got, status) {
			t.Errorf("the %s's own status is now %v", kind, got)
		}
		g.Withdraw(source)
		g.AwaitGone(copied)
	}
}

func TestKindsFromTenantsAreOnlyThoseAllowed(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, "--kinds=secrets,configmaps,roles", "--tenant-kinds=configmaps")
	g.Create(harness.Tenant("acme"), harness.Child("shop", "acme"), harness.Namespace("plain"))
	g.AwaitReady("acme", "shop")
	const home = "tenant-acme"
	g.Create(harness.In(home, harness.Source("refused")), harness.WithRole(&rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: "refused"}}, "any"))
	g.Create(harness.Annotated(harness.WithRole(harness.ConfigMap(home, "wide"), "any"), v1alpha1.AnnotationNamespaces+"=*"))
	g.Create(harness.WithRole(harness.ConfigMap(home, "settings", "key=1"), "any"))

	g.AwaitPresent(harness.ConfigMap("tenant-shop", "settings"))
	harness.AssertContains(t, harness.DeliveryMessage(g.AwaitDelivery(home, "configmap.wide", v1alpha1.ReasonInvalidSource)), "garden only")
	g.AwaitQuiet()
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Name: "refused"})
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Name: "wide"})

	for _, kind := range []string{"svc", "persistentvolumeclaims", "pods", "jobs.batch", "clusterroles", "deliveries"} {
		assertFailsInOneLine(t, runUntilExit(g.Cluster, "--kinds=secrets,"+kind), "--kinds", "cannot be copied")
	}
	g.InstallCRD("example.com", "Secret", "")
	assertFailsInOneLine(t, runUntilExit(g.Cluster, "--kinds=secrets,secrets.example.com"), "--kinds", "same names")
}

// widgetWithController shares a Widget of size 1, and patches the copy whenever it changes, as the Widget's own controller might.
func widgetWithController(t *testing.T, patch string) (g *harness.Garden, source, copied *unstructured.Unstructured) {
	t.Helper()
	g = harness.NewCluster(t).Garden()
	g.InstallCRD("example.com", "Widget", "status: {}")
	g.Start("--kinds=widgets.example.com", "--tenant-kinds=")
	source = sourceFromYAML(g, "base", "apiVersion: example.com/v1\nkind: Widget\nspec: {size: 1}")
	g.Create(harness.Tenant("acme"), source)
	copied = awaitAcmeCopy(g, source)

	widgets := &unstructured.UnstructuredList{}
	widgets.SetGroupVersionKind(source.GroupVersionKind())
	keepPatching(g, copied.DeepCopy(), widgets, patch)
	return g, source, copied
}

func TestKindsWhoseControllerFillsInTheSpecKeepWhatItAdds(t *testing.T) {
	t.Parallel()
	g, source, copied := widgetWithController(t, `{"spec":{"address":"assigned"}}`)
	awaitSpec := func(size int64) {
		g.AwaitTrue("the copy has the source's size and its own address", func() bool {
			g.Get(copied)
			return copied.GetAnnotations()[v1alpha1.AnnotationFilledIn] == `[["spec","address"]]` &&
				reflect.DeepEqual(copied.Object["spec"], map[string]any{"size": size, "address": "assigned"})
		})
		g.AwaitDelivery(harness.GardenNamespace, "widget.base", v1alpha1.ReasonDelivered)
		g.AwaitQuiet()
	}
	awaitSpec(1)

	requests := g.RequestsDuring(func() {
		g.Edit(source, func() { source.Object["spec"] = map[string]any{"size": int64(2)} })
		awaitSpec(2)
	})
	if writes := requests.Matching(harness.Match{Verb: harness.Write, Resource: "widgets"}); len(writes) != 1 {
		t.Errorf("a change of the source cost %d writes, want 1", len(writes))
	}
}

func TestKindsWhoseControllerOverrulesTheSourceFailWithoutALoop(t *testing.T) {
	t.Parallel()
	g, _, _ := widgetWithController(t, `{"spec":{"size":7}}`)
	failed := g.AwaitDelivery(harness.GardenNamespace, "widget.base", v1alpha1.ReasonCopyFailed)
	harness.AssertContains(t, harness.DeliveryMessage(failed), "changed back")
	g.AwaitQuiet()

	// At each retry, the two controllers overwrite each other for a moment, and the status changes and changes back.
	g.ExpectRetries(harness.Match{Resource: "widgets"}, 30)
	for _, resource := range []string{"deliveries", "tenants/status", "events"} {
		g.ExpectRetries(harness.Match{Resource: resource}, 10)
	}
	g.AwaitSettled()
	g.Stop()
}
