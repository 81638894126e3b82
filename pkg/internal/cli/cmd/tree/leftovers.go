package tree

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// LeftoverType says how something came to be left behind.
type LeftoverType string

// The types of leftover.
const (
	// RetainedNamespace is labelled for a Tenant that is gone, or has another namespace.
	RetainedNamespace LeftoverType = "RetainedNamespace"
	// DeselectedNamespace is in a member that its Tenant no longer selects.
	DeselectedNamespace LeftoverType = "DeselectedNamespace"
	// OrphanedCopy is held because its source is gone.
	OrphanedCopy LeftoverType = "OrphanedCopy"
	// ProtectedCopy is no longer wanted, and is held until someone confirms its removal.
	ProtectedCopy LeftoverType = "ProtectedCopy"
	// RetainedCopy has lost its marks, under deletion-policy Retain.
	RetainedCopy LeftoverType = "RetainedCopy"
)

// Leftover is something that Allotment made and no longer looks after.
type Leftover struct {
	Type      LeftoverType `json:"type"`
	Cluster   cluster.ID   `json:"member,omitzero"`
	Namespace string       `json:"namespace"`
	// Tenant and Copies are set for a namespace.
	Tenant string `json:"tenant,omitempty"`
	Copies int    `json:"copies,omitempty"`
	// Name and Source are set for a copy.
	Name   string `json:"name,omitempty"`
	Source string `json:"source,omitempty"`
	// Remedy is set for a protected copy.
	Remedy string `json:"remedy,omitempty"`
}

func (b *builder) addLeftover(what LeftoverType, view *snapshot.ClusterView, namespace string, l Leftover) {
	l.Type = what
	l.Cluster, l.Namespace = view.ID, namespace
	b.Leftovers = append(b.Leftovers, l)
}

func (b *builder) addLeftoverNamespace(view *snapshot.ClusterView, target audience.Target) {
	ns := target.Namespace
	if ns == nil || ns.Terminating || ns.Annotations[v1alpha1.AnnotationHub] != view.HubID {
		return
	}
	name := ns.Labels[v1alpha1.LabelTenant]
	switch t := b.World.Tree.Tenants[name]; {
	case target.Type == audience.Deselected:
		b.addLeftover(DeselectedNamespace, view, target.Name, Leftover{Tenant: name})
	case target.Type == audience.Ignored && name != "" && (t == nil || t.NamespaceName != target.Name):
		b.addLeftover(RetainedNamespace, view, target.Name, Leftover{Tenant: name, Copies: len(view.Copies(target.Name))})
	}
}

func (b *builder) addRetainedCopies(view *snapshot.ClusterView) {
	var keys []object.Key
	for key, o := range view.Others {
		if o.Annotations[v1alpha1.AnnotationRetainedFrom] != "" && o.Annotations[v1alpha1.AnnotationHub] == view.HubID && b.shows(key.Namespace) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, object.Key.Compare)
	for _, key := range keys {
		source := b.World.Kinds[key.Kind].GVK.Kind + " " + view.Others[key].Annotations[v1alpha1.AnnotationRetainedFrom]
		b.addLeftover(RetainedCopy, view, key.Namespace, Leftover{Name: key.Name, Source: source})
	}
}
