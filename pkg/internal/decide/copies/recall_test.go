package copies

import (
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestRevokeSparesOnlyGuardRails(t *testing.T) {
	for _, c := range []struct {
		kind   kinds.ID
		policy string
		want   decide.Action
	}{
		{kinds.ConfigMaps, object.PolicyRequired, decide.Hold},
		{kinds.ConfigMaps, object.PolicyRetain, decide.Delete},
		{kinds.RoleBindings, "", decide.Delete},
		{kinds.Secrets, object.PolicyRequired, decide.Delete},
	} {
		w := worldtest.Sample(t)
		have := &world.Object{HasOwnID: true, Metadata: &object.Metadata{Annotations: map[string]string{v1alpha1.AnnotationCopyPolicy: c.policy}}}
		if got := Revoke(w, w.Hub, object.Key{Kind: c.kind}, have).Action; got != c.want {
			t.Errorf("%s with %q: %s, want %s", c.kind, c.policy, got, c.want)
		}
	}
}

func TestUnlistDropsOnlyWhatAllotmentAdded(t *testing.T) {
	account := &world.Account{PullSecrets: []string{"theirs", "goes", "stays"}, Added: []string{"goes", "stays"}}
	step, needed := DropPullSecrets(account, func(secret string) bool { return secret != "stays" })
	if !needed || !slices.Equal(step.PullSecrets, []string{"theirs", "stays"}) || !slices.Equal(step.Added, []string{"stays"}) {
		t.Errorf("got %+v", step)
	}
	if _, needed := DropPullSecrets(account, func(secret string) bool { return secret == "theirs" }); needed {
		t.Error("an entry that is not ours would be dropped")
	}
}
