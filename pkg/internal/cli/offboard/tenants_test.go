package offboard

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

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
