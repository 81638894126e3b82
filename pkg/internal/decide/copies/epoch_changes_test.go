package copies

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestChangesToEpochs(t *testing.T) {
	const noEntry, recorded, gone = "none", "recorded", "gone"
	for name, c := range map[string]struct {
		tenant  string
		before  *epochs.Entry
		want    string
		refused bool
	}{
		"a new Tenant":                {"acme", nil, recorded, false},
		"a Tenant that is recorded":   {"acme", &epochs.Entry{Holder: "acme"}, noEntry, false},
		"a Tenant that gets no value": {"closed", nil, noEntry, false},
		"a name that was another's":   {"acme", &epochs.Entry{Holder: "earlier", Previews: "acme"}, noEntry, true},
		"a Tenant that was deleted":   {"former", &epochs.Entry{Holder: "former"}, gone, false},
	} {
		w := worldtest.Sample(t)
		secret := sourcetest.Secret("/substitute=root=generated:a")
		secret.Type = v1alpha1.SecretTypeSeeded
		secret.Data[v1alpha1.SeedKey] = []byte(strings.Repeat("s", 32))
		if src := worldtest.AddSource(t, w, secret); !src.Generates() {
			t.Fatalf("the source generates no value: %s", src.Invalid)
		}
		history := epochs.History{Tenants: map[string]epochs.Entry{}}
		if c.before != nil {
			history.Tenants[c.tenant] = *c.before
		}
		changes, got := ChangesToEpochs(w, history), noEntry
		if entry, has := changes.Entries[c.tenant]; entry.Gone {
			got = gone
		} else if has && entry.Holder == c.tenant {
			got = recorded
		}
		if got != c.want || (len(changes.Refused) > 0) != c.refused {
			t.Errorf("%s: got %+v", name, changes)
		}
	}
}
