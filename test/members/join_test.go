package members

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// withParisContext returns a user of the hub whose kubeconfig also has the context "paris", which leads to the other cluster.
func withParisContext(hub, other *harness.Cluster) *harness.Cluster {
	hub.T.Helper()
	const name = "paris"
	config, err := clientcmd.LoadFromFile(hub.Kubeconfig)
	hub.Must(err)
	second, err := clientcmd.LoadFromFile(other.Kubeconfig)
	hub.Must(err)
	chosen := second.Contexts[second.CurrentContext]
	config.Clusters[name], config.AuthInfos[name], config.Contexts[name] = second.Clusters[chosen.Cluster], second.AuthInfos[chosen.AuthInfo], chosen
	chosen.Cluster, chosen.AuthInfo = name, name
	user := *hub
	user.Kubeconfig = filepath.Join(hub.T.TempDir(), "config")
	hub.Must(clientcmd.WriteToFile(*config, user.Kubeconfig))
	return &user
}

func TestJoinGivesTheHubItsRightsAndGuardsAndKeepsThemUpToDate(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t)
	hub.Start()
	admin := withParisContext(hub.Cluster, paris)
	joinAs := func(name string, flags ...string) harness.Result {
		return admin.Allotment(append([]string{"join", name, "--member-context=paris"}, flags...)...)
	}

	t.Log("What cannot be right is refused before anything is written.")
	hub.Create(kubeconfigSecret("taken", "somebody else's"))
	joinAs("Paris").Fails("lower-case")
	joinAs("paris", "--labels=region").Fails("key=value")
	joinAs("paris", "--member-server=paris:6443").Fails("https")
	joinAs("taken").Fails("garden/taken-kubeconfig", "choose another NAME")
	admin.Allotment("join", "paris").Fails("member-context")
	admin.Allotment("join", "paris", "--member-context=pariss").Fails(`no context "pariss"`, "paris")
	admin.Allotment("join", "paris", "--member-kubeconfig", hub.Kubeconfig).Fails("the hub itself")
	if paris.Exists(harness.Namespace("allotment-member")) {
		t.Fatal("a refused join has written to the member")
	}

	harness.AssertContains(t, joinAs("paris", "--labels", " region = eu, tier=gold,").OK(), "allotment-member/allotment-hub", "created", "paris is Ready")
	joinAs("lutetia").Fails(`has joined as "paris"`)
	registry, acme := harness.Source("registry"), harness.Protected(inEU("acme"))
	acme.Spec.Access = []v1alpha1.Access{{ClusterRole: "admin", Subjects: []v1alpha1.Subject{{Kind: "User", Name: "lead"}}}}
	hub.Create(registry, acme)
	hub.AwaitReady("acme")
	paris.AwaitCurrent(registry, "acme")

	t.Log("The guards refuse the team, and let the hub through.")
	awaitRefusal := func(user *harness.Cluster, text string, args ...string) {
		t.Helper()
		user.AwaitTrue("a refusal with "+text, func() bool {
			return strings.Contains(user.Kubectl(append(args, "--dry-run=server")...).Stderr, text)
		})
	}
	lead := paris.As("lead")
	awaitRefusal(lead, "Allotment manages this object", "delete", "secret", "registry", "-n", "tenant-acme")
	awaitRefusal(paris, "is protected", "delete", "namespace", "tenant-acme")
	hub.Rotate(registry)
	paris.AwaitCurrent(registry, "acme")

	t.Log("The hub gets a kind that it has no right to in the member. Only that kind waits, and joining again mends it.")
	hub.Restart("--kinds=secrets,configmaps,networkpolicies")
	policy := &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: "closed"}}
	hub.Create(harness.WithRole(policy, "base"))
	harness.AssertContains(t, awaitMember(hub, "paris", v1alpha1.ReasonUnobserved), "networkpolicies")
	hub.Rotate(registry)
	paris.AwaitCurrent(registry, "acme")
	if out := joinAs("paris", "--timeout=0").OK(); strings.Count(out, "updated") != 2 || strings.Contains(out, "created") {
		t.Errorf("want the ClusterRole and the guard on copies updated, got:\n%s", out)
	}
	paris.Allowing(harness.LongestTimer).AwaitPresent(&networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "closed"}})
	awaitRefusal(lead, "Allotment manages this object", "delete", "networkpolicy", "closed", "-n", "tenant-acme")
	hub.AwaitReady("acme")

	t.Log("A mark of protection that is out of date does not keep the namespace of a deleted Tenant.")
	hub.Edit(acme, func() { harness.Unsetting(acme, "memberSelector").Spec.MemberSelector = nil })
	paris.AwaitCopies("acme")
	hub.Edit(acme, func() { acme.Spec.Protected = new(false) })
	hub.AwaitProtection(false, "acme")
	hub.Delete(acme)
	hub.AwaitGone(acme)
	paris.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-acme"))
}

// A refused write leaves the same state as a kill after the write before it, so this story covers kills too.
func TestJoinThatFailsAtAnyWriteSaysWhatItDidAndFinishesLater(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t)
	hub.Start()
	toHub, toParis := harness.NewProxy(t, hub.Config), harness.NewProxy(t, paris.Config)
	admin := withParisContext(hub.Through(toHub.Config), paris.Through(toParis.Config))
	command := []string{"join", "paris", "--member-context=paris", "--labels=region=eu"}
	run := func(flags ...string) harness.Result { return admin.Allotment(slices.Concat(command, flags)...) }
	writes := func() harness.Requests {
		return slices.Concat(toParis.Requests(harness.Match{Verb: harness.Write}), toHub.Requests(harness.Match{Verb: harness.Write}))
	}

	run("--dry-run").OK()
	if len(writes()) > 0 {
		t.Fatalf("the dry run wrote:\n%s", writes())
	}
	done := 0
	for _, proxy := range []*harness.Proxy{toParis, toHub} {
		for _, judged := range proxy.Requests(harness.Match{Verb: "create"}) {
			refusal := proxy.Fail(harness.Match{Verb: "create", Resource: judged.Resource, Name: judged.Name}, http.StatusForbidden)
			run("--dry-run").Fails("refused by the test")
			failed := run()
			failed.Fails("refused by the test")
			if got := strings.Count(failed.Stdout, "\n"); got != done || strings.Count(failed.Stdout, "created") != min(done, 1) {
				t.Fatalf("refused %s after %d steps, and the command lists:\n%s", judged, done, failed.Stdout)
			}
			done++
			if done > 1 {
				failed.Fails("the same command finishes the rest")
			}
			refusal.Lift()
		}
	}
	run().OK()

	t.Log("The hub is given a wrong address, while the member is still Ready, and then the right one.")
	admin = withParisContext(hub.Through(toHub.Config), paris)
	run("--member-server="+paris.Config.Host+"/nowhere", "--timeout=1s").Fails()
	awaitMember(hub, "paris", v1alpha1.ReasonUnauthorized)
	run("--timeout=1s").Fails("--member-server")
	run("--member-server=" + paris.Config.Host).OK()

	t.Log("One more run, with other words for the same, writes nothing.")
	admin = withParisContext(hub.Through(toHub.Config), paris.Through(toParis.Config))
	before := len(writes())
	var report struct {
		Ready bool
		Steps []struct{ Result string }
	}
	hub.Must(json.Unmarshal([]byte(admin.Allotment("join", "membercluster/paris", "--member-context=paris", "-o=json").OK()), &report))
	if !report.Ready || len(report.Steps) != done || len(writes()) != before {
		t.Errorf("want %d steps, Ready and no write; got %+v and:\n%s", done, report, writes()[before:])
	}
	registry := harness.Source("registry")
	hub.Create(registry, inEU("acme"))
	paris.AwaitCurrent(registry, "acme")
}

func TestPrintedRemedyAddsTheMissingRightAndDropsNone(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start("--kinds=secrets,configmaps,networkpolicies")
	hub.Create(kubeconfigSecret("paris", paris.KubeconfigFor(paris.proxy.Config)), memberCluster("paris", "region=eu"))
	paris.Shell(paris.QuotedCommand(awaitMember(hub, "paris", v1alpha1.ReasonUnobserved))).OK()

	acme := inEU("acme")
	acme.Spec.Access = harness.GroupAccess("view", "web")
	hub.Create(acme)
	hub.Allow(harness.LongestTimer)
	awaitMember(hub, "paris", v1alpha1.ReasonConnected)
	hub.AwaitReady("acme")
	paris.AwaitPresent(harness.AccessBinding("acme", "acme", "view"))
}
