package copies

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestUnobservedKindIsHeldButRolesStillRevoke(t *testing.T) {
	w, copied := worldWithCopy(t)
	live := NewLive(w)
	p := live.Planner(nil)
	live.Health.Unobserved[health.Watched{Cluster: cluster.Member("eu"), Resource: kinds.Secrets}] = health.Outage{Cause: "denied"}
	live.Health.Unobserved[health.Watched{Cluster: cluster.Hub, Resource: kinds.ConfigMaps}] = health.Outage{Cause: "denied"}
	assertStep(t, "another cluster, or kind", decideCertWith(p, nil), decide.Create, Wanted)
	live.Health.Unobserved[health.Watched{Cluster: cluster.Hub, Resource: kinds.Secrets}] = health.Outage{}
	assertStep(t, "no copy", decideCertWith(p, nil), decide.Hold, Unobserved)
	assertStep(t, "a copy that seems current", decideCertWith(p, copied), decide.Hold, Unobserved)
	key := worldtest.AddSource(t, w, rotated()).Key
	assertStep(t, "a stale copy", decideCertWith(p, copied), decide.Hold, Unobserved)
	w.Sources.DeleteSource(key)
	w.GoneSources.Insert(key)
	assertStep(t, "a source that seems gone", decideCertWith(p, copied), decide.Hold, Unobserved)
	w.Tree.Tenants["acme"].Spec.Roles = []string{}
	assertStep(t, "a refused role", decideCertWith(p, copied), decide.Delete, NotGranted)
}

func TestNewValueGoesOnlyToConfirmedRecipients(t *testing.T) {
	w, copied := worldWithCopy(t)
	live := NewLive(w)
	p := live.Planner(nil)
	w.Hub.Namespaces["tenant-shop"].Annotations = map[string]string{v1alpha1.AnnotationTenantUID: "shop"}
	confirmed := sets.New(audience.Recipient{Cluster: cluster.Member("eu"), UID: "shop"}, audience.Recipient{Cluster: cluster.Hub, UID: "acme"})
	live.ConfirmedFor[decideCertWith(p, nil).Source] = confirmed
	assertStep(t, "a current copy", decideCertWith(p, copied), decide.None, Wanted)
	worldtest.AddSource(t, w, rotated())
	assertStep(t, "no copy", decideCertWith(p, nil), decide.Hold, Unconfirmed)
	assertStep(t, "a stale copy", decideCertWith(p, copied), decide.Hold, Unconfirmed)
	worldtest.AddSource(t, w, sourcetest.Secret("/tenants=!tier"))
	assertStep(t, "a revocation", decideCertWith(p, copied), decide.Delete, NotGranted)
	worldtest.AddSource(t, w, rotated())
	confirmed.Insert(audience.Recipient{Cluster: cluster.Hub, UID: "shop"})
	assertStep(t, "once confirmed", decideCertWith(p, copied), decide.Update, Wanted)
}
