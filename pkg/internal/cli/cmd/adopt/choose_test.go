package adopt

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func TestWhichTenantANamespaceIsAdoptedFor(t *testing.T) {
	for namespace, want := range map[string]string{
		"shop": "shop: ", "tenant-blog": "blog: ", "acme": `which has namespace "tenant-acme"`, "a--b": "without '--'", "kube-x": "is reserved",
	} {
		seen := snapshottest.New(t, "acme")
		seen.World.SetNamespace(seen.World.Hub, namespace, &tenancy.Namespace{})
		a, got := (&options{}).adoptionOf(seen, namespace)
		if got == "" && tenancy.Adopted(a.Tenant.Tenant) && a.Spec.DeletionPolicy == "" {
			got = a.Name + ": "
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", namespace, got, want)
		}
	}
}
