package readers

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// podRights are all the rights that count as running a pod beside an object. Whoever may change a pod or a workload
// decides what it runs, and whoever may enter a pod sees what it has mounted.
var podRights = []struct {
	resources []kinds.ID
	// verbs are those of requests that name no object, so a rule for certain names does not allow them.
	verbs []string
	// namedVerbs count for an object of any name, whether or not it exists and mounts anything today.
	namedVerbs []string
}{
	{
		resources: []kinds.ID{
			"pods", "replicationcontrollers", "replicasets.apps", kinds.Deployments, kinds.StatefulSets, kinds.DaemonSets,
			"jobs.batch", "cronjobs.batch", kinds.Rollouts,
		},
		verbs: []string{"create"}, namedVerbs: []string{"update", "patch"},
	},
	// A WebSocket starts with a GET, so get opens these too.
	{resources: []kinds.ID{"pods/exec", "pods/attach"}, namedVerbs: []string{"create", "get"}},
	{resources: []kinds.ID{"pods/ephemeralcontainers"}, namedVerbs: []string{"update", "patch"}},
}

// role is the rules of a Role or ClusterRole, and the answers that they have given so far.
type role struct {
	rules []rbacv1.PolicyRule
	ways  map[object.Name]Way
}

// mentions says whether a rule has the name among its resourceNames. All other names get the same answer.
func (r *role) mentions(name string) bool {
	return slices.ContainsFunc(r.rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.ResourceNames, name) })
}

// wayTo returns the most direct way in which the role lets its holder get at an object, or "" if there is none. An empty
// name stands for all names that no rule mentions.
func (r *role) wayTo(name object.Name) Way {
	way, known := r.ways[name]
	if known {
		return way
	}
	switch {
	case r.letsRead(name):
		way = Read
	case name.Kind.HasKeys() && slices.ContainsFunc(r.rules, letsRunPod):
		way = RunPod
	}
	if r.ways == nil {
		r.ways = map[object.Name]Way{}
	}
	r.ways[name] = way
	return way
}

// letsRead counts a list or watch of the whole namespace, and one that selects the object by its name.
func (r *role) letsRead(name object.Name) bool {
	var names []string
	if name.Name != "" {
		names = []string{name.Name}
	}
	return allows(r.rules, "get", name.Kind, names...) || slices.ContainsFunc([]string{"list", "watch"}, func(verb string) bool {
		return allows(r.rules, verb, name.Kind, noName) || allows(r.rules, verb, name.Kind, names...)
	})
}

func letsRunPod(rule rbacv1.PolicyRule) bool {
	// A rule allows the same for each of its names, so one of them can stand for all.
	someName := "any"
	if len(rule.ResourceNames) > 0 {
		someName = slices.Max(rule.ResourceNames)
	}
	for _, right := range podRights {
		for _, resource := range right.resources {
			allowsAny := func(verbs []string, name string) bool {
				return slices.ContainsFunc(verbs, func(verb string) bool { return allows([]rbacv1.PolicyRule{rule}, verb, resource, name) })
			}
			if allowsAny(right.verbs, noName) || someName != noName && allowsAny(right.namedVerbs, someName) {
				return true
			}
		}
	}
	return false
}

// noName is the name in a request that names no object. The authorizer compares it with resourceNames like any other,
// so a rule with the resourceName "" allows a create or a whole list.
const noName = ""

// allows says whether rules allow a verb for these names, or for every name if none is given.
func allows(rules []rbacv1.PolicyRule, verb string, resource kinds.ID, names ...string) bool {
	r := resource.GroupResource()
	covered, _ := validation.Covers(rules, []rbacv1.PolicyRule{{
		APIGroups: []string{r.Group}, Resources: []string{r.Resource}, Verbs: []string{verb}, ResourceNames: names,
	}})
	return covered
}
