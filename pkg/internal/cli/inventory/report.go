// Package inventory is what `allotment report` has found: every source with its age, its expiry, its copies, their
// readers, and the workloads that may still have an old value. It holds no value and no digest.
//
// Start with Report in report.go. read.go fills it from the clusters, and the package page draws it.
package inventory

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// Report is the estate at one moment. Its JSON is what `allotment report -o json` prints.
type Report struct {
	MadeAt time.Time `json:"madeAt"`
	// Tenant and OlderThan repeat the flags that have narrowed the report.
	Tenant    string `json:"tenant,omitempty"`
	OlderThan string `json:"olderThan,omitempty"`
	// Clusters has the hub, and then the members by name, also those that could not be read.
	Clusters []Cluster `json:"clusters"`
	// Attention is sorted by concern, in the order of Concerns.
	Attention []Finding `json:"attention"`
	// Sources is sorted by label.
	Sources []Source `json:"sources"`
	// Tenants has each tenant after its parent, in the order in which a tree is drawn.
	Tenants []Tenant `json:"tenants"`
	// Unseen is what could not be read, so that the report may be incomplete.
	Unseen []usage.Gap `json:"unseen,omitempty"`
	// Caveats say what no report can show.
	Caveats []string `json:"caveats"`

	doubts map[Concern]string
}

// Cluster is the hub or a member.
type Cluster struct {
	ID cluster.ID `json:"member,omitzero"`
	// Server is the address of the API server. It may be empty for a member.
	Server string `json:"server,omitempty"`
	Read   bool   `json:"read"`
	// Readers can get at copies in every namespace of the cluster. They are not repeated for each copy. Only has labels of sources.
	Readers []readers.WideReader `json:"readers,omitempty"`
	// Components are Kubernetes' own readers, which Readers leaves out.
	Components []readers.WideReader `json:"components,omitempty"`
	// ReadersUnknown says that there may be more, because some of the cluster's RBAC could not be read.
	ReadersUnknown bool `json:"readersUnknown,omitempty"`
}

// Concern is why something needs attention.
type Concern string

// The concerns.
const (
	Overdue  Concern = "overdue"
	Expiring Concern = "expiring"
	Halted   Concern = "halted"
	Held     Concern = "held"
	NotReady Concern = "not ready"
	// OldValue is about a source whose earlier value a copy or a workload may still have.
	OldValue Concern = "old value"
)

// Concerns has all concerns, the most urgent first.
var Concerns = []Concern{Overdue, Expiring, Halted, Held, NotReady, OldValue}

// Finding is one thing that needs attention. Exactly one of Source, Tenant and Member is set.
type Finding struct {
	Concern Concern `json:"concern"`
	// Source is the label of one of the report's sources.
	Source  string `json:"source,omitempty"`
	Tenant  string `json:"tenant,omitempty"`
	Member  string `json:"member,omitempty"`
	Message string `json:"message"`
}

// Source is one source, and all that has come of it.
type Source struct {
	// Label is unique, and reads "Secret garden/db".
	Label     string `json:"source"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Role      string `json:"role,omitempty"`
	// Reason and Message are those of the Delivery's condition Ready. They are empty if that is unknown.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`

	// ChangedAt is when the content last changed, and is zero if that is unknown. With MayBeOlder, the age is shown
	// as "at least".
	ChangedAt  time.Time `json:"changedAt,omitzero"`
	MayBeOlder bool      `json:"mayBeOlder,omitempty"`
	// OverdueAt is when the content passes its max-age, if it has one.
	OverdueAt time.Time `json:"overdueAt,omitzero"`
	// ExpiresAt is zero if nothing in the source ends. ExpiresBy is "Certificate", "Lease" or "Annotation".
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
	ExpiresBy string    `json:"expiresBy,omitempty"`
	// EarlierExpiresAt is the first end among the earlier values that a copy or a workload may still hold.
	EarlierExpiresAt time.Time `json:"earlierExpiresAt,omitzero"`
	Overdue          bool      `json:"overdue"`
	Expiring         bool      `json:"expiring"`

	// Readers can get at the source itself, by a binding in its namespace.
	Readers        []readers.Reader `json:"readers,omitempty"`
	ReadersUnknown bool             `json:"readersUnknown,omitempty"`
	// Copies is sorted by cluster, namespace and name.
	Copies []Copy `json:"copies"`
	// CopiesUnknown says that there may be more, because neither the copies nor the source's audience could be read.
	CopiesUnknown bool `json:"copiesUnknown,omitempty"`
	// CurrentWorkloads counts the workloads that have the present value. OldWorkloads lists all others.
	CurrentWorkloads int              `json:"currentWorkloads"`
	OldWorkloads     []usage.Workload `json:"oldWorkloads"`
	// WorkloadsUnknown says that there may be more, because the pods beside some copy could not be judged.
	WorkloadsUnknown bool `json:"workloadsUnknown,omitempty"`

	key      object.Key
	lifetime v1alpha1.DeliveryLifetime
	// isFromAbove says that the report is about a subtree, and that the source is outside it.
	isGone, isFromAbove bool
}

// Copy is a recipient's copy of a source.
type Copy struct {
	Cluster   cluster.ID `json:"member,omitzero"`
	Namespace string     `json:"namespace"`
	// Tenant is empty for a plain namespace.
	Tenant string `json:"tenant,omitempty"`
	Name   string `json:"name"`
	// State is unknown if the copy could not be read, and only the source's audience says that it should be there.
	State rotation.Value `json:"state"`
	// Readers can get at the copy by a binding in its namespace. Copies with the same readers may share the slice.
	Readers        []readers.Reader `json:"readers,omitempty"`
	ReadersUnknown bool             `json:"readersUnknown,omitempty"`

	// since is when the copy got its content.
	since world.Stamp
}

func (c Copy) isOld() bool { return c.State == rotation.Old || c.State == rotation.Retained }

// Tenant is one node of the tree.
type Tenant struct {
	Name   string `json:"name"`
	Parent string `json:"parent,omitempty"`
	// Depth is 0 for a tenant at the top of the report.
	Depth int `json:"-"`
	// Namespace is empty for a folder.
	Namespace string `json:"namespace,omitempty"`
	Ready     bool   `json:"ready"`
	// Reason and Message say why a tenant is not ready.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Budget has a line for each resource in the tenant's own spec.quota, and for each cluster.
	Budget []BudgetLine `json:"budget,omitempty"`
}

// BudgetLine says how much a subtree uses of one resource.
type BudgetLine struct {
	Cluster  cluster.ID `json:"member,omitzero"`
	Resource string     `json:"resource"`
	Used     string     `json:"used"`
	Granted  string     `json:"granted"`
	// Share is Used divided by Granted. It is above 1 for a subtree that is over its budget.
	Share float64 `json:"-"`
}
