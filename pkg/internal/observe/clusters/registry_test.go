package clusters

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// connections is a Membership. A member that is offline has a nil connection.
type connections map[cluster.ID]*state.Connection

func (c connections) Members() []cluster.ID {
	return slices.DeleteFunc(slices.Collect(maps.Keys(c)), cluster.ID.IsHub)
}

func (c connections) Connection(id cluster.ID) *state.Connection { return c[id] }

func (connections) Follow(context.Context, func(state.Change), ...state.ChangeType) {}

func TestValueLastsForAConnectionOrForAMember(t *testing.T) {
	paris := cluster.Member("paris")
	steps := []struct {
		name                        string
		change                      func(connections)
		perConnection, whileOffline string
	}{
		{"at first", func(connections) {}, "start hub", "start hub"},
		{"a member is added", func(c connections) { c[paris] = nil }, "", "start paris"},
		{"it is connected", func(c connections) { c[paris] = &state.Connection{} }, "start paris", ""},
		{"it is connected anew", func(c connections) { c[paris] = &state.Connection{} }, "stop paris, start paris", ""},
		{"it goes offline", func(c connections) { c[paris] = nil }, "stop paris", ""},
		{"it is deleted", func(c connections) { delete(c, paris) }, "", "stop paris"},
	}
	for _, whileOffline := range []bool{false, true} {
		var calls []string
		var registry *Registry[cluster.ID]
		present, contexts := connections{cluster.Hub: {}}, map[cluster.ID]context.Context{}
		registry = NewRegistry(present, Config[cluster.ID]{
			WhileOffline: whileOffline,
			New:          func(id cluster.ID, _ *state.Connection) cluster.ID { return id },
			Start: func(ctx context.Context, id cluster.ID) {
				if _, found := registry.Get(id); !found {
					t.Error("a value is started before Get finds it")
				}
				contexts[id] = ctx
				calls = append(calls, "start "+cmp.Or(id.MemberName(), "hub"))
			},
			Stop: func(id cluster.ID) {
				if contexts[id].Err() == nil {
					t.Error("a value is stopped before its context has ended")
				}
				calls = append(calls, "stop "+id.MemberName())
			},
		})
		for _, step := range steps {
			calls = nil
			step.change(present)
			registry.Sync(t.Context())
			want := step.perConnection
			if whileOffline {
				want = step.whileOffline
			}
			if got := strings.Join(calls, ", "); got != want {
				t.Errorf("WhileOffline=%t, %s: got %q, want %q", whileOffline, step.name, got, want)
			}
		}
	}
}
