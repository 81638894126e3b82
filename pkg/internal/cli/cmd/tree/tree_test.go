package tree

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestTreeShowsCountsHealthAndLeftovers(t *testing.T) {
	seen := snapshottest.New(t, "acme", "acme/blog", "acme/shop", "old")
	snapshottest.Share(seen, sourcetest.Secret("/tenants=*", "/namespaces=dev"))
	snapshottest.Deliver(seen)
	seen.World.Tree.DeleteTenant("old")
	seen.World.Hub.SetObject(object.Key{Kind: kinds.Secrets, Namespace: "tenant-blog", Name: "cert"}, nil)
	seen.World.Tree.SetTenant(snapshottest.Tenant("b/a"))
	seen.World.Tree.SetTenant(snapshottest.Tenant("a/b"))
	unobserved := condition.New(v1alpha1.ReasonUnobserved, "secrets are denied")
	condition.SetReady(&seen.World.Tree.Tenants["acme"].Status.Conditions, 0, condition.New(v1alpha1.ReasonSynced, ""))
	condition.SetReady(&seen.World.Tree.Tenants["shop"].Status.Conditions, 0, unobserved)
	seen.UnobservedDeliveries = append(seen.UnobservedDeliveries, snapshottest.Delivery(v1alpha1.DeliveryStatus{}, unobserved))
	want := `TENANT    NAMESPACE    COPIES  READY
acme      tenant-acme  1       True
├── blog  tenant-blog  0/1     Unknown (NotObserved)
└── shop  tenant-shop  1       False (Unobserved)
a         tenant-a     0       Unknown (NotObserved)
└── b     tenant-b     0       Unknown (NotObserved)

Plain namespaces with copies: dev

Not ready
  shop  secrets are denied

Left behind
  retained  Namespace tenant-old  is labelled for Tenant "old", which is gone or has another; it has 1 copy

Warnings
  The copies of 1 source are not known to be current: secrets are denied
`
	if diff := cmp.Diff(want, snapshottest.Printed(describeTenants(seen, selection{}))); diff != "" {
		t.Errorf("output (-want +got):\n%s", diff)
	}
	if part := describeTenants(seen, selection{Root: seen.World.Tree.Tenants["shop"]}); len(part.Tenants) != 1 || len(part.Leftovers)+len(part.PlainNamespaces) > 0 {
		t.Errorf("the tree below shop is %+v", part)
	}
}

func TestTreeShowsWhatIsProtected(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	seen.World.Tree.Tenants["acme"].Status.Protected = true
	snapshottest.Share(seen, sourcetest.Secret("/protected=true"))
	snapshottest.Deliver(seen)
	snapshottest.Share(seen, sourcetest.Secret("/protected=true", "/tenants=env=production"))
	got := snapshottest.Printed(describeTenants(seen, selection{}))
	for _, want := range []string{"tenant-acme (protected)", "protected  1 copy of Secret garden/cert  in tenant-acme;", "`allotment prune secret/cert`"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func TestCopyWhoseRemovalIsHeldIsNotCountedAsWanted(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	snapshottest.Share(seen, sourcetest.Secret("/protected=true"))
	snapshottest.Deliver(seen)
	snapshottest.Share(seen, sourcetest.Secret("/protected=true", "/tenants=env=production"))
	if got := *describeTenants(seen, selection{}).Tenants[0].Counts; got != (Counts{Copies: 1, Wanted: 0}) {
		t.Errorf("got %+v, want one copy that is not wanted, as the Delivery counts it", got)
	}
}
