package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// findAll returns the first group of each match of pattern in the files that glob names.
func findAll(t *testing.T, glob, pattern string) sets.Set[string] {
	t.Helper()
	files, _ := filepath.Glob(glob)
	found := sets.Set[string]{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		harness.Must(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			found.Insert(string(match[1]))
		}
	}
	return found
}

func TestEveryMarkHasARow(t *testing.T) {
	t.Parallel()
	marks := findAll(t, "../../pkg/apis/v1alpha1/*.go", `(?m)^(?:const |\t)((?:Label|Annotation|Finalizer)\w+) += `)
	for kind, spec := range map[string]reflect.Type{
		"Tenant": reflect.TypeFor[v1alpha1.TenantSpec](), "Subtenant": reflect.TypeFor[v1alpha1.SubtenantSpec](),
		"MemberCluster": reflect.TypeFor[v1alpha1.MemberClusterSpec](), "VaultSecret": reflect.TypeFor[v1alpha1.VaultSecretSpec](),
	} {
		for field := range spec.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			marks.Insert(kind + "." + name)
		}
	}
	help := harness.AllotmentOffline(t, "run", "--help").OK()
	for _, match := range regexp.MustCompile(`(?m)^ +(--[a-z-]+)`).FindAllStringSubmatch(help, -1) {
		if !strings.HasPrefix(match[1], "--zap-") {
			marks.Insert(match[1])
		}
	}
	if lacking := marks.Difference(sets.KeySet(lostMarks)); len(lacking) > 0 {
		t.Errorf("decide what happens when these are lost, and add that to lostMarks: %v", sets.List(lacking))
	}
	stories := findAll(t, "../*/*_test.go", `func (Test\w+)\(`)
	for name, row := range lostMarks {
		testIsMissing := row.test != "" && !stories.Has(row.test)
		if !marks.Has(name) || testIsMissing {
			t.Errorf("the row %s names a mark or a test that does not exist", name)
		}
	}
}

// clusterContents describes which namespace has which values, pull secrets and quotas, and each namespace's labels and owners.
func clusterContents(g *harness.Garden) sets.Set[string] {
	var namespaces corev1.NamespaceList
	var secrets corev1.SecretList
	var accounts corev1.ServiceAccountList
	var quotas corev1.ResourceQuotaList
	for _, list := range []client.ObjectList{&namespaces, &secrets, &accounts, &quotas} {
		g.List(list)
	}
	all := sets.Set[string]{}
	for _, ns := range namespaces.Items {
		all.Insert(fmt.Sprint("namespace ", ns.Name, " ", ns.Status.Phase, " with owners ", len(ns.OwnerReferences), " and ", ns.Labels))
	}
	for _, secret := range secrets.Items {
		if secret.Namespace != harness.GardenNamespace {
			all.Insert(fmt.Sprintf("secret %s/%s with %q under %q", secret.Namespace, secret.Name, secret.Data, secret.Annotations[v1alpha1.AnnotationCopyPolicy]))
		}
	}
	for _, account := range accounts.Items {
		for _, secret := range account.ImagePullSecrets {
			all.Insert(fmt.Sprint("pull secret ", secret.Name, " in ", account.Namespace))
		}
	}
	for _, quota := range quotas.Items {
		all.Insert(fmt.Sprint("quota in ", quota.Namespace, " of pods ", quota.Spec.Hard.Pods()))
	}
	return all
}

func TestLosingAMarkNeitherWidensNorDeletes(t *testing.T) {
	t.Parallel()
	g := harness.NewQuotaCluster(t).Garden()
	g.Start(briefPruneDelay)
	g.Allow(harness.LongestTimer)
	g.Create(harness.Labelled(harness.Tenant("gold"), "tier=gold"), harness.Labelled(harness.TenantWithRoles("strict"), "tier=gold"), harness.Tenant("other"),
		harness.Labelled(harness.Namespace("ci"), "use=ci"), harness.Namespace("plain"), harness.Source("for-all"),
		harness.Labelled(harness.Tenant("silver"), "tier=silver"), harness.Annotated(harness.Source("for-silver"), v1alpha1.AnnotationTenants+"=tier=silver"))
	g.AwaitReady("gold", "strict", "other")
	var losses []markLoss
	for _, name := range slices.Sorted(maps.Keys(lostMarks)) {
		if row := lostMarks[name]; row.losses != nil {
			losses = append(losses, row.losses(g, strings.ToLower(strings.ReplaceAll(name, ".", "-")))...)
		}
	}
	g.AwaitTrue("all to be delivered", func() bool {
		var deliveries v1alpha1.DeliveryList
		var tenants v1alpha1.TenantList
		g.List(&deliveries)
		g.List(&tenants)
		lacksNamespace := func(t v1alpha1.Tenant) bool { return t.Status.Namespace == "" }
		undelivered := func(d v1alpha1.Delivery) bool {
			return !meta.IsStatusConditionTrue(d.Status.Conditions, v1alpha1.ConditionReady)
		}
		return !slices.ContainsFunc(tenants.Items, lacksNamespace) && !slices.ContainsFunc(deliveries.Items, undelivered)
	})
	g.AwaitQuiet()
	before := clusterContents(g)
	assertHeld := func() {
		t.Helper()
		g.AwaitQuiet()
		if now := clusterContents(g); !now.Equal(before) {
			t.Fatalf("gone:\n%s\nnew:\n%s", strings.Join(sets.List(before.Difference(now)), "\n"), strings.Join(sets.List(now.Difference(before)), "\n"))
		}
		for _, s := range losses {
			if s.held != nil {
				s.held()
			}
		}
	}

	t.Log("Half of the marks are lost while the controller runs, and half while it is dead.")
	for i, s := range losses {
		if i%2 == 0 {
			s.lose()
		}
	}
	g.AwaitQuiet()
	g.Kill()
	for i, s := range losses {
		if i%2 == 1 {
			s.lose()
		}
	}
	g.Start(briefPruneDelay)
	// A Delivery for this source shows that the controller has planned everything.
	g.Create(harness.Annotated(harness.Source("for-none"), v1alpha1.AnnotationTenants+"=tier=none"))
	g.AwaitDelivery(harness.GardenNamespace, "secret.for-none", v1alpha1.ReasonDelivered)
	assertHeld()

	t.Log("Each message has the command to go on.")
	for _, s := range losses {
		if s.released != nil {
			g.Shell(g.QuotedCommand(s.held())).OK()
		}
	}
	for _, s := range losses {
		if s.released != nil {
			s.released()
		}
	}
}

func TestControllerRefusesToStartWithoutARestrictingFlagOfItsLastRun(t *testing.T) {
	t.Parallel()
	var names, flags []string
	for name, row := range lostMarks {
		if row.flag != "" {
			names, flags = append(names, strings.TrimPrefix(name, "--")), append(flags, name+"="+row.flag)
		}
	}
	g := harness.NewGarden(t, flags...)
	g.AwaitPresent(harness.PublishedSettings())
	g.Stop()
	for i, name := range names {
		assertFailsInOneLine(t, runUntilExit(g.Cluster, slices.Delete(slices.Clone(flags), i, i+1)...), flags[i], "--unset="+name)
	}
	replaced := slices.Clone(flags)
	replaced[slices.Index(names, "exclude-namespaces")] = "--exclude-namespaces=other"
	assertFailsInOneLine(t, runUntilExit(g.Cluster, replaced...), "--unset=exclude-namespaces=ops-*")
	assertFailsInOneLine(t, runUntilExit(g.Cluster, append(flags, "--unset="+names[0])...), "remove one of the two")
	g.Start("--unset=" + strings.Join(names, ","))
	g.Create(harness.Tenant("shop"))
	g.AwaitReady("shop")
	g.Restart()
}
