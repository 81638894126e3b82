package e2e

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// mutateCopies puts a webhook in force that sets a path in every copied Secret.
func mutateCopies(g *harness.Garden, path, value string) *registrationv1.MutatingWebhookConfiguration {
	g.T.Helper()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		review.Response = &admissionv1.AdmissionResponse{
			UID: review.Request.UID, Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch),
			Patch: []byte(`[{"op": "add", "path": "` + path + `", "value": "` + value + `"}]`),
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review)
	}))
	g.T.Cleanup(server.Close)

	webhook := &registrationv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "mutate-copies"},
		Webhooks: []registrationv1.MutatingWebhook{{
			Name: "mutate.example.com",
			ClientConfig: registrationv1.WebhookClientConfig{
				URL: &server.URL, CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.Create, registrationv1.Update},
				Rule:       registrationv1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"secrets"}},
			}},
			ObjectSelector:          &metav1.LabelSelector{MatchLabels: map[string]string{v1alpha1.LabelCopy: "true"}},
			SideEffects:             new(registrationv1.SideEffectClassNone),
			AdmissionReviewVersions: []string{"v1"},
		}},
	}
	g.Create(webhook)
	g.AwaitTrue("the webhook to be in force", func() bool {
		probe := harness.Labelled(harness.Source("probe"), v1alpha1.LabelCopy+"=true")
		g.Must(g.Client.Create(g.Context(), probe, client.DryRunAll))
		return len(probe.Data)+len(probe.Labels) > 3
	})
	return webhook
}

func TestWebhookThatAltersContentGivesCopyFailedAndNoLoop(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	webhook := mutateCopies(g, "/data/injected", "MQ==")
	source := harness.Source("registry")
	g.Create(harness.Tenant("acme"), source)
	harness.AssertContains(t, g.AwaitReason("acme", v1alpha1.ReasonCopyFailed), `"registry"`)
	g.AwaitQuiet()
	if writes := g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "secrets"}); len(writes) > 15 {
		t.Errorf("the controller fought the webhook:\n%s", writes)
	}

	g.Delete(webhook)
	// Nothing tells the controller that the webhook is gone, so the copy is written only at the next retry.
	g.Allowing(harness.LongestTimer).AwaitCurrent(source, "acme")
	g.AwaitReady("acme")
	g.AssertNoRequests(harness.Match{Verb: "delete"})
}

func TestWebhookThatAddsALabelIsNoFailure(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	mutateCopies(g, "/metadata/labels/injected", "yes")
	g.Create(harness.Source("registry"), harness.Tenant("acme"))
	g.AwaitCopies("acme", "registry")
	g.AwaitQuiet()
	g.AwaitReady("acme")
	if writes := g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "secrets"}); len(writes) != 1 {
		t.Errorf("want one write, got:\n%s", writes)
	}
}

func TestAnnotationThatTheServerSetsItselfIsNoReasonToWrite(t *testing.T) {
	t.Parallel()
	const flag = "--kinds=secrets,daemonsets.apps"
	g := harness.NewGarden(t, flag)
	source := sourceFromYAML(g, "tailer", `{apiVersion: apps/v1, kind: DaemonSet, spec: {selector: {matchLabels: {app: tailer}},
  template: {metadata: {labels: {app: tailer}}, spec: {containers: [{name: tailer, image: tailer}]}}}}`)
	g.Create(harness.Tenant("acme"), source)
	awaitAcmeCopy(g, source)

	// The server counts the changes of a DaemonSet's template in an annotation, so the copy's count is now ahead.
	g.Kubectl("rollout", "restart", "daemonset/tailer", "--namespace=tenant-acme").OK()
	awaitAcmeCopy(g, source)
	g.AwaitQuiet()
	g.Allotment("wait", "daemonset/tailer", "--timeout=20s").OK()
	writes := g.RequestsDuring(func() {
		g.Restart(flag)
		g.Allotment("wait", "daemonset/tailer").OK()
	})
	writes = writes.Matching(harness.Match{Verb: harness.Write, Resource: "daemonsets"})
	if len(writes) > 0 {
		t.Errorf("a new leader wrote:\n%s", writes)
	}
}
