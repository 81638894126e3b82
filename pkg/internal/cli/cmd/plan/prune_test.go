package plan

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
)

func TestWhatAPruneSpares(t *testing.T) {
	const (
		lastApplied = "kubectl.kubernetes.io/last-applied-configuration: x"
		byArgo      = "argocd.argoproj.io/tracking-id: x"
		noPrune     = "argocd.argoproj.io/sync-options: 'Delete=false, Prune=false'"
	)
	for name, c := range map[string]struct {
		resource resource
		metadata string
		want     string
	}{
		"applied with kubectl":            {tenants, "annotations: {" + lastApplied + "}", ""},
		"applied under an unknown name":   {tenants, "managedFields: [{manager: ci, operation: Apply}]", ""},
		"labelled by some controller":     {namespaces, "managedFields: [{manager: labeller, operation: Apply}]", "neither"},
		"only edited":                     {tenants, "managedFields: [{manager: kubectl, operation: Update}]", "neither"},
		"kept from Argo CD":               {tenants, "annotations: {" + byArgo + ", " + noPrune + "}", "Argo CD"},
		"Argo CD's option, under kubectl": {tenants, "annotations: {" + lastApplied + ", " + noPrune + "}", ""},
		"the chart's garden":              {namespaces, "annotations: {meta.helm.sh/release-name: allotment}", "Helm release"},
		"a team's own":                    {subtenants, "namespace: tenant-shop, annotations: {" + lastApplied + "}", "their namespace"},
	} {
		got := whyNotPruned(candidate{resource: c.resource, Object: snapshottest.FromYAML(t, "{kind: Any, metadata: {"+c.metadata+"}}")}, true, sets.New("garden"))
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
