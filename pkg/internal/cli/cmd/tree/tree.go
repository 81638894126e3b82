package tree

import (
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

// Tree is the answer of `allotment tree`.
type Tree struct {
	Tenants []*Node `json:"tenants"`
	// PlainNamespaces counts the copies in each plain namespace that has any.
	PlainNamespaces map[string]int `json:"plainNamespaces,omitempty"`
	HeldSources     []HeldSource   `json:"heldSources,omitempty"`
	Leftovers       []Leftover     `json:"leftovers,omitempty"`
	// WithoutTenant has the Subtenants that have no tenant, for example because they have expired.
	WithoutTenant []SubtenantWithoutTenant `json:"subtenantsWithoutTenant,omitempty"`
	// Charges is set only for --quota.
	Charges  []snapshot.LeftoverCharge `json:"charges,omitempty"`
	Warnings []string                  `json:"warnings,omitempty"`

	selection    selection
	copiesUnread bool
}

// Node is one tenant.
type Node struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	// Folder says that the tenant has no namespace, and so no counts.
	Folder    bool `json:"folder,omitempty"`
	Protected bool `json:"protected,omitempty"`
	// Counts is nil if the copies could not be read.
	*Counts
	// Quota sums up the hub's quotas. Lines has the details, for --quota.
	Quota     *v1alpha1.QuotaAmounts `json:"quota,omitempty"`
	Lines     []snapshot.QuotaLine   `json:"quotaDetails,omitempty"`
	ExpiresAt *metav1.Time           `json:"expiresAt,omitempty"`
	Ready     metav1.ConditionStatus `json:"ready"`
	Reason    string                 `json:"reason,omitempty"`
	Message   string                 `json:"message,omitempty"`
	Members   []MemberCounts         `json:"members,omitempty"`
	Children  []*Node                `json:"children,omitempty"`
}

// Counts says how many copies a namespace has, and how many it should have.
type Counts struct {
	Copies int `json:"copies"`
	Wanted int `json:"wanted"`
}

// MemberCounts is a tenant's namespace in a member.
type MemberCounts struct {
	Name string `json:"name"`
	// Counts is nil if the member could not be read.
	*Counts
}

// HeldSource is a source whose copies are left as they are.
type HeldSource struct {
	Source  string `json:"source"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

type builder struct {
	*snapshot.Snapshot
	Tree
	drawn sets.Set[string]
	// shownTenants are the tenants that are shown, and shownNamespaces their namespaces. Both are nil if all are.
	shownTenants, shownNamespaces sets.Set[string]
	// counts are by cluster, then by tenant.
	counts map[cluster.ID]map[string]Counts
	// reported takes the place of counts if the copies were not read.
	reported reportedCounts
	// lines and expiries are by tenant.
	lines    map[string][]snapshot.QuotaLine
	expiries map[string]*metav1.Time
}

// describeTenants covers the Tenants that were chosen.
func describeTenants(s *snapshot.Snapshot, choice selection) Tree {
	b := builder{Snapshot: s, drawn: sets.Set[string]{}, counts: map[cluster.ID]map[string]Counts{}}
	b.Tree = Tree{Tenants: []*Node{}, Warnings: append(s.UnreadMembers(), s.MissingRights...), selection: choice, copiesUnread: s.CopiesUnread}
	roots, some := b.roots()
	if some {
		b.shownTenants, b.shownNamespaces = sets.Set[string]{}, sets.Set[string]{}
	}
	for _, root := range roots {
		for _, t := range s.World.Tree.Subtree(root.Name) {
			b.shownTenants.Insert(t.Name)
			b.shownNamespaces.Insert(t.NamespaceName)
		}
	}
	for _, view := range s.Clusters {
		b.addCluster(view)
	}
	b.addHeldSources()
	b.warnOfUnobserved()
	b.addSubtenants()
	b.addBudgets()
	if s.CopiesUnread {
		b.reported = newReportedCounts(s)
	}
	if some {
		for _, root := range roots {
			b.Tenants = append(b.Tenants, b.node(root))
		}
		return b.Tree
	}
	names := slices.Sorted(maps.Keys(s.World.Tree.Tenants))
	for _, name := range names {
		if t := s.World.Tree.Tenants[name]; s.World.Tree.Tenants[t.Spec.Parent] == nil {
			b.Tenants = append(b.Tenants, b.node(t))
		}
	}
	for _, name := range names {
		if !b.drawn.Has(name) {
			b.Tenants = append(b.Tenants, b.node(b.onCycle(s.World.Tree.Tenants[name])))
		}
	}
	return b.Tree
}

// onCycle takes a tenant whose ancestors form a cycle, and returns its nearest ancestor on the cycle, or itself.
func (b *builder) onCycle(t *tenancy.Tenant) *tenancy.Tenant {
	for seen := (sets.Set[string]{}); !seen.Has(t.Name); t = b.World.Tree.Tenants[t.Spec.Parent] {
		seen.Insert(t.Name)
	}
	return t
}

func (b *builder) shows(namespace string) bool {
	return b.shownNamespaces == nil || b.shownNamespaces.Has(namespace)
}

func (b *builder) addCluster(view *snapshot.ClusterView) {
	if !b.CopiesUnread {
		b.counts[view.ID] = map[string]Counts{}
	}
	for _, name := range sets.List(audience.Targets(b.World, view.ClusterContents)) {
		if !b.shows(name) {
			continue
		}
		target := audience.TargetOf(b.World, view.ClusterContents, name)
		b.addLeftoverNamespace(view, target)
		if b.CopiesUnread {
			continue
		}
		switch counts := b.count(view, target); {
		case target.Type == audience.Tenanted:
			b.counts[view.ID][target.Chain[0].Name] = counts
		case target.Type == audience.Plain && counts.Copies > 0:
			if b.PlainNamespaces == nil {
				b.PlainNamespaces = map[string]int{}
			}
			b.PlainNamespaces[name] = counts.Copies
		}
	}
	b.addRetainedCopies(view)
}

func (b *builder) count(view *snapshot.ClusterView, target audience.Target) (counts Counts) {
	for _, step := range b.StepsIn(view, target) {
		if step.Source.Name == "" {
			continue // An access RoleBinding, or somebody's clone.
		}
		if step.Have.IsCopy(view.HubID) {
			counts.Copies++
		}
		if step.IsWanted() {
			counts.Wanted++
		}
		if step.Orphaned() {
			b.addLeftover(OrphanedCopy, view, target.Name, Leftover{Name: step.Key.Name, Source: b.Label(step.Source)})
		} else if step.Why == copies.RemovalHeld {
			b.addLeftover(ProtectedCopy, view, target.Name, Leftover{Name: step.Key.Name, Source: b.Label(step.Source), Remedy: copies.RemedyForRemovalHeld(b.World, step.Source)})
		}
	}
	return counts
}

func (b *builder) addHeldSources() {
	if problem := b.World.GardenProblem(); problem.IsSet() {
		b.Warnings = append(b.Warnings, problem.Message)
	}
	if b.World.GardenPaused() {
		b.Warnings = append(b.Warnings, b.World.GardenPause().Message)
		return
	}
	if b.CopiesUnread {
		b.addHeldDeliveries()
		return
	}
	for _, key := range slices.SortedFunc(maps.Keys(b.World.Sources.ByKey), object.Key.Compare) {
		if hold := b.World.SourceHold(b.World.Sources.ByKey[key]); hold.IsSet() && (key.Namespace == b.World.Rules.Garden || b.shows(key.Namespace)) {
			b.HeldSources = append(b.HeldSources, HeldSource{b.Label(key), hold.Reason, hold.Message})
		}
	}
}

// addHeldDeliveries finds the held sources from their Deliveries, for a user who may not read the sources.
func (b *builder) addHeldDeliveries() {
	for _, d := range b.HeldDeliveries {
		if ready := condition.Ready(d.Status.Conditions); d.Namespace == b.World.Rules.Garden || b.shows(d.Namespace) {
			b.HeldSources = append(b.HeldSources, HeldSource{"Delivery " + d.Namespace + "/" + d.Name, ready.Reason, ready.Message})
		}
	}
}

// warnOfUnobserved warns that copies which are there may be stale, once for each cause.
func (b *builder) warnOfUnobserved() {
	counts := map[string]int{}
	for _, d := range b.UnobservedDeliveries {
		if d.Namespace == b.World.Rules.Garden || b.shows(d.Namespace) {
			counts[condition.Ready(d.Status.Conditions).Message]++
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(counts)) {
		b.Warnings = append(b.Warnings, fmt.Sprintf("The copies of %s are not known to be current: %s", console.Count(counts[cause], "source"), cause))
	}
}

// nodeOf describes a Tenant as far as the object itself says.
func nodeOf(t *tenancy.Tenant) *Node {
	n := &Node{Name: t.Name, Namespace: t.NamespaceName, Folder: t.Spec.Folder, Protected: t.Status.Protected}
	n.setReady(&t.ObjectMeta, t.Status.ObservedGeneration, t.Status.Conditions)
	if t.Status.Quota != nil {
		n.Quota = &t.Status.Quota.QuotaAmounts
	}
	return n
}

func (b *builder) countsOf(id cluster.ID, chain tenancy.Chain) *Counts {
	if b.CopiesUnread {
		return b.reported.of(id, chain)
	}
	if counts, read := b.counts[id]; read {
		return new(counts[chain[0].Name])
	}
	return nil
}

func (b *builder) node(t *tenancy.Tenant) *Node {
	b.drawn.Insert(t.Name)
	n := nodeOf(t)
	n.Lines, n.ExpiresAt = b.lines[t.Name], b.expiries[t.Name]
	if chain, _ := b.World.Tree.Chain(t); !n.Folder {
		n.Counts = b.countsOf(cluster.Hub, chain)
		selected, _ := b.World.MembersOf(chain)
		for _, id := range selected {
			n.Members = append(n.Members, MemberCounts{id.MemberName(), b.countsOf(id, chain)})
		}
	}
	for _, child := range b.World.Tree.Children(t.Name) {
		if !b.drawn.Has(child) {
			n.Children = append(n.Children, b.node(b.World.Tree.Tenants[child]))
		}
	}
	return n
}

func (n *Node) setReady(obj *metav1.ObjectMeta, observed int64, conditions []metav1.Condition) {
	n.Ready, n.Reason, n.Message = snapshot.ReadyOf(obj, observed, conditions)
}
