package simulate

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func TestReachingAPlatformsNamespaceUnnamedGivesAWarning(t *testing.T) {
	share := func(audience string) func(*Simulation) {
		return func(s *Simulation) { s.SetObject(sourcetest.Secrets, sourcetest.Secret(audience)) }
	}
	addNamespace := func(name string) func(*Simulation) {
		return func(s *Simulation) {
			s.World.SetNamespace(s.World.Hub, name, &tenancy.Namespace{UID: types.UID(name)})
		}
	}
	const both = "istio-system, longhorn-system"
	for name, c := range map[string]struct {
		before string
		change func(*Simulation)
		want   string
	}{
		"every namespace":          {"/tenants=*", share("/namespaces=*"), both},
		"a selector":               {"/tenants=*", share("/namespace-selector=!team"), both},
		"one of them by name":      {"/tenants=*", share("/namespaces=*, istio-system"), "longhorn-system"},
		"a narrower pattern":       {"/namespaces=*", share("/namespaces=d.*"), ""},
		"a tenant with such names": {"/namespaces=dev", share("/tenants=*"), ""},
		"the same source again":    {"/namespaces=*", share("/namespaces=*"), both},
		"an unrelated change":      {"/namespaces=*", addNamespace("web"), ""},
		"one that gets no copy":    {"/namespaces=*", addNamespace("p-x7k2q"), ""},
		"a word of that length":    {"/namespaces=*", addNamespace("user-store"), ""},
		"a new one of them":        {"/namespaces=*", addNamespace("knative-system"), "istio-system, knative-system, longhorn-system"},
	} {
		t.Run(name, func(t *testing.T) {
			seen := snapshottest.New(t, "billing-system")
			for _, name := range []string{"kube-system", "istio-system", "longhorn-system"} {
				seen.World.SetNamespace(seen.World.Hub, name, &tenancy.Namespace{UID: types.UID(name)})
			}
			snapshottest.Share(seen, sourcetest.Secret(c.before))
			warnings := strings.Join(outcome(t, seen, c.change).Warnings, "\n")
			_, named, _ := strings.Cut(warnings, "own namespaces: ")
			named, _, _ = strings.Cut(named, ";")
			if named != c.want {
				t.Errorf("want a warning about %q, got %q", c.want, warnings)
			}
		})
	}
}
