package chart

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestControllerMayChangeOneAnnotationOfALabelledWorkload(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	controller := in.AsServiceAccount(systemNamespace, "allotment")
	in.AwaitTrue("the controller's rights", func() bool { return controller.May("list", "", "secrets", "") })
	if controller.May("list", "apps", "deployments", "") || controller.May("list", "", "pods", "") {
		t.Error("the controller has rights to workloads, although restarts are not enabled")
	}
	controller.Allotment("run", "--restart-workloads", "--metrics-bind-address=0", "--health-probe-bind-address=0").Fails("restarts.enabled", "deployments.apps")

	in.InstallRollouts()
	in.install("restarts: {enabled: true, delay: 2s}")
	db, store, unlabelled := harness.Source("db"), harness.Restarting(standin.StatefulSet("tenant-shop", "store", "db")), standin.Deployment("tenant-shop", "api", "db")
	in.AwaitTrue("the new rights", func() bool { return controller.May("patch", "apps", "deployments", "") })
	in.startPod()
	in.Create(db, harness.Tenant("shop"))
	in.AwaitReady("shop")
	in.Create(store, unlabelled)
	patch := func(workload client.Object, body string) error {
		return controller.Client.Patch(in.Context(), workload.DeepCopyObject().(client.Object), client.RawPatch(types.MergePatchType, []byte(body)), client.DryRunAll)
	}
	const restart = `{"spec": {"template": {"metadata": {"annotations": {"allotment.dev/restarted-for": "2026-01-01T00:00:00Z"}}}}}`
	in.AwaitTrue("the guard", func() bool { return patch(unlabelled, restart) != nil })
	assertRefused(t, patch(unlabelled, restart), "with the label allotment.dev/on-rotation=restart")
	for _, body := range []string{
		`{"spec": {"replicas": 0}}`,
		`{"spec": {"minReadySeconds": 5}}`,
		`{"spec": {"template": {"spec": {"serviceAccountName": "admin"}}}}`,
		`{"spec": {"template": {"spec": {"containers": [{"name": "app", "image": "other"}]}}}}`,
		`{"spec": {"template": {"metadata": {"annotations": {"sidecar": "inject"}}}}}`,
		`{"spec": {"template": {"metadata": {"labels": {"trusted": "true"}}}}}`,
		`{"metadata": {"annotations": {"note": "mine"}}}`,
		`{"metadata": {"labels": null}}`,
		`{"metadata": {"finalizers": ["example.com/mine"]}}`,
	} {
		assertRefused(t, patch(store, body), "only the annotation")
	}

	t.Log("Of a Rollout it may change spec.restartAt, but not the template.")
	web, unasked := harness.Rollout(harness.RestartingForAny(standin.Deployment("tenant-shop", "web", "own"))), harness.Rollout(standin.Deployment("tenant-shop", "unasked"))
	in.Create(harness.Secret("tenant-shop", "own", "token=first"), web, unasked)
	const restartAt = `{"metadata": {"annotations": {"allotment.dev/restarted-for": "2026-01-01T00:00:00Z"}}, "spec": {"restartAt": "2026-01-01T00:00:10Z"}}`
	in.AwaitTrue("the guard to know Rollouts", func() bool { return patch(web, restartAt) == nil })
	assertRefused(t, patch(unasked, restartAt), "with the label allotment.dev/on-rotation=restart")
	for _, body := range []string{restart, `{"spec": {"paused": true}}`, `{"spec": {"selector": null}}`, `{"metadata": {"annotations": {"note": "mine"}}}`, `{"metadata": {"labels": null}}`} {
		assertRefused(t, patch(web, body), "only spec.restartAt")
	}
	in.AwaitPresent(harness.Secret("tenant-shop", "allotment-digests"))

	in.RunningPod("tenant-shop", "store", "db", store)
	in.Rotate(db)
	in.AwaitObject(store, "to be restarted", func() bool { return store.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor] != "" })
}
