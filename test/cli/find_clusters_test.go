package cli_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// kubeconfigWith writes a kubeconfig with a context for each login, all in the namespace shop, and returns the flag that names it.
func kubeconfigWith(c *harness.Cluster, current string, logins map[string]*rest.Config) string {
	c.T.Helper()
	all := clientcmdapi.NewConfig()
	all.CurrentContext = current
	for name, login := range logins {
		one, err := clientcmd.Load([]byte(c.KubeconfigFor(login)))
		c.Must(err)
		all.Clusters[name], all.AuthInfos[name] = one.Clusters[one.CurrentContext], one.AuthInfos[one.CurrentContext]
		all.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: name, Namespace: "shop"}
	}
	path := filepath.Join(c.T.TempDir(), "kubeconfig")
	c.Must(clientcmd.WriteToFile(*all, path))
	return "--kubeconfig=" + path
}

func TestFindSearchesMembersAndEachClusterOnce(t *testing.T) {
	t.Parallel()
	eu := harness.NewCluster(t)
	g := newGarden(t)
	proxy := harness.NewProxy(t, eu.AdmitHub(g.Allotment("member-rbac").OK()))
	member := g.AddMember("eu", proxy.Config)
	g.AwaitObject(member, "to be reached", func() bool { return member.Annotations[v1alpha1.AnnotationClusterUID] != "" })
	for _, c := range []*harness.Cluster{g.Cluster, eu} {
		c.Create(harness.Namespace("shop"), harness.Secret("shop", "db", "key="+leaked))
	}
	harness.AssertSays(t, assertExit(t, 2, find(g.Cluster, leaked)), "allotment shop Secret db", "allotment/eu shop Secret db",
		"allotment/eu * CronJobs, DaemonSets,", "the hub's login may not list these")

	// The current context may read least, and the hub's login to the member still lacks rights.
	logins := map[string]*rest.Config{"dev": editorOf(g.Cluster, "shop").Config, "hub": g.Config, "hub-again": g.Config, "paris": eu.Config}
	contexts := kubeconfigWith(g.Cluster, "dev", logins)
	file := "--value-file=" + writeFile(t, filepath.Join(t.TempDir(), "old.txt"), leaked)
	answer := decode[findAnswer](t, assertExit(t, 1, g.AllotmentWithRaceDetector("find", file, "--all-contexts", contexts, "-o", "json")))
	assertEntries(t, answer.Found, "dev shop Secret db data key as it is", "paris shop Secret db data key as it is")
	if got, want := fmt.Sprint(answer.Searched), "[{dev [hub hub-again]} {paris [dev/eu]}]"; got != want {
		t.Errorf("it has searched %s, want %s", got, want)
	}

	eu.Apply(g.Allotment("member-rbac", "--restart-workloads").OK()).OK()
	g.AwaitTrue("the hub's login to read the whole member", func() bool { return find(g.Cluster, leaked).ExitCode == 1 })

	outage := proxy.Fail(harness.Match{}, http.StatusBadGateway)
	harness.AssertSays(t, assertExit(t, 2, find(g.Cluster, leaked)), "allotment shop Secret db", "allotment/eu * everything: From here")
	assertExit(t, 1, find(g.Cluster, leaked, "--all-contexts", contexts))
	outage.Lift()
}

func TestFindDoesNotWaitForAContextThatHangs(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Namespace("shop"), harness.Secret("shop", "db", "key="+leaked))
	hanging, expired := harness.NewProxy(t, c.Config), harness.NewProxy(t, c.Config)
	defer hanging.Stall(harness.Match{}).Lift()
	expired.Fail(harness.Match{}, http.StatusUnauthorized)
	contexts := kubeconfigWith(c, "hanging", map[string]*rest.Config{"hanging": hanging.Config, "expired": expired.Config, "well": c.Config, "no-server": {}})
	harness.CommandBinary(t) // The first call may build the program.
	began := time.Now()
	harness.AssertSays(t, assertExit(t, 2, find(c, leaked, "--all-contexts", contexts)), "well shop Secret db",
		"hanging * everything: it did not answer in time", "expired * everything: it refuses the login", "no-server * everything: no usable kubeconfig")
	if took := time.Since(began); took >= 30*time.Second {
		t.Errorf("it took %s, so it has sat out the time-out of a request", took)
	}
}
