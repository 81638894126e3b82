package who

import (
	"cmp"
	"context"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	rbacvalidation "k8s.io/component-helpers/auth/rbac/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// Answer is what `allotment who` prints.
type Answer struct {
	Source    string           `json:"source"`
	Copies    []Holder         `json:"copies"`
	Workloads []usage.Workload `json:"workloads"`
	Unseen    []usage.Gap      `json:"unseen,omitempty"`
	Caveat    string           `json:"caveat"`

	// foreign says that the object is no source.
	foreign bool
}

// Holder is a copy, and who may read it.
type Holder struct {
	usage.Copy
	Tenant  string   `json:"tenant,omitempty"`
	Wave    int      `json:"wave,omitempty"`
	Readers []Reader `json:"readers,omitempty"`
}

// Reader is a subject of spec.access whose role lets it read the copy.
type Reader struct {
	v1alpha1.Subject
	ClusterRole string `json:"clusterRole"`
	// Tenant is the Tenant whose spec.access names the subject.
	Tenant string `json:"tenant"`
}

// describe adds to each copy its tenant, its wave and its readers. mayRead says whether a ClusterRole lets its holder
// read an object, in the hub or in a member.
func describe(u snapshot.SourceUsage, key object.Key, mayRead func(id cluster.ID, clusterRole, name string) bool) Answer {
	a := Answer{Source: u.Label(key), Copies: []Holder{}, Workloads: u.Workloads, Unseen: u.Gaps, Caveat: snapshot.UsageCaveat, foreign: u.Foreign}
	for _, c := range u.Copies {
		target := u.TargetIn(c.Cluster, c.Namespace)
		h := Holder{Copy: c, Wave: audience.WaveOf(target, u.Source)}
		for _, t := range target.Chain {
			h.Tenant = cmp.Or(h.Tenant, t.Name)
			for _, access := range t.Spec.Access {
				if target.Type != audience.Tenanted || !mayRead(c.Cluster, access.ClusterRole, c.Name) {
					continue
				}
				for _, subject := range access.Subjects {
					h.Readers = append(h.Readers, Reader{subject, access.ClusterRole, t.Name})
				}
			}
		}
		a.Copies = append(a.Copies, h)
	}
	return a
}

// readAccess returns a mayRead for describe that reads each ClusterRole from its cluster. If we cannot read a role, we
// assume that it lets its holder read the copy.
func readAccess(ctx context.Context, seen *snapshot.Snapshot, kind kinds.Kind) func(id cluster.ID, clusterRole, name string) bool {
	type access struct {
		cluster           cluster.ID
		clusterRole, name string
	}
	known := map[access]bool{}
	return func(id cluster.ID, clusterRole, name string) bool {
		question := access{id, clusterRole, name}
		if _, asked := known[question]; !asked {
			role, err := seen.ClusterOf(id).Client.ClusterRoles().Get(ctx, "", clusterRole)
			known[question] = (err != nil && !apierrors.IsNotFound(err)) || letsRead(role.Rules, kind.ID, name)
		}
		return known[question]
	}
}

// letsRead says whether rules allow reading an object. The right to create pods or workloads counts too, because a pod
// can mount any Secret or ConfigMap in its namespace.
func letsRead(rules []rbacv1.PolicyRule, kind kinds.ID, name string) bool {
	allows := func(id kinds.ID, verb string, names ...string) bool {
		r := id.GroupResource()
		covered, _ := rbacvalidation.Covers(rules, []rbacv1.PolicyRule{{APIGroups: []string{r.Group}, Resources: []string{r.Resource}, Verbs: []string{verb}, ResourceNames: names}})
		return covered
	}
	mayRead := allows(kind, "get", name) || allows(kind, "list", name) || allows(kind, "watch", name)
	makesPods := append([]kinds.ID{"pods", "jobs.batch"}, kinds.Workloads...)
	return mayRead || (kind.HasKeys() && slices.ContainsFunc(makesPods, func(id kinds.ID) bool { return allows(id, "create") }))
}
