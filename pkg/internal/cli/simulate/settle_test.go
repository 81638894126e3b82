package simulate

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// outcome simulates a change on a settled snapshot.
func outcome(t *testing.T, seen *snapshot.Snapshot, change func(*Simulation)) Result {
	t.Helper()
	snapshottest.Deliver(seen)
	s, err := FromSnapshot(t.Context(), snapshottest.Hub(t), seen)
	if err != nil {
		t.Fatal(err)
	}
	change(s)
	result, err := s.Finish(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestChangesAreFollowedToTheEnd(t *testing.T) {
	subtenant := func(namespace, name string) *v1alpha1.Subtenant {
		return &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	}
	for name, c := range map[string]struct {
		change func(*Simulation)
		want   []string
	}{
		"nothing": {func(*Simulation) {}, nil},
		"another audience": {
			func(s *Simulation) { s.SetObject(sourcetest.Secrets, sourcetest.Secret("/namespaces=dev")) },
			[]string{"removes Secret tenant-acme", "widens Secret dev"},
		},
		"a tenant in a member": {func(s *Simulation) {
			shop := snapshottest.Tenant("acme/shop")
			shop.Spec.MemberSelector = &metav1.LabelSelector{}
			s.World.Tree.SetTenant(shop)
		}, []string{"adds Namespace tenant-shop", "adds Secret tenant-shop", "adds Namespace eu:tenant-shop", "adds Secret eu:tenant-shop"}},
		"a Subtenant before its parent, and one too many": {func(s *Simulation) {
			s.World.Tree.Tenants["acme"].Spec.MaxSubtenants = 2
			s.subtenants = append(s.subtenants, subtenant("tenant-acme--a", "b"), subtenant("tenant-acme--a", "c"), subtenant("tenant-acme", "a"))
		}, []string{
			"adds Tenant ", "adds Namespace tenant-acme--a", "adds Tenant ", "adds Namespace tenant-acme--a--b",
			"adds Secret tenant-acme--a", "adds Secret tenant-acme--a--b", v1alpha1.ReasonLimitReached,
		}},
		"a new tenant's source takes precedence at once": {func(s *Simulation) {
			for _, spelled := range []string{"top", "top/acme", "acme/shop"} {
				s.World.Tree.SetTenant(snapshottest.Tenant(spelled))
			}
			for _, namespace := range []string{"tenant-top", "tenant-acme"} {
				secret := sourcetest.Secret("/tenants=allotment.dev/tenant=shop")
				secret.Namespace, secret.Name = namespace, "team"
				s.SetObject(sourcetest.Secrets, secret)
			}
		}, []string{
			"adds Namespace tenant-shop", "adds Namespace tenant-top", "adds Secret tenant-shop", "adds Secret tenant-shop", "adds Secret tenant-top",
			"updates Namespace tenant-acme", v1alpha1.ReasonShadowed,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			seen := snapshottest.New(t, "acme")
			seen.World.Members["eu"] = world.NewMember(&v1alpha1.MemberCluster{})
			seen.Clusters = append(seen.Clusters, &snapshot.ClusterView{ClusterContents: world.NewClusterContents(cluster.Member("eu"), "hub")})
			snapshottest.Share(seen, sourcetest.Secret())
			result := outcome(t, seen, c.change)
			var got []string
			for _, c := range result.Changes {
				got = append(got, fmt.Sprint(c.Effect, " ", c.Kind, " ", snapshot.Place(c.Cluster, c.Namespace)))
			}
			for _, p := range result.Problems {
				got = append(got, p.Reason)
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Errorf("changes and problems (-want +got):\n%s", diff)
			}
		})
	}
}

func TestKeysThatACopyGainsAndLoses(t *testing.T) {
	sharing := func(keys string) *corev1.Secret {
		secret := sourcetest.Secret("/keys=" + keys)
		secret.Data = map[string][]byte{"ca": []byte("public"), "key": []byte("private")}
		return secret
	}
	for keys, want := range map[string][2]bool{"ca,key": {false, true}, "key": {true, true}, "ca": {false, false}} {
		seen := snapshottest.New(t, "acme")
		snapshottest.Share(seen, sharing("ca"))
		result := outcome(t, seen, func(s *Simulation) { s.SetObject(sourcetest.Secrets, sharing(keys)) })
		if got := [2]bool{result.Loses(), result.Widens()}; got != want || result.Destroys() {
			t.Errorf("from ca to %s: loss and widening are %v, want %v:\n%s", keys, got, want, snapshottest.Printed(result))
		}
	}
}

func TestOldWorkAndOldProblemsAreNotBlamedOnTheChange(t *testing.T) {
	seen := snapshottest.New(t, "acme", "acme/shop")
	snapshottest.Share(seen, sourcetest.Secret())
	seen.World.Tree.SetTenant(snapshottest.Tenant("nobody/lost"))
	seen.World.Tree.SetTenant(snapshottest.Tenant("late"))
	result := outcome(t, seen, func(s *Simulation) {
		s.SetObject(sourcetest.Secrets, sourcetest.Secret("/tenants=allotment.dev/tenant=late"))
	})
	want := `+0 ~0 -2 copies in 2 namespaces

Removals
  -  Secret cert from garden/cert  tenant-acme, tenant-shop

Warnings
  Left out: 2 writes that the controller has still to make anyway
`
	if diff := cmp.Diff(want, snapshottest.Printed(result)); diff != "" || !result.Destroys() {
		t.Errorf("it destroys: %t; output (-want +got):\n%s", result.Destroys(), diff)
	}
}
