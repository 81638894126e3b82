package delete

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
)

// retire deletes Tenants, and retains their namespaces.
func retire(seen *snapshot.Snapshot, tenants ...string) {
	for _, name := range tenants {
		seen.World.Hub.Namespaces["tenant-"+name].Owners = nil
		seen.World.Tree.DeleteTenant(name)
	}
}

func TestRevokeFindsWhatFormerDescendantsLeftBehind(t *testing.T) {
	for name, c := range map[string]struct {
		cascade bool
		before  func(*snapshot.Snapshot)
		want    string
	}{
		"a leaf has gone":   {true, func(s *snapshot.Snapshot) { retire(s, "api", "other") }, "tenant-api"},
		"all have gone":     {true, func(s *snapshot.Snapshot) { retire(s, "api", "shop", "acme") }, "tenant-acme tenant-api tenant-shop"},
		"without --cascade": {false, func(s *snapshot.Snapshot) { retire(s, "api", "shop", "acme") }, "tenant-acme"},
		"a preview has expired": {false, func(s *snapshot.Snapshot) {
			retire(s, "api", "shop", "acme")
			s.World.Hub.Namespaces["tenant-api"].Labels[v1alpha1.LabelTenant] = "acme--pr"
		}, "tenant-acme tenant-api"},
		"it was not retained": {true, func(s *snapshot.Snapshot) { s.World.Tree.DeleteTenant("api") }, ""},
		"its parent has moved away": {true, func(s *snapshot.Snapshot) {
			retire(s, "api")
			s.World.Tree.SetTenant(snapshottest.Tenant("other/shop"))
		}, ""},
	} {
		job := deletion{options: options{cascade: c.cascade, revoke: true}, seen: snapshottest.New(t, "acme", "acme/shop", "shop/api", "other")}
		c.before(job.seen)
		err := job.prepare("acme")
		var kept []string
		for _, ns := range job.kept {
			kept = append(kept, ns.Name)
		}
		if err != nil || strings.Join(kept, " ") != c.want {
			t.Errorf("%s: got %v and the error %v, want %q", name, kept, err, c.want)
		}
	}
}

func TestDeleteRefusesWhatIsProtected(t *testing.T) {
	for name, c := range map[string]struct {
		tenant string
		change func(*v1alpha1.Tenant)
		want   string
	}{
		"an ancestor asks for it":  {"acme", func(t *v1alpha1.Tenant) { t.Spec.Protected = new(true) }, "are protected: api, shop;"},
		"a descendant asks for it": {"shop/api", func(t *v1alpha1.Tenant) { t.Spec.Protected = new(true) }, "are protected: api;"},
		"it is still to be lifted": {"acme/shop", func(t *v1alpha1.Tenant) { t.Spec.Protected, t.Status.Protected = new(false), true }, "lift the protection of shop;"},
	} {
		job := deletion{options: options{cascade: true}, seen: snapshottest.New(t, "acme", "acme/shop", "shop/api")}
		changed := snapshottest.Tenant(c.tenant)
		c.change(changed)
		job.seen.World.Tree.SetTenant(changed)
		if err := job.prepare("shop"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestDeleteGoesLeavesFirstAndOnlyWithCascade(t *testing.T) {
	job := deletion{seen: snapshottest.New(t, "acme", "acme/shop", "shop/api", "acme/blog", "other")}
	if err := job.prepare("acme"); err == nil || !strings.Contains(err.Error(), "--cascade") {
		t.Errorf("without --cascade: %v", err)
	}
	job.cascade, job.seen.World.Tree.Tenants["blog"].Spec.DeletionPolicy = true, v1alpha1.DeletionPolicyRetain
	err := job.prepare("acme")
	var order []string
	for _, tenant := range job.tenants {
		order = append(order, tenant.Name)
	}
	if err != nil || strings.Join(order, " ") != "api blog shop acme" || len(job.kept) != 1 || job.kept[0].Name != "tenant-blog" {
		t.Errorf("the order is %v, these stay: %v, and the error is %v", order, job.kept, err)
	}
}
