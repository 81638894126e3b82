package release

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

// declaredMetrics finds the names of Allotment's own metrics in a version's source.
func declaredMetrics(t *testing.T, v version) sets.Set[string] {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(v.root, "pkg", "internal", "metrics", "*.go"))
	harness.Must(t, err)
	names, declaration := sets.New[string](), regexp.MustCompile(`"(allotment_\w+)"`)
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		text, err := os.ReadFile(file)
		harness.Must(t, err)
		for _, match := range declaration.FindAllSubmatch(text, -1) {
			names.Insert(string(match[1]))
		}
	}
	if names.Len() == 0 {
		t.Fatalf("no metric is declared in %v", files)
	}
	return names
}

// restartWorkload has the controller restart a workload, under the release's rights and its guard on restarts.
func restartWorkload(w *estate.Environment) {
	w.T.Helper()
	source := harness.Annotated(harness.Source("session"), v1alpha1.AnnotationNamespaces+"=plain")
	workload := harness.Restarting(standin.Deployment("plain", "api", source.Name))
	copied := harness.Secret(workload.Namespace, source.Name)
	w.Create(source, workload)
	w.AwaitPresent(copied)
	pod := w.RunningPod(workload.Namespace, workload.Name, source.Name, nil)
	w.Rotate(source)
	w.AwaitObject(workload, "to be restarted", func() bool { return workload.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor] != "" })
	w.Delete(pod, workload, source)
	w.AwaitGone(pod, workload, copied)
}

// awaitMetrics waits until the controller exports all that is wanted, and returns all that it
// exports: each metric as "name", and each of its labels as "name{label}".
func awaitMetrics(w *estate.Environment, want sets.Set[string]) (got sets.Set[string]) {
	w.T.Helper()
	// A metric with labels is exported only once it has counted something. All else has happened by now, so cause a restart, and a
	// renewal and a failure in Vault.
	restartWorkload(w)
	renewed, failing := w.VaultSecret("renewed", estate.ShortLeasePath), w.VaultSecret("failing", estate.ShortLeasePath)
	failing.Spec.Auth.TokenSecretRef.Name = "missing"
	w.Create(renewed, failing)
	w.Await("the metrics", func() error {
		got = sets.New[string]()
		for name, family := range w.Controller.Metrics() {
			// These describe the Go runtime and the process, and change with the toolchain.
			if strings.HasPrefix(name, "go_") || strings.HasPrefix(name, "process_") {
				continue
			}
			got.Insert(name)
			for _, label := range family.GetMetric()[0].GetLabel() {
				got.Insert(name + "{" + label.GetName() + "}")
			}
		}
		if missing := want.Difference(got); missing.Len() > 0 {
			return fmt.Errorf("these were released, and are not exported: %v", sets.List(missing))
		}
		return nil
	})
	w.Delete(renewed, failing)
	w.Allowing(harness.GarbageCollection).AwaitGone(renewed, failing, harness.Secret(renewed.Namespace, renewed.Name))
	return got
}
