package cli_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

type whoAnswer struct {
	Originals, Copies, ClusterWide []whoReaders
	Unseen                         []struct{ Member, Message string }
}

// whoReaders is an object or a cluster, with its readers.
type whoReaders struct {
	Member, Namespace, Name string
	Readers, Components     []struct {
		v1alpha1.Subject
		Can, ClusterRole, Tenant string
		Only                     []string
	}
	ReadersUnknown bool
}

// installGateways installs a CRD with the name of the Gateway API's. Its group is one that needs an approval.
func installGateways(c *harness.Cluster, version string) {
	c.T.Helper()
	c.Apply(fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gateways.gateway.networking.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, a stand-in"}}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {plural: gateways, kind: Gateway}
  versions: [{name: %s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]`, version)).OK()
	c.AwaitTrue("kubectl to know Gateways", func() bool { return c.Kubectl("get", "gateways").ExitCode == 0 })
}

func gatewayYAML(version, namespace, name, reference string) string {
	return fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/%s, kind: Gateway, metadata: {namespace: %s, name: %s},
  spec: {listeners: [{name: http}, {name: https, tls: {certificateRefs: [%s]}}]}}`, version, namespace, name, reference)
}

func createIngress(c *harness.Cluster, namespace, name, secret string) {
	c.T.Helper()
	c.Kubectl("create", "ingress", name, "-n", namespace, "--rule=example.com/=web:80,tls="+secret).OK()
}

func TestWhoShowsReadersAndReferrersInTheHubAndInAMember(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	rights := g.Allotment("member-rbac", "--restart-workloads").OK()
	g.AddMember("eu", eu.AdmitHub(rights))
	access := slices.Concat(harness.GroupAccess("edit", "shop"), harness.GroupAccess("view", "onlookers"))
	g.Create(harness.Source("tls"), harness.TenantWith("shop", v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}, Access: access}))
	for _, c := range []*harness.Cluster{g.Cluster, eu} {
		c.AwaitCopies("shop", "tls")
		c.AwaitPresent(harness.AccessBinding("shop", "shop", "edit"), harness.AccessBinding("shop", "shop", "view"))
		createIngress(c, "tenant-shop", "web", "tls")
	}
	createIngress(g.Cluster, "tenant-shop", "unrelated-name", "other")
	createIngress(g.Cluster, "default", "unrelated-namespace", "tls")
	g.Kubectl("create", "rolebinding", "keeper", "-n", "garden", "--clusterrole=admin", "--user=keeper\x1b[2J").OK()
	g.Kubectl("create", "clusterrole", "deployer", "--verb=patch", "--resource=cronjobs").OK()
	g.Create(harness.ClusterRoleBinding("ci", "deployer"))
	installGateways(eu, "v1beta1")
	eu.Apply(gatewayYAML("v1beta1", "default", "edge", "{name: tls, namespace: tenant-shop}")).OK()
	eu.Apply(gatewayYAML("v1beta1", "default", "unrelated-gateway", "{name: tls}")).OK()

	said := g.Allotment("who", "secret/tls").OK()
	harness.AssertSays(t, said,
		"Group shop eu:tenant-shop shop tls", "Group shop Ingresses and Gateways tenant-shop Ingress web refers to tenant-shop/tls",
		"eu:default Gateway edge refers to tenant-shop/tls eu:tenant-shop Ingress web",
		"Readers of Secret garden/tls garden User keeper [2J can read RoleBinding keeper",
		"* User ci can run a pod ClusterRoleBinding", "eu:* ServiceAccount allotment-member/allotment-hub can read", "* Group system:masters can read",
		"Kubernetes' own components", "Other authorizers are not seen")
	assertOmits(t, said, "onlookers", "unrelated", "Not seen", "kube-system/", "system:kube-controller-manager", "\x1b")
	answer := decode[whoAnswer](t, g.Allotment("who", "secret/tls", "-o", "json").OK())
	if got := fmt.Sprint(answer.Copies[0].Readers); got != "[{{Group shop  } read edit shop []}]" {
		t.Errorf("the readers of the hub's copy are %s", got)
	}

	t.Log("A Secret that is no source has readers too, also if only a member has it.")
	eu.Create(harness.Secret("tenant-shop", "own"))
	said = g.Allotment("who", "secret/own", "-n", "tenant-shop").OK()
	harness.AssertSays(t, said, "Readers of Secret tenant-shop/own eu:tenant-shop Group shop can read RoleBinding allotment:shop:edit")
	assertOmits(t, said, "User ci")

	t.Log("The hub's login to a member that an earlier release has joined may list only the RoleBindings.")
	role := &rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "allotment-hub"}}
	eu.Edit(role, func() {
		role.Rules = slices.DeleteFunc(role.Rules, func(r rbacv1.PolicyRule) bool {
			return r.Verbs[0] == "list" && slices.Contains([]string{"roles", "clusterroles", "clusterrolebindings", "ingresses", "gateways"}, r.Resources[0])
		})
	})
	login := eu.AsServiceAccount("allotment-member", "allotment-hub")
	eu.AwaitTrue("the rights to go", func() bool { return !login.May("list", rbacv1.GroupName, "roles", "") })
	harness.AssertSays(t, g.Allotment("who", "secret/tls").OK(), "perhaps Group onlookers, Group shop", "eu:* unknown",
		"eu:* readers may be missing: the hub's login may not read the ClusterRoleBindings, nor the ClusterRoles edit, view; run `allotment join eu",
		"eu:* references may be missing: the hub's login may not read the Ingresses in tenant-shop, nor the Gateways;")
	if copies := decode[whoAnswer](t, g.Allotment("who", "secret/tls", "-o", "json").OK()).Copies; copies[0].ReadersUnknown || !copies[1].ReadersUnknown || len(copies[1].Readers) > 0 {
		t.Errorf("want unknown readers in the member alone, and none assumed, got %+v", copies)
	}
}

func TestWhoSaysAsMuchAsATeamLeadMayRead(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(harness.TenantWith("shop", v1alpha1.TenantSpec{Access: harness.GroupAccess("admin", "leads")}))
	g.AwaitReady("shop")
	g.Create(harness.Secret("tenant-shop", "own"))
	createIngress(g.Cluster, "tenant-shop", "web", "own")
	for _, command := range []string{
		"role own --verb=get --resource=secrets --resource-name=own", "rolebinding api --role=own --serviceaccount=tenant-shop:api",
		"rolebinding dangling --role=absent --user=nobody", "rolebinding onlookers --clusterrole=view --group=onlookers",
	} {
		g.Kubectl(strings.Fields("create -n tenant-shop " + command)...).OK()
	}
	lead := g.As("lead", "leads")
	g.AwaitTrue("the rights", func() bool { return lead.May("list", rbacv1.GroupName, "roles", "tenant-shop") })
	ask := func(c *harness.Cluster) string { return c.Allotment("who", "secret/own", "-n", "tenant-shop").OK() }

	said := ask(lead)
	harness.AssertSays(t, said, "Ingress web", "ServiceAccount tenant-shop/api can read RoleBinding api", "Group leads unknown", "Group onlookers unknown",
		"readers may be missing: you may not read the ClusterRoleBindings, nor the ClusterRoles admin, view;")
	assertOmits(t, said, "nobody", "references may be missing")

	t.Log("With the right to get ClusterRoles, each that is bound is read by its name.")
	installGateways(g.Cluster, "v1")
	g.Apply(gatewayYAML("v1", "tenant-shop", "edge", "{name: own}")).OK()
	g.Apply(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: more}, rules: [
  {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [get]}]}`).OK()
	g.Kubectl("create", "role", "gateways", "-n", "tenant-shop", "--verb=list", "--resource=gateways.gateway.networking.k8s.io").OK()
	g.Kubectl("create", "rolebinding", "gateways", "-n", "tenant-shop", "--role=gateways", "--user=lead").OK()
	g.Create(harness.ClusterRoleBinding("lead", "more"))
	g.AwaitTrue("the further rights", func() bool {
		return lead.May("get", rbacv1.GroupName, "clusterroles", "") && lead.May("list", "gateway.networking.k8s.io", "gateways", "tenant-shop")
	})
	said = ask(lead)
	harness.AssertSays(t, said, "Group leads can read", "Gateway edge", "may not read the ClusterRoleBindings;", "may not read the Gateways of other namespaces;")
	assertOmits(t, said, "onlookers")

	t.Log("A list that fails does not make the roles count as absent.")
	proxy := harness.NewProxy(t, g.Config)
	defer proxy.Fail(harness.Match{Resource: "roles"}, http.StatusInternalServerError).Lift()
	harness.AssertSays(t, ask(g.Through(proxy.Config)), "ServiceAccount tenant-shop/api unknown", "the Roles tenant-shop/absent, tenant-shop/gateways, tenant-shop/own could not be read")

	t.Log("A restart reads none of this.")
	proxy = harness.NewProxy(t, g.Config)
	g.Through(proxy.Config).Allotment("restart", "secret/own", "-n", "tenant-shop", "--yes").OK()
	for _, resource := range []string{"roles", "rolebindings", "clusterroles", "clusterrolebindings", "ingresses", "gateways"} {
		harness.AssertRequests(t, proxy.Requests(harness.Match{Resource: resource}))
	}
}
