package gitops

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNeverPrunedOverridesWhatWouldDelete(t *testing.T) {
	got := NeverPruned(map[string]string{
		"team":                              "web",
		"argocd.argoproj.io/sync-options":   "Prune=confirm, ServerSideApply=true,Force=true ,Replace=true,",
		"argocd.argoproj.io/hook":           "PreSync",
		"kustomize.toolkit.fluxcd.io/prune": "enabled",
		"kustomize.toolkit.fluxcd.io/force": "enabled",
	})
	want := map[string]string{
		"team":                              "web",
		"argocd.argoproj.io/sync-options":   "Prune=false,Delete=false,ServerSideApply=true",
		"kustomize.toolkit.fluxcd.io/prune": "disabled",
		"helm.sh/resource-policy":           "keep",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("annotations (-want +got):\n%s", diff)
	}
}
