package cli_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// editorOf returns the cluster as a user sees it who has the role edit in one namespace.
func editorOf(c *harness.Cluster, namespace string) *harness.Cluster {
	c.T.Helper()
	c.Create(&rbacv1.RoleBinding{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "dev"},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "edit"}, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: "dev"}},
	})
	dev := c.As("dev")
	c.AwaitTrue("the rights of dev", func() bool { return dev.May("list", "", "secrets", namespace) })
	return dev
}

func TestFindGivesAUserWhatTheyMayReadAndNamesTheRest(t *testing.T) {
	t.Parallel()
	c := harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true})
	c.Create(harness.Namespace("shop"), harness.Namespace("bank"), harness.Secret("shop", "db", "key="+leaked), harness.Secret("bank", "db", "key="+leaked))
	dev := editorOf(c, "shop")

	// The server refuses this user a list of Rollouts or MemberClusters, although it has neither kind.
	harness.AssertSays(t, assertExit(t, 1, find(dev, leaked, "-n", "shop")), "shop Secret db")
	blind := assertExit(t, 2, find(dev, leaked))
	harness.AssertSays(t, blind, "The value may be in what could not be read", "allotment * ConfigMaps, CronJobs,", "Secrets, StatefulSets: you may not list these")
	assertOmits(t, blind, "nowhere", "Rollout", "Member")

	dev.Kubectl("config", "set-context", "--current", "--namespace=shop").OK()
	harness.AssertSays(t, assertExit(t, 2, find(dev, leaked)), "is in 1 place, and may be in", "shop Secret db", "only your context's namespace was searched")

	dev = grant(&harness.Garden{Cluster: c}, "dev", "list", "namespaces")
	answer := decode[findAnswer](t, assertExit(t, 2, find(dev, leaked, "-o", "json")))
	assertEntries(t, answer.Found, "allotment shop Secret db data key as it is")
	unread := fmt.Sprint(answer.Unread)
	harness.AssertSays(t, unread, "allotment bank Secret", "allotment kube-system Pod")
	assertOmits(t, unread, "shop")
}

func TestFindNeverSaysNowhereAboutWhatItCouldNotRead(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	proxy := harness.NewProxy(t, c.Config)
	user := c.Through(proxy.Config)
	for resource, want := range map[string]string{"cronjobs": "CronJobs: refused by the test", "memberclusters": "any members were not searched"} {
		fault := proxy.Fail(harness.Match{Resource: resource}, http.StatusInternalServerError)
		output := assertExit(t, 2, find(user, leaked))
		harness.AssertSays(t, output, want)
		assertOmits(t, output, "nowhere")
		fault.Lift()
	}
	find(user, leaked).OK()

	c.Create(
		harness.Namespace("shop"), harness.Secret("shop", "db", "key="+leaked),
		harness.Secret("shop", "damaged", "release="+helmRecord("")[:40]), harness.Secret("shop", "huge", "release="+helmRecord(strings.Repeat("~", 32<<20))),
	)
	harness.AssertSays(t, assertExit(t, 2, find(user, leaked)), "shop Secret db data[key]",
		"Secret damaged data[release]: it has compressed data that is damaged", "Secret huge data[release]: it has compressed data of more than 32 MiB")
}

func TestFindGoesOnAfterItsListHasExpired(t *testing.T) {
	t.Parallel()
	// The watch cache would go on serving the old snapshot.
	c := harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true, APIServerFlags: []string{"--watch-cache=false", "--etcd-compaction-interval=1s"}})
	var want []string
	for i := range 20 {
		c.Create(harness.Secret("default", fmt.Sprint("s", i), "key="+leaked))
		want = append(want, fmt.Sprintf("allotment default Secret s%d data key as it is", i))
	}
	proxy, secrets := harness.NewProxy(t, c.Config), harness.Match{Verb: "list", Resource: "secrets"}
	tokens, expired := make(chan string), make(chan struct{})
	var once sync.Once
	proxy.Before(secrets, func(r harness.Request) {
		if token := r.Query.Get("continue"); token != "" {
			once.Do(func() { tokens <- token; <-expired })
		}
	})
	user, results := c.Through(proxy.Config), make(chan harness.Result, 1)
	go func() { results <- find(user, leaked, "-o", "json") }()
	select {
	case early := <-results:
		t.Fatalf("find has asked for no second page:\n%s%s", early.Stdout, early.Stderr)
	case token := <-tokens:
		release := sync.OnceFunc(func() { close(expired) })
		defer release()
		c.AwaitTrue("the list to expire", func() bool {
			c.Annotate(harness.Namespace("default"), "tick="+harness.Value())
			return strings.Contains(c.Kubectl("get", "--raw", "/api/v1/secrets?limit=1&continue="+token).Stderr, "Expired")
		})
		release()
	}
	assertEntries(t, decode[findAnswer](t, assertExit(t, 1, <-results)).Found, want...)
	if status := proxy.Requests(secrets)[1].Status; status != http.StatusGone {
		t.Errorf("the second page was answered with %d, so the list has not expired", status)
	}
}
