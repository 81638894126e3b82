package syncer

import (
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

var secrets = kinds.Kind{ID: kinds.Secrets, GVK: corev1.SchemeGroupVersion.WithKind("Secret"), Shared: true}

// testSyncer is a cluster's syncer, with the world that it plans from and the tracker that it records in.
type testSyncer struct {
	*clusterSyncer
	world   *world.World
	tracker *progress.Tracker
}

// hubOf returns a syncer that has planned a hub in which tenant N has the pull secret sN, and tenant 0
// has the ServiceAccounts. Nothing is started, so no request is sent and the world may be changed directly.
func hubOf(tb testing.TB, tenants, accounts int) testSyncer {
	tb.Helper()
	rules, err := settings.NewRules(settings.Default())
	if err != nil {
		tb.Fatal(err)
	}
	client, err := kube.New(&rest.Config{Host: "127.0.0.1:0"})
	if err != nil {
		tb.Fatal(err)
	}
	w, tracker := world.New(rules), progress.NewTracker()
	c := testSyncer{New(state.NewFrom(client, w), tracker, nil, nil, 1).hub, w, tracker}
	w.Kinds[kinds.Secrets] = secrets
	w.SetNamespace(w.Hub, w.Rules.Garden, &tenancy.Namespace{UID: "garden"})
	for i := range tenants {
		addTenant(w, fmt.Sprint(i))
	}
	for i := range accounts {
		w.Hub.SetAccount("tenant-0", fmt.Sprint(i), &world.Account{})
	}
	c.diffEverything()
	return c
}

func addTenant(w *world.World, name string) {
	w.Tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name)}})
	namespace := provision.Namespace(w, w.Hub, w.Tree.Tenants[name])
	w.SetNamespace(w.Hub, namespace.Name, &tenancy.Namespace{Metadata: namespace.Want})
	w.Sources.SetSource(source.Read(w.Rules, secrets, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: w.Rules.Garden, Name: "s" + name, Labels: map[string]string{w.Rules.RoleLabel: "pull"},
			Annotations: map[string]string{v1alpha1.AnnotationTenants: v1alpha1.LabelTenant + "=" + name, v1alpha1.AnnotationImagePullSecretFor: "*"},
		},
		Type: corev1.SecretTypeDockerConfigJson, Data: map[string][]byte{corev1.DockerConfigJsonKey: []byte("{}")},
	}))
	step := copies.AtRest(w).Decide(audience.TargetOf(w, w.Hub, namespace.Name), object.Name{Kind: kinds.Secrets, Name: "s" + name}, nil)
	w.Hub.SetObject(step.Key, world.ReadObject(secrets, step.Build(secrets, time.Now())))
}

// Planning any object allocates, so allocations count the work.
func TestDiffCostsTheSameInALargeClusterAsInASmallOne(t *testing.T) {
	small, large := hubOf(t, 2, 1), hubOf(t, 990, 3000)
	if got := large.queue.backlog(); got != 3000 {
		t.Fatalf("%d writes are queued, want one for each ServiceAccount", got)
	}
	for name, change := range map[string]state.Change{
		"one account":            {Type: state.AccountChanged, Key: object.Key{Kind: pullSecrets, Namespace: "tenant-0", Name: "0"}},
		"a copy beside accounts": {Type: state.ObjectChanged, Key: object.Key{Kind: kinds.Secrets, Namespace: "tenant-0", Name: "other"}},
		"one narrow source":      {Type: state.SourceChanged, Key: object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "s1"}},
	} {
		few, many := testing.AllocsPerRun(10, func() { small.diff(change) }), testing.AllocsPerRun(10, func() { large.diff(change) })
		if few == 0 || many > 2*few {
			t.Errorf("%s takes %.0f allocations in the small cluster and %.0f in the large one", name, few, many)
		}
	}
}

func TestSourceThatGoesQueuesARevocationAndCountsIt(t *testing.T) {
	c, key := hubOf(t, 3, 0), object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "s1"}
	if got := c.tracker.Total([]object.Key{key}); got != (tally.Counts{Wanted: 1, Current: 1}) {
		t.Errorf("at first the counts are %+v", got)
	}
	c.world.Sources.DeleteSource(key)
	c.world.GoneSources.Insert(key)
	c.diff(state.Change{Type: state.SourceChanged, Key: key})
	if j := c.queue.queued[key.Local().In("tenant-1")]; j == nil || j.priority != revoke || c.queue.backlog() != 1 {
		t.Errorf("the queue has %v", c.queue.queued)
	}
	if got := c.tracker.Total([]object.Key{key}); got != (tally.Counts{Pending: 1}) {
		t.Errorf("the counts are %+v", got)
	}
}

func TestFullDiffReplacesTheResultOfADiffThatWasUnderWay(t *testing.T) {
	c := hubOf(t, 0, 0)
	addTenant(c.world, "late")
	c.diffing.Lock()
	outdated := c.state.PlanNamespace(c.id, "tenant-late")

	c.world.Tree.DeleteTenant("late")
	c.world.SetNamespace(c.world.Hub, "tenant-late", nil)
	var full sync.WaitGroup
	full.Go(c.diffEverything)
	// synctest cannot wait for a goroutine that is blocked on a mutex. A sleep that is too short only lets the test pass.
	time.Sleep(100 * time.Millisecond)
	c.progress.Replace("tenant-late", c.enqueueWithNamespace(outdated, cause{}))
	c.diffing.Unlock()
	full.Wait()

	if got := c.tracker.Total(c.tracker.Sources()); got != (tally.Counts{}) {
		t.Errorf("a namespace that has gone still counts as %+v", got)
	}
}

// hubAndMember returns the syncers of a hub and of the member "paris". Every tenant has membersOnly, and only the first
// tenant selects paris. The source that it returns is for all tenants.
func hubAndMember(tb testing.TB, tenants int) (hub, paris testSyncer, src object.Key) {
	tb.Helper()
	hub = hubOf(tb, 0, 0)
	paris = testSyncer{New(hub.state, hub.tracker, nil, nil, 1).newClusterSyncer(cluster.Member("paris")), hub.world, hub.tracker}
	src = object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "db"}
	w := hub.world
	for _, city := range []string{"paris", "oslo"} {
		w.Members[city] = world.NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Name: city, Labels: map[string]string{"city": city}}})
	}
	for i, city := 0, "paris"; i < tenants; i, city = i+1, "oslo" {
		w.Tree.SetTenant(&v1alpha1.Tenant{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(i), UID: types.UID(fmt.Sprint(i))},
			Spec:       v1alpha1.TenantSpec{MembersOnly: new(true), MemberSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"city": city}}},
		})
	}
	w.Sources.SetSource(source.Read(w.Rules, secrets, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: src.Namespace, Name: src.Name, Labels: map[string]string{w.Rules.RoleLabel: "db"}},
	}))
	return hub, paris, src
}

func TestSourceIsPlannedOnlyForTheTenantsOfACluster(t *testing.T) {
	const tenants = 1000
	hub, paris, src := hubAndMember(t, tenants)
	for _, c := range []testSyncer{hub, paris} {
		// Looking at a tenant's chain may take one allocation, and planning for it takes several.
		if allocations := testing.AllocsPerRun(3, func() { c.diffSource(src, true) }); allocations > 1.5*tenants {
			t.Errorf("the cluster %q takes %.0f allocations for %d tenants that are elsewhere", c.id.MemberName(), allocations, tenants)
		}
	}
	if got := hub.tracker.Total([]object.Key{src}); got != (tally.Counts{Wanted: 1, Unknown: 1}) {
		t.Errorf("the counts are %+v, want the one copy in paris, which has not been reached", got)
	}
}

func BenchmarkDiffSourceAmongTenantsOfOtherClusters(b *testing.B) {
	hub, paris, src := hubAndMember(b, 2000)
	for b.Loop() {
		hub.diffSource(src, true)
		paris.diffSource(src, true)
	}
}

// A rotation's peak of memory comes when all of its copies wait to be written.
func BenchmarkMemoryOfACopyThatWaits(b *testing.B) {
	const tenants = 5000
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for b.Loop() {
		c := hubOf(b, 0, 0)
		w := c.world
		for i := range tenants {
			addTenant(w, fmt.Sprint(i))
		}
		src := source.Read(w.Rules, secrets, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: w.Rules.Garden, Name: "db", Labels: map[string]string{w.Rules.RoleLabel: "db"}},
		})
		w.Sources.SetSource(src)
		before := live()
		c.diffSource(src.Key, true)
		b.ReportMetric((live()-before)/float64(c.queue.backlog()), "B/copy")
	}
}
