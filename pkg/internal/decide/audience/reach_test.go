package audience

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestReachCoversEveryoneWhoIsGranted(t *testing.T) {
	term := rapid.SampledFrom([]string{
		"tier", "!tier", "tier=gold", "tier!=gold", "tier in (free,gold)", "allotment.dev/self-made", "allotment.dev/self-made=true", "!allotment.dev/self-made",
		"allotment.dev/tenant=shop", "allotment.dev/tenant in (acme,heir)", "allotment.dev/tenant!=shop",
		"acme.tree.allotment.dev/depth=1", "shop.tree.allotment.dev/depth", "!shop.tree.allotment.dev/depth", "shop.tree.allotment.dev/depth!=0",
	})
	granted := 0
	rapid.Check(t, func(r *rapid.T) {
		w := worldtest.Sample(t)
		for _, name := range []string{"acme", "shop", "trial", "closed", "heir"} {
			tenant := w.Tree.Tenants[name].DeepCopy()
			tenant.Labels = rapid.SampledFrom([]map[string]string{nil, {"tier": "gold"}, {"tier": "free"}}).Draw(r, "labels")
			tenant.Spec.Parent = rapid.SampledFrom([]string{tenant.Spec.Parent, "", "acme", "shop"}).Draw(r, "parent")
			w.Tree.SetTenant(tenant)
		}
		secret := sourcetest.Secret("/tenants="+strings.Join(rapid.SliceOfN(term, 1, 2).Draw(r, "terms"), ","), rapid.SampledFrom([]string{
			"a=b", "/required=true", "/namespaces=dev,kube-system", "/namespaces=dev,p.*", "/namespace-selector=allotment.dev/tls",
		}).Draw(r, "more"))
		secret.Namespace = rapid.SampledFrom([]string{"garden", "garden", "tenant-acme"}).Draw(r, "namespace")
		src := worldtest.AddSource(t, w, secret)
		reach := Reach(w, src)
		for _, share := range src.Shares {
			for name := range Targets(w, w.Hub) {
				target := TargetOf(w, w.Hub, name)
				if Judge(w, target, share).Rule != Granted {
					continue
				}
				granted++
				if !reach.Has(name) || (target.Type == Tenanted && !slices.Contains(w.Tree.MayMatch(share.Tenants), target.Chain[0])) {
					r.Fatalf("%s is granted, but MayMatch or Reach misses it: %v", name, sets.List(reach))
				}
			}
		}
	})
	if granted == 0 {
		t.Error("nobody was ever granted, so nothing was tested")
	}
}

func TestReachInAClusterIsWhoIsGrantedThere(t *testing.T) {
	in := func(region string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{"region": region}}
	}
	granted := 0
	rapid.Check(t, func(r *rapid.T) {
		w, tenants := worldtest.Sample(t), []string{"acme", "shop", "trial", "heir"}
		w.Members["eu"] = world.NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Labels: in("eu").MatchLabels}})
		for _, name := range tenants {
			tenant := w.Tree.Tenants[name].DeepCopy()
			tenant.Spec.Roles = nil
			tenant.Spec.MembersOnly = rapid.SampledFrom([]*bool{nil, new(true), new(false)}).Draw(r, "membersOnly")
			tenant.Spec.MemberSelector = rapid.SampledFrom([]*metav1.LabelSelector{nil, in("eu"), in("us")}).Draw(r, "memberSelector")
			w.Tree.SetTenant(tenant)
		}
		secret := sourcetest.Secret(rapid.SampledFrom([]string{"a=b", "/required=true"}).Draw(r, "annotation"))
		secret.Namespace = rapid.SampledFrom([]string{"garden", "tenant-acme"}).Draw(r, "namespace")
		src := worldtest.AddSource(t, w, secret)
		for _, c := range []*world.ClusterContents{w.Hub, world.NewClusterContents(cluster.Member("eu"), "hub"), world.OfflineClusterContents(cluster.Member("eu")), world.OfflineClusterContents(cluster.Member("deleted"))} {
			reach := ReachIn(w, c.ID, src)
			for _, name := range tenants {
				namespace := w.Tree.Tenants[name].NamespaceName
				gets := Entitled(w, TargetOf(w, c, namespace), src)
				if gets {
					granted++
				}
				if gets != reach.Has(namespace) && Entitled(w, TargetOf(w, w.Hub, namespace).InAnyCluster(), src) {
					r.Fatalf("%s is granted in %q: %t, but the reach there is %v", name, c.ID.MemberName(), gets, sets.List(reach))
				}
			}
		}
	})
	if granted == 0 {
		t.Error("nobody was ever granted, so nothing was tested")
	}
}

func TestNarrowAudienceHasASmallReach(t *testing.T) {
	for annotation, want := range map[string]string{
		"/tenants=allotment.dev/tenant=heir":               "tenant-heir",
		"/tenants=tier=gold,allotment.dev/tenant=trial":    "tenant-trial",
		"/tenants=tier=free,!x":                            "tenant-trial",
		"/tenants=acme.tree.allotment.dev/depth,tier=free": "tenant-trial",
		"/tenants=shop.tree.allotment.dev/depth":           "tenant-shop tenant-shop--api",
		"/namespaces=dev":                                  "dev",
		"/namespace-selector=allotment.dev/tls in (yes)":   "dev",
	} {
		w := worldtest.Sample(t)
		if got := strings.Join(sets.List(Reach(w, worldtest.AddSource(t, w, sourcetest.Secret(annotation)))), " "); got != want {
			t.Errorf("%s reaches %q, want %q", annotation, got, want)
		}
	}
}
