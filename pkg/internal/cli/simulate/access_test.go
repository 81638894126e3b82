package simulate

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

func TestRightsThatAreGivenAndTaken(t *testing.T) {
	binding := func(role, group string) string {
		return "roleRef: {kind: ClusterRole, name: " + role + "}, subjects: [{kind: Group, name: '" + group + "'}]"
	}
	role := func(verbs string) string {
		return "rules: [{apiGroups: [''], resources: [pods], verbs: [" + verbs + "]}]"
	}
	for name, c := range map[string]struct {
		kind                        kinds.ID
		before, after               string
		oldNamespace, loses, widens bool
	}{
		"a team in a new namespace":   {kinds.RoleBindings, "", binding("admin", "shop"), false, false, false},
		"everyone in a new namespace": {kinds.RoleBindings, "", binding("view", "system:authenticated"), false, false, true},
		"a team in an old namespace":  {kinds.RoleBindings, "", binding("view", "shop"), true, false, true},
		"another role":                {kinds.RoleBindings, binding("view", "shop"), binding("admin", "shop"), true, true, true},
		"more verbs":                  {kinds.Roles, role("get"), role("'*'"), true, false, true},
		"fewer verbs":                 {kinds.Roles, role("get, list"), role("get"), true, true, false},
		"another order":               {kinds.Roles, role("get, list"), role("list, get"), true, false, false},
	} {
		content := func(fields string) kinds.Content {
			return kinds.Content{Fields: snapshottest.FromYAML(t, "{kind: Any, "+fields+"}").Object}
		}
		var impact Impact
		impact.JudgeAccess(c.kind, content(c.before), content(c.after), c.oldNamespace)
		if impact.has(Removes) != c.loses || impact.has(Widens) != c.widens {
			t.Errorf("%s: got %+v", name, impact)
		}
	}
}
