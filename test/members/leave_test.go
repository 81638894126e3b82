package members

import (
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const accountNamespace = "allotment-member"

func hubAccount() *corev1.ServiceAccount {
	return harness.ServiceAccount(accountNamespace, "allotment-hub")
}
func permanentToken() *corev1.Secret { return harness.Secret(accountNamespace, "allotment-hub-token") }

// joinParis runs join as a user from withParisContext.
func joinParis(admin *harness.Cluster, flags ...string) harness.Result {
	admin.T.Helper()
	return admin.Allotment(append([]string{"join", "paris", "--member-context=paris", "--labels=region=eu"}, flags...)...)
}

// guardsIn names the policies and the bindings that join has made.
func guardsIn(c *harness.Cluster) (names []string) {
	c.T.Helper()
	var policies admissionv1.ValidatingAdmissionPolicyList
	var bindings admissionv1.ValidatingAdmissionPolicyBindingList
	c.List(&policies)
	c.List(&bindings)
	for _, policy := range policies.Items {
		names = append(names, policy.Name)
	}
	for _, binding := range bindings.Items {
		names = append(names, binding.Name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, accountNamespace) })
}

func assertAbsent(c *harness.Cluster, objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		if c.Exists(object) && object.GetDeletionTimestamp() == nil {
			c.T.Errorf("%T %s is still there", object, client.ObjectKeyFromObject(object))
		}
	}
}

// assertUndone checks that nothing is left of what join has made in either cluster.
func assertUndone(hub, paris *harness.Cluster) {
	hub.T.Helper()
	named := metav1.ObjectMeta{Name: "allotment-hub"}
	assertAbsent(paris, harness.Namespace(accountNamespace), hubAccount(), permanentToken(), &rbacv1.ClusterRole{ObjectMeta: named}, &rbacv1.ClusterRoleBinding{ObjectMeta: named})
	assertAbsent(hub, memberCluster("paris"), kubeconfigSecret("paris", ""))
	if guards := guardsIn(paris); len(guards) > 0 {
		hub.T.Errorf("the member keeps the guards %v", guards)
	}
}

func pullSecretsOfAcme(c *harness.Cluster) (names []string) {
	c.T.Helper()
	account := harness.ServiceAccount("tenant-acme", "default")
	c.AwaitPresent(account)
	for _, secret := range account.ImagePullSecrets {
		names = append(names, secret.Name)
	}
	return names
}

// furnish gives the tenant acme one of everything that the hub writes in a member, and returns the pull secret's source.
func furnish(hub *harness.Garden, paris *harness.Cluster) *corev1.Secret {
	hub.T.Helper()
	registry, acme := harness.ProtectedSource("registry", v1alpha1.AnnotationImagePullSecretFor+"=default"), inEU("acme")
	acme.Spec.Access, acme.Spec.Quota = harness.GroupAccess("view", "web"), harness.Quota("pods=10")
	rail := harness.Annotated(harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "rail"), "base"), v1alpha1.AnnotationRequired+"=true")
	hub.Create(registry, rail, acme)
	paris.AwaitCurrent(registry, "acme")
	paris.AwaitPresent(harness.ConfigMap("tenant-acme", "rail"), harness.AccessBinding("acme", "acme", "view"), harness.QuotaOf("acme"))
	paris.AwaitTrue("the pull secret", func() bool { return slices.Contains(pullSecretsOfAcme(paris), "registry") })
	return registry
}

func assertUnfurnished(paris *harness.Cluster) {
	paris.T.Helper()
	assertAbsent(paris, harness.Secret("tenant-acme", "registry"), harness.ConfigMap("tenant-acme", "rail"), harness.AccessBinding("acme", "acme", "view"), harness.QuotaOf("acme"))
	if listed := pullSecretsOfAcme(paris); slices.Contains(listed, "registry") {
		paris.T.Errorf("the ServiceAccount still lists %v", listed)
	}
	paris.AssertUnowned(harness.Namespace("tenant-acme"))
}

func TestLeaveUndoesJoinAndRefusesWhatItCannotFinish(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewQuotaCluster(t).Garden(), harness.NewQuotaCluster(t)
	hub.Start("--kinds=secrets,configmaps,roles")
	admin := withParisContext(hub.Cluster, paris)
	joinParis(admin).OK()
	registry := furnish(hub, paris)

	t.Log("The member also has a retained copy, a copy of a kind that is no longer copied, and things of its own.")
	kept := harness.Annotated(harness.Source("kept"), v1alpha1.AnnotationDeletionPolicy+"=Retain")
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "reader"}}
	hub.Create(kept, harness.WithRole(harness.In(harness.GardenNamespace, role.DeepCopy()), "base"))
	paris.AwaitCurrent(kept, "acme")
	paris.AwaitPresent(role)
	hub.Withdraw(kept)
	retained := harness.CopyOf(kept, "acme")
	paris.AwaitObject(retained, "to be retained", func() bool { return retained.Annotations[v1alpha1.AnnotationRetainedFrom] != "" })
	hub.Restart()
	own, account := harness.Secret("tenant-acme", "own"), harness.ServiceAccount("tenant-acme", "default")
	paris.Create(own, harness.ClusterRoleBinding("viewer", "view"))
	paris.Edit(account, func() {
		account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: "own"})
	})

	t.Log("Nothing is written without consent, through a wrong context, or without the rights for every step.")
	toHub, toParis := harness.NewProxy(t, hub.Config), harness.NewProxy(t, paris.Config)
	watched := withParisContext(hub.Through(toHub.Config), paris.Through(toParis.Config))
	harness.AssertSays(t, watched.Allotment("leave", "paris", "--dry-run").OK(), "Secret garden/registry 1 copy", "access 1 RoleBinding", "budgets 1 ResourceQuota",
		"ServiceAccount allotment-member/allotment-hub", "ValidatingAdmissionPolicy allotment-member-quotas", "Secret garden/paris-kubeconfig", "MemberCluster paris")
	watched.Allotment("leave", "paris").Fails("--yes")
	watched.Allotment("leave", "pariss", "--yes").Fails(`"paris"`)
	watched.Allotment("leave", "lyon", "--member-context=paris", "--yes").Fails(`has joined as "paris"`)
	watched.Allotment("leave", "paris", "--member-context=pariss", "--yes").Fails(`no context "pariss"`)
	watched.Allotment("leave", "paris", "--forget", "--keep-copies").Fails("--forget does not reach the member")
	hub.Through(toHub.Config).Allotment("leave", "paris", "--yes").Fails("no context", "--member-context", "--forget")
	withParisContext(hub.Through(toHub.Config), hub.Cluster).Allotment("leave", "paris", "--yes").Fails(`"paris" leads to another cluster`)
	withParisContext(hub.Through(toHub.Config), hub.Cluster).Allotment("leave", "paris", "--member-context=paris", "--yes").Fails("the hub itself")
	withParisContext(hub.Through(toHub.Config), paris.As("viewer")).Allotment("leave", "paris", "--yes").Fails("nothing was changed", "forbidden")
	refusal := toParis.Fail(harness.Match{Verb: "delete", Resource: "clusterroles"}, http.StatusForbidden)
	watched.Allotment("leave", "paris", "--yes").Fails("nothing was changed", "ClusterRole allotment-hub", "refused by the test")
	refusal.Lift()
	if writes := slices.Concat(toHub.Requests(harness.Match{Verb: harness.Write}), toParis.Requests(harness.Match{Verb: harness.Write})); len(writes) > 0 {
		t.Fatalf("a refused command wrote:\n%s", writes)
	}

	t.Log("A context of any name will do.")
	elsewhere := hub.AllotmentWithRaceDetector("leave", "paris", "--member-kubeconfig", paris.Kubeconfig, "--yes")
	harness.AssertContains(t, elsewhere.OK(), `"paris" has left`)
	if strings.Contains(elsewhere.Stderr, "no controller") {
		t.Errorf("the controller did not answer: %s", elsewhere.Stderr)
	}
	assertUndone(hub.Cluster, paris)
	assertUnfurnished(paris)
	assertAbsent(paris, retained, role)
	paris.AssertUnchanged(own)
	if listed := pullSecretsOfAcme(paris); !slices.Equal(listed, []string{"own"}) {
		t.Errorf("the ServiceAccount lists %v", listed)
	}
	hub.AwaitReady("acme")
	hub.Allotment("wait", "secret/registry", "--unused").OK()
	harness.AssertContains(t, admin.Allotment("leave", "paris", "--yes").OK(), "nothing more to remove")

	t.Log("The cluster can join again at once, and its namespace is taken up.")
	joinParis(admin).OK()
	paris.AwaitCurrent(registry, "acme")
	namespace := harness.Namespace("tenant-acme")
	paris.AwaitObject(namespace, "to be in use again", func() bool { return namespace.Annotations[v1alpha1.AnnotationHubLeft] == "" })

	t.Log("After the MemberCluster is deleted by hand, and with --keep-copies, the member stays a gap until its copies have gone.")
	paris.AwaitPresent(harness.AccessBinding("acme", "acme", "view"))
	paris.AwaitTrue("the pull secret", func() bool { return slices.Contains(pullSecretsOfAcme(paris), "registry") })
	hub.Delete(memberCluster("paris"))
	hub.AwaitQuiet()
	harness.AssertSays(t, admin.Allotment("release", "--all", "--dry-run").OK(), "paris has no MemberCluster, but has not left")
	admin.Allotment("leave", "paris", "--keep-copies", "--yes").OK()
	assertUndone(hub.Cluster, paris)
	assertAbsent(paris, harness.AccessBinding("acme", "acme", "view"), harness.QuotaOf("acme"))
	paris.AwaitCurrent(registry, "acme")
	if listed := pullSecretsOfAcme(paris); !slices.Contains(listed, "registry") {
		t.Errorf("the ServiceAccount lists only %v", listed)
	}
	hub.Allotment("wait", "secret/registry", "--unused").Fails("has left with its copies in place")
	admin.Allotment("leave", "paris", "--yes").OK()
	assertUnfurnished(paris)
	hub.Allotment("wait", "secret/registry", "--unused").OK()
}

// Each run here gets one write further than the last. A write that is refused leaves the same state as a kill before it.
func TestLeaveThatStopsAfterAnyWriteSaysSoAndFinishesLater(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewQuotaCluster(t).Garden(), harness.NewQuotaCluster(t)
	hub.Start()
	joinParis(withParisContext(hub.Cluster, paris), "--token-ttl=1h").OK()
	furnish(hub, paris)
	toHub, toParis := harness.NewProxy(t, hub.Config), harness.NewProxy(t, paris.Config)
	admin := withParisContext(hub.Through(toHub.Config), paris.Through(toParis.Config))

	anyWrite, runs := harness.Match{Verb: harness.Write}, 0
	for finished := false; !finished; runs++ {
		if runs > 40 {
			t.Fatal("the command makes no progress")
		}
		var once sync.Once
		faults := make(chan *harness.Fault, 4)
		for _, proxy := range []*harness.Proxy{toHub, toParis} {
			faults <- proxy.Before(anyWrite, func(harness.Request) {
				once.Do(func() {
					faults <- toHub.Fail(anyWrite, http.StatusForbidden)
					faults <- toParis.Fail(anyWrite, http.StatusForbidden)
				})
			})
		}
		result := admin.Allotment("leave", "paris", "--yes")
		for len(faults) > 0 {
			(<-faults).Lift()
		}
		if finished = result.ExitCode == 0; finished {
			break
		}
		result.Fails("refused by the test", "the same command finishes the rest")
		if hub.Exists(memberCluster("paris")) {
			harness.AssertContains(t, awaitMember(hub, "paris", v1alpha1.ReasonLeaving), "`allotment leave paris`")
		}
		hub.Allotment("wait", "secret/registry", "--unused", "--timeout=0").Fails("paris")
	}
	if runs < 18 {
		t.Errorf("the command was stopped only %d times", runs)
	}
	assertUndone(hub.Cluster, paris)
	assertUnfurnished(paris)
	hub.Allotment("wait", "secret/registry", "--unused").OK()
}

func TestLeaveTakesNothingFromAnotherHubAndWaitsForItsOwn(t *testing.T) {
	inParallel(t)
	hub, second, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t).Garden(), harness.NewCluster(t)
	hub.Start()
	second.Start()
	admin, secondAdmin := withParisContext(hub.Cluster, paris), withParisContext(second.Cluster, paris)
	joinParis(secondAdmin).OK()
	guardsOfSecond := guardsIn(paris)
	bound := joinParis(admin, "--token-ttl=1h")
	bound.OK()
	harness.AssertContains(t, bound.Stderr, "the permanent token", "another hub")
	ours, theirs := harness.Source("registry"), harness.Source("registry")
	hub.Create(ours, inEU("acme"))
	second.Create(theirs, inEU("globex"))
	paris.AwaitCurrent(ours, "acme")
	shared := append(awaitNamespaceAndCopy(paris, "globex", theirs), hubAccount(), permanentToken())
	paris.AwaitPresent(shared...)

	t.Log("The account stays, so only the controller's answer shows that it will put no copy back. Its watch lags.")
	lag := hub.Proxy.Stall(harness.Match{Verb: "watch", Resource: "memberclusters"})
	toHub := harness.NewProxy(t, hub.Config)
	var polls atomic.Int32
	toHub.Before(harness.Match{Verb: "get", Resource: "memberclusters"}, func(harness.Request) {
		if polls.Add(1) == 10 {
			if err := paris.Client.Get(paris.Context(), client.ObjectKey{Namespace: "tenant-acme", Name: "registry"}, &corev1.Secret{}); err != nil {
				t.Errorf("the copy went before the controller had let go: %v", err)
			}
			lag.Lift()
		}
	})
	out := withParisContext(hub.Through(toHub.Config), paris).Allotment("leave", "paris", "--yes").OK()
	harness.AssertContains(t, out, "another hub uses the member", "allotment-hub-anchor-")
	if polls.Load() < 10 {
		t.Error("the command did not wait for the controller")
	}
	lag.Lift()
	hub.AwaitQuiet()
	assertAbsent(paris, harness.CopyOf(ours, "acme"))
	paris.AssertUnchanged(shared...)
	if guards := guardsIn(paris); !slices.Equal(guards, guardsOfSecond) {
		t.Errorf("the guards are %v, want %v", guards, guardsOfSecond)
	}
	second.Rotate(theirs)
	paris.AwaitCurrent(theirs, "globex")

	t.Log("A hub that was added with manifests has no guard, and shows by its namespace.")
	paris.Kubectl("delete", "validatingadmissionpolicybindings,validatingadmissionpolicies", "-l", "app.kubernetes.io/part-of=allotment-member").OK()
	harness.AssertContains(t, admin.Allotment("leave", "paris", "--yes").OK(), "nothing more to remove")
	paris.AssertUnchanged(shared[2:]...)

	t.Log("The last hub takes the account along, though the first one's namespace is still there.")
	secondAdmin.Allotment("leave", "paris", "--yes").OK()
	assertUndone(second.Cluster, paris)
}

func TestLeaveUndoesAJoinThatStoppedHalfWay(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t)
	toHub := harness.NewProxy(t, hub.Config)
	admin := withParisContext(hub.Through(toHub.Config), paris)
	for _, resource := range []string{"secrets", "memberclusters", "nothing, but no controller runs"} {
		refusal := toHub.Fail(harness.Match{Verb: "create", Resource: resource}, http.StatusForbidden)
		joinParis(admin, "--timeout=1s").Fails("the same command finishes the rest")
		refusal.Lift()
		paris.AwaitPresent(hubAccount())
		admin.Allotment("leave", "paris", "--yes", "--timeout=1s").OK()
		assertUndone(hub.Cluster, paris)
		paris.AwaitGone(harness.Namespace(accountNamespace))
	}
}

func TestLeaveKeepsAKubeconfigThatJoinHasNotMade(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	registry, secret := harness.Source("registry"), kubeconfigSecret("paris", "")
	hub.Create(registry, inEU("acme"))
	paris.AwaitCurrent(registry, "acme")
	admin := withParisContext(hub.Cluster, paris.Cluster)

	hub.Label(secret, v1alpha1.LabelRole+"=oops")
	refused := admin.Allotment("leave", "paris", "--yes")
	refused.Fails("nothing was changed", "would be copied to tenants")
	hub.Shell(hub.QuotedCommand(refused.Stderr)).OK()
	hub.Get(secret)
	harness.AssertContains(t, admin.Allotment("leave", "paris", "--yes").OK(), "garden/paris-kubeconfig stays")
	hub.AssertUnchanged(secret)
	assertAbsent(paris.Cluster, hubAccount(), harness.CopyOf(registry, "acme"))
	assertAbsent(hub.Cluster, memberCluster("paris"))
}

func TestUninstallingByTheManualLeavesNoAccountGuardOrToken(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewFreshCluster(t, controlplane.Options{}).Garden(), harness.NewCluster(t)
	hub.Start()
	admin := withParisContext(hub.Cluster, paris)
	joinParis(admin).OK()
	registry, stored := harness.Source("registry"), kubeconfigSecret("paris", "")
	hub.Create(registry, harness.TenantWith("teams", v1alpha1.TenantSpec{Folder: true}), inEU("acme"))
	held := awaitNamespaceAndCopy(paris, "acme", registry)
	hub.Get(stored)
	login, err := clientcmd.RESTConfigFromKubeConfig(stored.Data["kubeconfig"])
	hub.Must(err)
	hub.Stop()

	admin.Allotment("release", "teams", "--yes").Fails("is a folder")
	harness.AssertSays(t, admin.Allotment("release", "--all", "--yes").OK(), "Released 1 Tenant.", "paris is still joined run `allotment leave paris --keep-copies`")

	manual, err := os.ReadFile("../../docs/guides/uninstall.md")
	hub.Must(err)
	_, section, _ := strings.Cut(string(manual), "## Remove all of Allotment")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1)
	if len(blocks) != 2 {
		t.Fatalf("want the steps for the members and those for the hub, got %q", blocks)
	}
	admin.Shell(blocks[0][1]).OK()
	if out := admin.Allotment("release", "--all", "--yes").OK(); strings.Contains(out, "paris") {
		t.Errorf("release still names the member:\n%s", out)
	}
	assertUndone(hub.Cluster, paris)
	admin.Shell(blocks[1][1]).OK()

	paris.AssertUnchanged(held[1])
	paris.AssertUnowned(held[0])
	asHub := paris.Through(login)
	paris.AwaitTrue("the hub's token to be refused", func() bool {
		return strings.Contains(asHub.Kubectl("get", "--raw=/api").Stderr, "logged in")
	})
}
