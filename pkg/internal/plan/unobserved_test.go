package plan

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/source/sourcetest"
)

func TestUnobservedKindIsHeldButRolesStillRevoke(t *testing.T) {
	w, copied := worldWithCopy(t)
	w.Unobserved[Watched{cluster.Member("eu"), kinds.Secrets}], w.Unobserved[Watched{cluster.Hub, kinds.ConfigMaps}] = Outage{"denied"}, Outage{"denied"}
	assertStep(t, "another cluster, or kind", decideCert(w, nil), Create, Wanted)
	w.Unobserved[Watched{cluster.Hub, kinds.Secrets}] = Outage{}
	assertStep(t, "no copy", decideCert(w, nil), Hold, Unobserved)
	assertStep(t, "a copy that seems current", decideCert(w, copied), Hold, Unobserved)
	key := addSource(t, w, rotated()).Key
	assertStep(t, "a stale copy", decideCert(w, copied), Hold, Unobserved)
	w.DeleteSource(key)
	w.Gone.Insert(key)
	assertStep(t, "a source that seems gone", decideCert(w, copied), Hold, Unobserved)
	w.Tenants["acme"].Spec.Roles = []string{}
	assertStep(t, "a refused role", decideCert(w, copied), Delete, NotGranted)
}

func TestWhichOutagesConcernASourceAndATenant(t *testing.T) {
	word := func(v Visibility) string {
		switch {
		case v.Lost.Reason == v1alpha1.ReasonUnobserved && strings.Contains(v.Lost.Message, "denied"):
			return "lost"
		case v.Loading:
			return "loading"
		default:
			return v.Lost.Message
		}
	}
	for _, c := range []struct {
		watched               Watched
		cause, source, tenant string
	}{
		{Watched{cluster.Hub, kinds.Secrets}, "denied", "lost", "lost"},
		{Watched{cluster.Hub, kinds.Secrets}, "", "loading", "loading"},
		{Watched{cluster.Hub, kinds.ConfigMaps}, "denied", "", "lost"},
		{Watched{cluster.Hub, Tenants}, "denied", "lost", "lost"},
		{Watched{cluster.Hub, Deliveries}, "denied", "", ""},
		{Watched{cluster.Hub, kinds.RoleBindings}, "denied", "", ""},
		{Watched{cluster.Hub, kinds.ServiceAccounts}, "denied", "", "lost"},
		{Watched{cluster.Member("eu"), kinds.Secrets}, "", "", "loading"},
		{Watched{cluster.Member("us"), kinds.Secrets}, "denied", "lost", ""},
	} {
		w := sampleWorld(t)
		w.Kinds[kinds.RoleBindings], w.Unobserved[c.watched] = kinds.Kind{ID: kinds.RoleBindings}, Outage{c.cause}
		ofSource := word(w.VisibilityOfSource(kinds.Secrets, addSource(t, w, sourcetest.Secret())))
		ofTenant := word(w.VisibilityOfTenant(w.Target(w.Hub, "tenant-shop").Chain, []cluster.ID{cluster.Member("eu")}))
		if ofSource != c.source || ofTenant != c.tenant {
			t.Errorf("%+v: got %q and %q", c, ofSource, ofTenant)
		}
	}
}
