package health

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestWhichOutagesConcernASourceAndATenant(t *testing.T) {
	word := func(v WatchStatus) string {
		switch {
		case v.Problem.Reason == v1alpha1.ReasonUnobserved && strings.Contains(v.Problem.Message, "denied"):
			return "lost"
		case v.Loading:
			return "loading"
		default:
			return v.Problem.Message
		}
	}
	for _, c := range []struct {
		watched               Watched
		cause, source, tenant string
	}{
		{Watched{cluster.Hub, kinds.Secrets}, "denied", "lost", "lost"},
		{Watched{cluster.Hub, kinds.Secrets}, "", "loading", "loading"},
		{Watched{cluster.Hub, kinds.ConfigMaps}, "denied", "", "lost"},
		{Watched{cluster.Hub, kinds.Tenants}, "denied", "lost", "lost"},
		{Watched{cluster.Hub, kinds.Deliveries}, "denied", "", ""},
		{Watched{cluster.Hub, kinds.RoleBindings}, "denied", "", ""},
		{Watched{cluster.Hub, kinds.ServiceAccounts}, "denied", "", "lost"},
		{Watched{cluster.Member("eu"), kinds.Secrets}, "", "", "loading"},
		{Watched{cluster.Member("us"), kinds.Secrets}, "denied", "lost", ""},
	} {
		w := worldtest.Sample(t)
		watches := NewWatches(w)
		w.Kinds[kinds.RoleBindings] = kinds.Kind{ID: kinds.RoleBindings}
		watches.Unobserved[c.watched] = Outage{c.cause}
		ofSource := word(watches.OfSource(kinds.Secrets, worldtest.AddSource(t, w, sourcetest.Secret())))
		ofTenant := word(watches.OfTenant(audience.TargetOf(w, w.Hub, "tenant-shop").Chain, []cluster.ID{cluster.Member("eu")}))
		if ofSource != c.source || ofTenant != c.tenant {
			t.Errorf("%+v: got %q and %q", c, ofSource, ofTenant)
		}
	}
}
