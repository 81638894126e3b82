package teams_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

var quotaWrites = harness.Match{Verb: harness.Write, Resource: "resourcequotas"}

func TestTeamStaysWithinItsBudget(t *testing.T) {
	g := newBudgetGarden(t)
	g.Create(harness.Tenant("plain"))
	g.AwaitReady("plain")
	g.AssertNoRequests(harness.Match{Resource: "resourcequotas"})
	g.Create(teamWithBudget("shop", "120"))
	g.AwaitReady("shop")
	g.AwaitQuota("shop", cpus("120"))

	t.Log("The team asks for 200 CPUs in previews.")
	var previews []*v1alpha1.Subtenant
	for i, reason := range []string{v1alpha1.ReasonSynced, v1alpha1.ReasonSynced, v1alpha1.ReasonQuotaShort, v1alpha1.ReasonQuotaShort} {
		previews = append(previews, harness.SubtenantWith("shop", fmt.Sprint("pr-", i), v1alpha1.SubtenantSpec{Quota: harness.Quota(cpus("50"))}))
		g.Create(previews[i])
		if message := g.AwaitSubtenant(previews[i], reason); reason == v1alpha1.ReasonQuotaShort {
			harness.AssertSays(t, message, "requests.cpu", `"shop" has 20 free`, "30 short")
		}
	}
	g.AwaitQuota("shop", cpus("20"))
	g.AwaitQuota("shop--pr-3", cpus("0"))

	t.Log("All namespaces scale up at once, and each stops at its share.")
	var admitted atomic.Int32
	var scaling sync.WaitGroup
	writes := g.RequestsDuring(func() {
		for _, tenant := range []string{"shop", "shop--pr-0", "shop--pr-1", "shop--pr-2", "shop--pr-3"} {
			scaling.Go(func() {
				for i := range 7 {
					if g.Client.Create(t.Context(), harness.PodRequesting(tenant, fmt.Sprint("pod-", i), "10")) == nil {
						admitted.Add(10)
					}
				}
			})
		}
		scaling.Wait()
	}).Matching(quotaWrites)
	if admitted.Load() != 120 || len(writes) > 0 {
		t.Errorf("the team runs %d CPUs, and that caused the writes:\n%s", admitted.Load(), writes)
	}
	shop := harness.Tenant("shop")
	g.AwaitObject(shop, "to show its usage", func() bool { return shop.Status.Quota.Used.Name("requests.cpu", "").Value() == 120 })
	harness.AssertSays(t, g.Allotment("tree").OK(), "QUOTA", "shop tenant-shop 0 True cpu 120/120", "/50")
	harness.AssertSays(t, g.Allotment("tree", "shop", "--quota").OK(), "shop requests.cpu 120 120 120 0", "shop--pr-2 requests.cpu 50 0 0 0 QuotaShort")
	harness.AssertSays(t, g.Allotment("explain", "quota/allotment", "shop--pr-2").OK(), "does not get the quota", "has 0 free, which is 50 short")
	harness.AssertSays(t, g.Allotment("explain", "quota/allotment", "plain").OK(), "no budget limits it")
	for metric, want := range map[string]float64{"allotment_budget_limit": 120, "allotment_budget_granted": 120, "allotment_budget_used": 120} {
		if got := g.Controller.Metrics().Sum(metric, "budget=shop", "resource=requests.cpu"); got != want {
			t.Errorf("%s is %g", metric, got)
		}
	}
	if waited := g.Controller.Metrics().Sum("allotment_budget_wait_seconds", "budget=shop"); waited <= 0 {
		t.Errorf("the longest wait is %g s", waited)
	}

	t.Log("A share that is given up is not free while it is used, and then goes to the oldest request.")
	g.Edit(previews[0], func() { previews[0].Spec.Quota = harness.Quota(cpus("0")) })
	g.AwaitQuota("shop--pr-0", cpus("0"))
	harness.AssertSays(t, g.AwaitSubtenant(previews[0], v1alpha1.ReasonOverBudget), "50 is granted or in use")
	g.AwaitQuiet()
	g.AwaitQuota("shop--pr-2", cpus("0"))
	g.Kubectl("delete", "pods", "--all", "--namespace=tenant-shop--pr-0").OK()
	g.AwaitSubtenant(previews[2], v1alpha1.ReasonSynced)
	g.AwaitQuota("shop--pr-2", cpus("50"))
	g.AwaitSubtenant(previews[3], v1alpha1.ReasonQuotaShort)

	t.Log("A raise past the budget keeps the old grant, and a cut evicts nothing.")
	g.Edit(previews[1], func() { previews[1].Spec.Quota = harness.Quota(cpus("60")) })
	harness.AssertSays(t, g.AwaitSubtenant(previews[1], v1alpha1.ReasonQuotaShort), "asks for 60 and has 50")
	g.Edit(shop, func() { withShare(shop, "80") })
	harness.AssertSays(t, g.AwaitReason("shop", v1alpha1.ReasonOverBudget), "the budget is 80, but 120 is granted or in use", "by 40")
	g.AwaitQuota("shop", cpus("0"))
	g.AwaitQuota("shop--pr-1", cpus("50"))
	g.Get(harness.PodRequesting("shop", "pod-0", "10"))

	t.Log("The budget is removed while the controller is away.")
	g.Stop()
	g.Edit(shop, func() { harness.Unsetting(shop, "quota").Spec.Quota = nil })
	g.Start()
	g.AwaitGone(harness.QuotaOf("shop"), harness.QuotaOf("shop--pr-0"), harness.QuotaOf("shop--pr-3"))
	g.AwaitObject(shop, "to have no quota", func() bool { return shop.Status.Quota == nil })
	// The reason is the same as before, so only the message shows that the status is new.
	g.AwaitTrue("the preview to say that there is no budget", func() bool {
		return strings.Contains(g.AwaitSubtenant(previews[1], v1alpha1.ReasonQuotaShort), `"shop" has no spec.quota for requests.cpu`)
	})
}

func TestShareReturnsOnceTheNamespaceIsGone(t *testing.T) {
	g := newBudgetGarden(t)
	kept, leaving, mover := withShare(harness.Child("kept", "org"), "10"), withShare(harness.Child("leaving", "org"), "30"), harness.Child("mover", "org")
	kept.Spec.DeletionPolicy = v1alpha1.DeletionPolicyRetain
	g.Create(teamWithBudget("org", "50"), teamWithBudget("other", "5"), kept, leaving, mover)
	g.AwaitReady("org", "other", "kept", "leaving", "mover")
	g.AwaitQuota("org", cpus("8"))

	t.Log("plan shows what a move and a share would do.")
	plan := g.AllotmentWithInput(`{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: mover}, spec: {parent: other}}
---
{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: big}, spec: {parent: org, quota: {requests.cpu: 11}}}`, "plan", "-f", "-")
	harness.AssertSays(t, plan.Stdout+plan.Stderr, "tenant-org spec.hard[requests.cpu]: 8 -> 10", "tenant-other spec.hard[requests.cpu]: 5 -> 3",
		"has 10 free, which is 1 short", "other requests.cpu budget 5, granted 5, used 0, free 3")
	g.Edit(mover, func() { mover.Spec.Parent = "other" })
	g.AwaitQuota("org", cpus("10"))
	g.AwaitQuota("other", cpus("3"))

	t.Log("A retained namespace and a terminating one keep their shares, also across a kill.")
	stuck := harness.ConfigMap("tenant-leaving", "stuck")
	stuck.Finalizers = []string{"example.com/slow"}
	g.Create(stuck)
	g.Delete(kept, leaving)
	g.Allowing(harness.GarbageCollection).AwaitGone(harness.QuotaOf("leaving"))
	next := withShare(harness.Child("next", "org"), "40")
	g.Create(next)
	harness.AssertSays(t, g.AwaitReason("next", v1alpha1.ReasonQuotaShort), "has 10 free", "retained and terminating namespaces have 40")
	harness.AssertSays(t, g.Allotment("tree", "--quota").OK(), "Namespace tenant-kept requests.cpu=10")
	g.Kill()
	g.Edit(next, func() { withShare(next, "39") })
	g.Start()
	harness.AssertSays(t, g.AwaitReason("next", v1alpha1.ReasonQuotaShort), "asks for 39", "has 10 free")
	g.Edit(stuck, func() { stuck.Finalizers = nil })
	g.AwaitGone(harness.Namespace("tenant-leaving"))
	g.AwaitReady("next")
	g.AwaitQuota("org", cpus("1"))
	g.Delete(harness.Namespace("tenant-kept"))
	g.Allowing(harness.GarbageCollection).AwaitQuota("org", cpus("11"))
}

func TestTerminatingNamespacesStayChargedWhateverTheControllerHasMissed(t *testing.T) {
	g := newBudgetGarden(t)
	org := teamWithBudget("org", "40")
	g.Create(org)
	names, stuck := []string{"a", "b", "c", "d"}, map[string]*corev1.ConfigMap{}
	for _, name := range names {
		g.Create(withShare(harness.Child(name, "org"), "10"))
		g.AwaitReady(name)
		stuck[name] = harness.ConfigMap(harness.NamespaceOf(name), "stuck")
		stuck[name].Finalizers = []string{"example.com/slow"}
		g.Create(stuck[name])
	}
	g.AwaitQuota("org", cpus("0"))
	// When this Tenant's status answers a new request, the controller has also seen all earlier changes.
	next := withShare(harness.Child("next", "org"), "100")
	g.Create(next)
	assertFree := func(asked, free string) {
		t.Helper()
		g.Edit(next, func() { withShare(next, asked) })
		if message := g.AwaitReason("next", v1alpha1.ReasonQuotaShort); !strings.Contains(message, "has "+free+" free") {
			t.Errorf("want %s free, got: %s", free, message)
		}
	}

	t.Log("The quotas are seen to go before the namespaces are seen to be terminating.")
	lag := g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "namespaces"})
	for _, name := range names {
		g.Delete(harness.Tenant(name))
	}
	for _, name := range names {
		g.Allowing(harness.GarbageCollection).AwaitGone(harness.QuotaOf(name))
	}
	g.AwaitQuiet()
	assertFree("101", "0")
	lag.Lift()

	t.Log("A new leader cannot know who had what, so the room returns with the last of them.")
	g.Restart()
	assertFree("102", "0")
	finish := func(names ...string) {
		for _, name := range names {
			g.Edit(stuck[name], func() { stuck[name].Finalizers = nil })
		}
		for _, name := range names {
			g.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace(harness.NamespaceOf(name)))
		}
	}
	finish("a", "b", "c")
	g.AwaitQuiet()
	assertFree("103", "0")
	finish("d")
	g.AwaitQuota("org", cpus("40"))
}

func TestNothingCountsUntilKubernetesEnforcesIt(t *testing.T) {
	g := newBudgetGarden(t)
	old := withShare(harness.Child("old", "org"), "8")
	g.Create(teamWithBudget("org", "10"), old)
	g.AwaitReady("org", "old")

	g.Plane.KillManager()
	g.Edit(old, func() { withShare(old, "1") })
	g.Create(withShare(harness.Child("new", "org"), "9"))
	harness.AssertSays(t, g.AwaitReason("new", v1alpha1.ReasonProvisioning), "not in force", "kube-controller-manager")
	access, quota := harness.AccessBinding("new", "org", "admin"), harness.QuotaOf("new")
	g.Get(quota)
	if g.Exists(access) || len(quota.Spec.Hard) > 0 {
		t.Errorf("the new tenant has the limits %v, and access: %t", quota.Spec.Hard, g.Exists(access))
	}
	g.Must(g.Plane.RestartManager(t.Context()))
	g.AwaitReady("new", "old")
	g.Get(access)
	g.AwaitQuota("new", cpus("9"))

	t.Log("A budget that was cut is not spent, however far the watch lags.")
	org := harness.Tenant("org")
	g.Edit(org, func() { withShare(org, "20") })
	g.AwaitQuota("org", cpus("10"))
	g.Plane.KillManager()
	g.Edit(old, func() { withShare(old, "11") })
	g.AwaitReason("old", v1alpha1.ReasonProvisioning)
	lag := g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "tenants"})
	g.Edit(org, func() { withShare(org, "10") })
	g.Must(g.Plane.RestartManager(t.Context()))
	g.AwaitQuota("org", cpus("0"))
	g.AwaitQuiet()
	g.AwaitQuota("old", cpus("1"))
	lag.Lift()
	g.AwaitReason("old", v1alpha1.ReasonQuotaShort)

	t.Log("A write that is refused, an edit and somebody else's quota all show.")
	refusal := g.Proxy.Fail(quotaWrites, http.StatusForbidden)
	g.Edit(old, func() { withShare(old, "0") })
	harness.AssertSays(t, g.AwaitReason("old", v1alpha1.ReasonCopyFailed), `ResourceQuota "allotment"`, "refused by the test")
	refusal.Lift()
	g.AwaitReady("old")
	g.Edit(quota, func() { quota.Spec.Hard = corev1.ResourceList(harness.Quota(cpus("900"), "pods=1")) })
	g.AwaitQuota("new", cpus("9"))
	foreign := harness.QuotaOf("adopted")
	g.Create(harness.Labelled(harness.Namespace("tenant-adopted"), v1alpha1.LabelTenant+"=adopted"), foreign, harness.Child("adopted", "org"))
	harness.AssertSays(t, g.AwaitReason("adopted", v1alpha1.ReasonCopyConflict), "is not managed by Allotment")
	g.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "resourcequotas", Namespace: "tenant-adopted"})
}

func TestQuotaOfAnEarlierNamespaceCountsForNothing(t *testing.T) {
	g := newBudgetGarden(t)
	// The team "jobs" has no spec.access, so none of its writes has to wait for the quota.
	jobs := teamWithBudget("jobs", "10")
	jobs.Spec.Access = nil
	g.Create(teamWithBudget("org", "10"), jobs, harness.Child("preview", "org"), harness.Child("batch", "jobs"))
	g.AwaitReady("org", "jobs", "preview", "batch")
	hasQuota := func(tenant string) bool {
		return g.Exists(&corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: harness.NamespaceOf(tenant), Name: v1alpha1.QuotaName}})
	}

	lag := g.Proxy.Stall(harness.Match{Verb: "watch", Resource: "resourcequotas"})
	g.Delete(harness.Tenant("preview"), harness.Tenant("batch"))
	g.AwaitGone(harness.Namespace("tenant-preview"), harness.Namespace("tenant-batch"))
	g.Create(harness.Child("preview", "org"), harness.Child("batch", "jobs"))
	for _, name := range []string{"batch", "preview"} {
		tenant := harness.Tenant(name)
		g.AwaitObject(tenant, "to have a status", func() bool { return len(tenant.Status.Conditions) > 0 })
		// On a busy machine the controller may have noticed the lag by now. It has then listed the quotas, or reports them as
		// unobserved.
		ready := tenant.Status.Conditions[0]
		waits := ready.Reason == v1alpha1.ReasonProvisioning || ready.Reason == v1alpha1.ReasonUnobserved
		rightlyReady := ready.Reason == v1alpha1.ReasonSynced && hasQuota(name)
		if !waits && !rightlyReady {
			t.Errorf("without a quota, Tenant %s says %s: %s", name, ready.Reason, ready.Message)
		}
	}
	access := harness.AccessBinding("preview", "org", "admin")
	if g.Exists(access) && !hasQuota("preview") {
		t.Error("the team has access to a namespace without a quota")
	}
	lag.Lift()
	for _, name := range []string{"batch", "preview"} {
		g.AwaitReady(name)
		g.AwaitQuota(name, cpus("2"))
	}
	g.Get(access)
}

func TestBudgetAppliesSeparatelyInEachCluster(t *testing.T) {
	t.Parallel()
	member, g := harness.NewQuotaCluster(t), harness.NewQuotaCluster(t).Garden()
	login := member.AdmitHub(g.Allotment("member-rbac").OK())
	g.Start()
	eu := g.AddMember("eu", login)
	org, home := teamWithBudget("org", "10"), withShare(harness.Child("home", "org"), "7")
	org.Spec.MemberSelector, home.Spec.MemberSelector = &metav1.LabelSelector{}, &metav1.LabelSelector{MatchLabels: map[string]string{"no": "where"}}
	g.Create(org, home, harness.Child("abroad", "org"))
	harness.AssertSays(t, g.AwaitReason("abroad", v1alpha1.ReasonUnobserved), `member "eu"`, `cannot list resource "resourcequotas"`)
	g.AwaitReady("home")
	g.AwaitObject(eu, "to be unobserved", func() bool { return meta.IsStatusConditionFalse(eu.Status.Conditions, v1alpha1.ConditionReady) })
	g.Edit(org, func() { harness.Unsetting(org, "memberSelector").Spec.MemberSelector = nil })
	g.AwaitObject(eu, "to need no right any more", func() bool { return meta.IsStatusConditionTrue(eu.Status.Conditions, v1alpha1.ConditionReady) })
	g.Edit(org, func() { harness.Unsetting(org).Spec.MemberSelector = &metav1.LabelSelector{} })
	g.AwaitObject(eu, "to name the remedy", func() bool { return strings.Contains(eu.Status.Conditions[0].Message, "member-rbac") })
	member.Shell(g.QuotedCommand(eu.Status.Conditions[0].Message)).OK()
	g.Allowing(harness.LongestTimer).AwaitReady("org", "abroad")
	g.AwaitQuota("org", cpus("1"))
	member.AwaitQuota("org", cpus("8"))
	member.AwaitQuota("abroad", cpus("2"))
	harness.AssertSays(t, g.Allotment("tree", "--quota").OK(), "org requests.cpu 10 10 0 1", "eu requests.cpu 10 10 0 8")

	g.Edit(org, func() { harness.Unsetting(org, "quota").Spec.Quota = nil })
	member.AwaitGone(harness.QuotaOf("org"), harness.QuotaOf("abroad"))
}

func TestRaiseThatArrivesAfterItsLeadersTimeSpendsNothing(t *testing.T) {
	g := newBudgetGarden(t)
	first, second := harness.Child("first", "org"), harness.Child("second", "org")
	g.Create(teamWithBudget("org", "10"), first, second)
	g.AwaitReady("org", "first", "second")

	var held atomic.Bool
	release := make(chan struct{})
	// If the story fails early, the request must still end, or the proxy could never close.
	letGo := sync.OnceFunc(func() { close(release) })
	defer letGo()
	delay := g.Proxy.Before(harness.Match{Verb: "patch", Resource: "resourcequotas", Namespace: "tenant-first"}, func(r harness.Request) {
		if strings.Contains(string(r.Body), `"hard"`) {
			held.Store(true)
			<-release
		}
	})
	defer delay.Lift()
	g.Edit(first, func() { withShare(first, "8") })
	g.AwaitTrue("the raise to be under way", held.Load)

	next := g.As(harness.ControllerUser).Launch()
	g.Edit(first, func() { harness.Unsetting(first, "quota").Spec.Quota = nil })
	g.Edit(second, func() { withShare(second, "8") })
	g.AwaitQuota("second", cpus("8"))
	next.Stop()
	letGo()
	g.AwaitTrue("the late raise to be refused", func() bool {
		patches := g.Proxy.Requests(harness.Match{Verb: "patch", Resource: "resourcequotas", Namespace: "tenant-first"})
		return patches[len(patches)-1].Status == http.StatusConflict
	})
	g.AwaitQuota("first", cpus("2"))
}
