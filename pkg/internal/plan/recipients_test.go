package plan

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/source/sourcetest"
)

func TestReachCoversEveryoneWhoIsGranted(t *testing.T) {
	term := rapid.SampledFrom([]string{
		"tier", "!tier", "tier=gold", "tier!=gold", "tier in (free,gold)", "allotment.dev/self-made", "allotment.dev/self-made=true", "!allotment.dev/self-made",
		"allotment.dev/tenant=shop", "allotment.dev/tenant in (acme,heir)", "allotment.dev/tenant!=shop",
		"acme.tree.allotment.dev/depth=1", "shop.tree.allotment.dev/depth", "!shop.tree.allotment.dev/depth", "shop.tree.allotment.dev/depth!=0",
	})
	granted := 0
	rapid.Check(t, func(r *rapid.T) {
		w := sampleWorld(t)
		for _, name := range []string{"acme", "shop", "trial", "closed", "heir"} {
			tenant := w.Tenants[name].DeepCopy()
			tenant.Labels = rapid.SampledFrom([]map[string]string{nil, {"tier": "gold"}, {"tier": "free"}}).Draw(r, "labels")
			tenant.Spec.Parent = rapid.SampledFrom([]string{tenant.Spec.Parent, "", "acme", "shop"}).Draw(r, "parent")
			w.SetTenant(tenant)
		}
		secret := sourcetest.Secret("/tenants="+strings.Join(rapid.SliceOfN(term, 1, 2).Draw(r, "terms"), ","), rapid.SampledFrom([]string{
			"a=b", "/required=true", "/namespaces=dev,kube-system", "/namespaces=dev,p.*", "/namespace-selector=allotment.dev/tls",
		}).Draw(r, "more"))
		secret.Namespace = rapid.SampledFrom([]string{"garden", "garden", "tenant-acme"}).Draw(r, "namespace")
		src := addSource(t, w, secret)
		reach := w.Reach(src)
		for _, share := range src.Shares {
			for name := range w.Targets(w.Hub) {
				target := w.Target(w.Hub, name)
				if w.Judge(target, share).Rule != Granted {
					continue
				}
				if granted++; !reach.Has(name) || (target.Type == Tenanted && !slices.Contains(w.MayMatch(share.Tenants), target.Chain[0])) {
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
		w, tenants := sampleWorld(t), []string{"acme", "shop", "trial", "heir"}
		w.Members["eu"] = NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Labels: in("eu").MatchLabels}})
		for _, name := range tenants {
			tenant := w.Tenants[name].DeepCopy()
			tenant.Spec.Roles = nil
			tenant.Spec.MembersOnly = rapid.SampledFrom([]*bool{nil, new(true), new(false)}).Draw(r, "membersOnly")
			tenant.Spec.MemberSelector = rapid.SampledFrom([]*metav1.LabelSelector{nil, in("eu"), in("us")}).Draw(r, "memberSelector")
			w.SetTenant(tenant)
		}
		secret := sourcetest.Secret(rapid.SampledFrom([]string{"a=b", "/required=true"}).Draw(r, "annotation"))
		secret.Namespace = rapid.SampledFrom([]string{"garden", "tenant-acme"}).Draw(r, "namespace")
		src := addSource(t, w, secret)
		for _, c := range []*Cluster{w.Hub, NewCluster(cluster.Member("eu"), "hub"), OfflineCluster(cluster.Member("eu")), OfflineCluster(cluster.Member("deleted"))} {
			reach := w.ReachIn(c.ID, src)
			for _, name := range tenants {
				home := w.Tenants[name].Home
				gets := w.entitled(w.Target(c, home), src)
				if gets {
					granted++
				}
				if gets != reach.Has(home) && w.entitled(w.Target(w.Hub, home).Anywhere(), src) {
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
		w := sampleWorld(t)
		if got := strings.Join(sets.List(w.Reach(addSource(t, w, sourcetest.Secret(annotation)))), " "); got != want {
			t.Errorf("%s reaches %q, want %q", annotation, got, want)
		}
	}
}

func TestDependenciesAreTheChainItsNamespacesAndItsMembers(t *testing.T) {
	w := sampleWorld(t)
	acme := w.Tenants["acme"].DeepCopy()
	acme.ResourceVersion, acme.Spec.MemberSelector, w.Hub.Namespaces["garden"].Version = "1", &metav1.LabelSelector{}, "2"
	w.SetTenant(acme)
	w.Members["eu"] = NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{ResourceVersion: "3"}})
	w.DeleteTenant("closed")
	want := Dependencies{
		Recipients: sets.New(Recipient{cluster.Hub, "shop"}, Recipient{cluster.Member("eu"), "shop"}, Recipient{cluster.Hub, "dev"}),
		Tenants:    map[string]string{"acme": "1", "shop": ""},
		Namespaces: map[string]string{"garden": "2", "tenant-acme": "", "tenant-shop": "", "dev": ""},
		Members:    map[string]string{"eu": "3"},
	}
	got := w.DependenciesOf(sets.New("tenant-shop", "tenant-heir", "dev", "absent"), sets.New("tenant-acme"))
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(cluster.ID{})); diff != "" {
		t.Errorf("dependencies (-want +got):\n%s", diff)
	}
}

func TestNewValueGoesOnlyToConfirmedRecipients(t *testing.T) {
	w, copied := worldWithCopy(t)
	w.Hub.Namespaces["tenant-shop"].Annotations = map[string]string{v1alpha1.AnnotationTenantUID: "shop"}
	confirmed := sets.New(Recipient{cluster.Member("eu"), "shop"}, Recipient{cluster.Hub, "acme"})
	w.ConfirmedFor[decideCert(w, nil).Source] = confirmed
	assertStep(t, "a current copy", decideCert(w, copied), None, Wanted)
	addSource(t, w, rotated())
	assertStep(t, "no copy", decideCert(w, nil), Hold, Unconfirmed)
	assertStep(t, "a stale copy", decideCert(w, copied), Hold, Unconfirmed)
	addSource(t, w, sourcetest.Secret("/tenants=!tier"))
	assertStep(t, "a revocation", decideCert(w, copied), Delete, NotGranted)
	addSource(t, w, rotated())
	confirmed.Insert(Recipient{cluster.Hub, "shop"})
	assertStep(t, "once confirmed", decideCert(w, copied), Update, Wanted)
}
