package barrier

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestDependenciesAreTheChainItsNamespacesAndItsMembers(t *testing.T) {
	w := worldtest.Sample(t)
	acme := w.Tree.Tenants["acme"].DeepCopy()
	acme.ResourceVersion, acme.Spec.MemberSelector, w.Hub.Namespaces["garden"].Version = "1", &metav1.LabelSelector{}, "2"
	w.Tree.SetTenant(acme)
	w.Members["eu"] = world.NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{ResourceVersion: "3"}})
	w.Tree.DeleteTenant("closed")
	want := Dependencies{
		Recipients: sets.New(audience.Recipient{Cluster: cluster.Hub, UID: "shop"}, audience.Recipient{Cluster: cluster.Member("eu"), UID: "shop"}, audience.Recipient{Cluster: cluster.Hub, UID: "dev"}),
		Tenants:    map[string]string{"acme": "1", "shop": ""},
		Namespaces: map[string]string{"garden": "2", "tenant-acme": "", "tenant-shop": "", "dev": ""},
		Members:    map[string]string{"eu": "3"},
	}
	got := dependenciesOfTargets(w, sets.New("tenant-shop", "tenant-heir", "dev", "absent"), sets.New("tenant-acme"))
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(cluster.ID{})); diff != "" {
		t.Errorf("dependencies (-want +got):\n%s", diff)
	}
}
