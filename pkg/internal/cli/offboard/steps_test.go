package offboard

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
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
	step, needed := copies.Unlist(account, func(secret string) bool { return secret != "stays" })
	if !needed || !slices.Equal(step.PullSecrets, []string{"theirs", "stays"}) || !slices.Equal(step.Added, []string{"stays"}) {
		t.Errorf("got %+v", step)
	}
	if _, needed := copies.Unlist(account, func(secret string) bool { return secret == "theirs" }); needed {
		t.Error("an entry that is not ours would be dropped")
	}
}

func TestWhichSourcesAreLeftWithoutRecipient(t *testing.T) {
	const onlyTrial = "/tenants=tier=free"
	for name, c := range map[string]struct {
		annotations  []string
		copied, want bool
	}{
		"its only tenant leaves":        {annotations: []string{onlyTrial}, want: true},
		"other tenants get it":          {},
		"a plain namespace gets it":     {annotations: []string{onlyTrial, "/namespaces=dev"}},
		"it never had a recipient":      {annotations: []string{"/tenants=tier=none"}},
		"its tenant has gone already":   {annotations: []string{"/tenants=tier=none"}, copied: true, want: true},
		"its audience cannot be parsed": {annotations: []string{"/tenants=tier: free"}, copied: true},
	} {
		w, copied := worldtest.Sample(t), sets.Set[object.Key]{}
		src := worldtest.AddSource(t, w, sourcetest.Secret(c.annotations...))
		if c.copied {
			copied.Insert(src.Key)
		}
		if got := LeftWithoutRecipient(w, sets.New("tenant-trial"), copied); slices.Contains(got, src.Key) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
