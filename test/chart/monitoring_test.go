package chart

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const withMonitoring = `
metrics:
  serviceMonitor: {enabled: true, labels: {release: prometheus}}
  prometheusRule: {enabled: true}
  dashboard: {enabled: true}
`

type rule struct {
	Record string `json:"record,omitempty"`
	Expr   string `json:"expr"`
}

type ruleGroup struct {
	Name  string `json:"name"`
	Rules []rule `json:"rules"`
}

type ruleFile struct {
	Groups []ruleGroup `json:"groups"`
}

func alertRules(t *testing.T, all manifests) []byte {
	t.Helper()
	rules, err := json.Marshal(all["PrometheusRule/allotment"].Object["spec"])
	harness.Must(t, err)
	return rules
}

func dashboardQueries(t *testing.T, all manifests) (queries []rule) {
	t.Helper()
	var dashboard struct{ Panels []struct{ Targets []rule } }
	text := typed[corev1.ConfigMap](t, all, "ConfigMap/allotment-dashboard").Data["allotment.json"]
	harness.Must(t, json.Unmarshal([]byte(strings.ReplaceAll(text, "$__rate_interval", "5m")), &dashboard))
	for _, panel := range dashboard.Panels {
		queries = append(queries, panel.Targets...)
	}
	if len(queries) == 0 {
		t.Fatal("the dashboard has no query")
	}
	return queries
}

// promtool writes rules.yaml beside a copy of testdata, and runs promtool on one of those files.
func promtool(t *testing.T, rules []byte, command, file string) {
	t.Helper()
	path := harness.RequireProgram(t, "promtool")
	dir := t.TempDir()
	harness.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	harness.Must(t, os.WriteFile(filepath.Join(dir, "rules.yaml"), rules, 0o600))
	harness.Run(t, harness.Env(t), "", path, command, "rules", filepath.Join(dir, file)).OK()
}

func TestAlertsFireWhenTheyShould(t *testing.T) {
	t.Parallel()
	promtool(t, alertRules(t, render(t, withMonitoring)), "test", "alerts_test.yaml")
}

func TestDashboardQueriesParse(t *testing.T) {
	t.Parallel()
	queries := dashboardQueries(t, render(t, withMonitoring))
	for i := range queries {
		queries[i].Record = fmt.Sprint("query", i)
	}
	rules, err := json.Marshal(ruleFile{[]ruleGroup{{"dashboard", queries}}})
	harness.Must(t, err)
	promtool(t, rules, "check", "rules.yaml")
}

func TestServiceMonitorLeadsToThePodsPort(t *testing.T) {
	t.Parallel()
	all := render(t, withMonitoring+"  port: 9090\n")
	monitor, service := all["ServiceMonitor/allotment"], typed[corev1.Service](t, all, "Service/allotment-metrics")
	selector, _, _ := unstructured.NestedStringMap(monitor.Object, "spec", "selector", "matchLabels")
	podLabels, _, _ := unstructured.NestedStringMap(all["Deployment/allotment"].Object, "spec", "template", "metadata", "labels")
	selects := func(selector, set map[string]string) bool {
		return len(selector) > 0 && labels.SelectorFromSet(selector).Matches(labels.Set(set))
	}
	if !selects(selector, service.Labels) || !selects(service.Spec.Selector, podLabels) || monitor.GetLabels()["release"] != "prometheus" {
		t.Errorf("the labels do not lead from %v through %+v to %v", monitor, service, podLabels)
	}
	c := container(t, "metrics: {port: 9090}")
	port := corev1.ContainerPort{Name: service.Spec.Ports[0].TargetPort.StrVal, ContainerPort: 9090}
	if !slices.Contains(c.Ports, port) || !slices.Contains(c.Args, "--metrics-bind-address=:9090") {
		t.Errorf("the Service's port %+v is not the container's: %+v", service.Spec.Ports, c)
	}
}

// notMetrics matches the labels, ranges, functions and keywords in a query. Without them, the only words left are names of metrics.
var notMetrics = regexp.MustCompile(`\{[^}]*\}|\[[^]]*\]|\b(by|without|on) \([^)]*\)|\b\w+\(|\b(sum|max|min|and|or)\b`)

func TestQueriesNameMetricsThatExist(t *testing.T) {
	t.Parallel()
	all := render(t, withMonitoring)
	var alerts ruleFile
	harness.Must(t, json.Unmarshal(alertRules(t, all), &alerts))
	named := map[string]bool{}
	for _, query := range append(dashboardQueries(t, all), alerts.Groups[0].Rules...) {
		names := regexp.MustCompile(`[a-z]\w+`).FindAllString(notMetrics.ReplaceAllString(query.Expr, " "), -1)
		if len(names) == 0 {
			t.Errorf("found no metric in %s", query.Expr)
		}
		for _, name := range names {
			named[strings.TrimSuffix(name, "_bucket")] = true
		}
	}

	in := installed(t, "restarts: {enabled: true}")
	controller := in.startPod().Controller
	in.useEveryFeature()
	in.Await("the metrics that the queries name", func() error {
		metrics := controller.Metrics()
		if missing := slices.DeleteFunc(slices.Sorted(maps.Keys(named)), func(name string) bool { return metrics[name] != nil }); len(missing) > 0 {
			return fmt.Errorf("there is no %v", missing)
		}
		return nil
	})
	for _, want := range []struct {
		name   string
		labels []string
		value  float64
	}{
		{"allotment_tenants", []string{"reason=Synced"}, 1},
		{"allotment_tenants", []string{"reason=CopyConflict"}, 1},
		{"allotment_copies_wanted", nil, 2},
		{"allotment_copies_current", nil, 1},
		{"allotment_copies_failed", nil, 1},
		{"allotment_sources_held", nil, 1},
		{"allotment_member_ready", []string{"member=far"}, 0},
		{"leader_election_master_status", []string{"name=allotment"}, 1},
	} {
		in.Await(fmt.Sprint(want), func() error {
			if got := controller.Metrics().Sum(want.name, want.labels...); got != want.value {
				return fmt.Errorf("it is %v", got)
			}
			return nil
		})
	}
	for name, family := range controller.Metrics() {
		if strings.Contains(family.String(), "acme") {
			t.Errorf("%s has a label that names a tenant", name)
		}
	}
}

// useEveryFeature makes each metric appear, and uses the rights that members and Vault need.
func (in installation) useEveryFeature() {
	in.T.Helper()
	// One answer serves as a login, a mount and a leased credential.
	vault := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"auth": {"client_token": "t", "lease_duration": 3600}, "lease_id": "database/creds/app/1",
			"lease_duration": 3600, "renewable": true, "data": {"type": "database", "path": "database/"}}`)
	}))
	in.T.Cleanup(vault.Close)
	vaultSecret := func(name string, auth v1alpha1.VaultAuth) *v1alpha1.VaultSecret {
		return &v1alpha1.VaultSecret{
			ObjectMeta: metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: name},
			Spec:       v1alpha1.VaultSecretSpec{Address: vault.URL, Path: "database/creds/app", Auth: auth},
		}
	}
	registry := harness.Source("registry")
	in.Create(
		harness.Tenant("acme"), registry, harness.Annotated(harness.Source("held"), v1alpha1.AnnotationTenants+"=(("),
		harness.MemberCluster("far", "missing"),
		vaultSecret("leased", v1alpha1.VaultAuth{Kubernetes: &v1alpha1.VaultKubernetesAuth{Role: "app", ServiceAccountName: "default"}}),
		vaultSecret("broken", v1alpha1.VaultAuth{TokenSecretRef: &v1alpha1.VaultKeyRef{Name: "missing"}}),
	)
	in.AwaitReady("acme")
	in.Rotate(registry)
	in.AwaitCurrent(registry, "acme")
	in.AwaitDelivery(harness.GardenNamespace, "secret.registry", v1alpha1.ReasonDelivered)
	in.Create(
		harness.Labelled(harness.Namespace("tenant-blocked"), v1alpha1.LabelTenant+"=blocked"),
		harness.Secret("tenant-blocked", "registry"), harness.TenantWith("blocked", v1alpha1.TenantSpec{Quota: harness.Quota("pods=1")}),
	)
}
