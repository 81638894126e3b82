package observe

import (
	"sync"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

func (s *Site) namespaceTable() table[*corev1.Namespace] {
	all := s.Cluster.Namespaces
	return table[*corev1.Namespace]{
		read: func(obj *corev1.Namespace) func() {
			name, ns := obj.Name, plan.ReadNamespace(obj)
			return func() { all[name] = ns; s.namespaceChanged(name) }
		},
		remove: func(k key) { delete(all, k.Name); s.namespaceChanged(k.Name) },
		version: func(k key) string {
			if ns := all[k.Name]; ns != nil {
				return ns.Version
			}
			return ""
		},
		versions: byName(all, func(ns *plan.Namespace) string { return ns.Version }),
	}
}

func (s *Site) namespaceChanged(name string) {
	v := s.view
	v.emit(Change{What: TargetChanged, Ref: plan.Ref{Namespace: name}})
	for _, claimant := range v.world.Claimants(name) {
		v.subtreeChanged(claimant)
	}
	if s == v.Hub {
		v.gate.namespaceChanged(name)
		if name == v.world.Garden {
			v.allChanged()
		}
	}
}

// Accounts stands in a Ref for the imagePullSecrets of a ServiceAccount, as opposed to a copied ServiceAccount.
const Accounts kinds.ID = "imagePullSecrets"

func (s *Site) accountTable() table[*corev1.ServiceAccount] {
	set := func(k key, account *plan.Account) {
		s.Cluster.SetAccount(k.Namespace, k.Name, account)
		s.slotChanged(plan.Ref{Kind: Accounts, Namespace: k.Namespace, Name: k.Name})
	}
	return table[*corev1.ServiceAccount]{
		read: func(obj *corev1.ServiceAccount) func() {
			k, account := keyOf(obj), s.view.Rules().ReadAccount(obj)
			return func() { set(k, account) }
		},
		remove: func(k key) { set(k, nil) },
		version: func(k key) string {
			if account := s.Cluster.Accounts[k.Namespace][k.Name]; account != nil {
				return account.Version
			}
			return ""
		},
		versions: func(yield func(key, string) bool) {
			for namespace, accounts := range s.Cluster.Accounts {
				for name, account := range accounts {
					if !yield(key{Namespace: namespace, Name: name}, account.Version) {
						return
					}
				}
			}
		},
	}
}

func (s *Site) copyTable(kind kinds.Kind) table[kinds.Object] {
	slot := func(k key) plan.Ref { return plan.Ref{Kind: kind.ID, Namespace: k.Namespace, Name: k.Name} }
	return table[kinds.Object]{
		read: func(obj kinds.Object) func() {
			ref, o := slot(keyOf(obj)), plan.ReadObject(kind, obj)
			o.Metadata = alike.share(ref.Local(), o.Metadata)
			return func() { s.setCopy(ref, o) }
		},
		remove: func(k key) {
			s.Cluster.SetObject(slot(k), nil)
			s.slotChanged(slot(k))
		},
		version: func(k key) string {
			if o := s.Cluster.Objects[k.Namespace][slot(k).Local()]; o != nil {
				return o.Version
			}
			return ""
		},
		versions: func(yield func(key, string) bool) {
			for namespace, objects := range s.Cluster.Objects {
				for name, o := range objects {
					if name.Kind == kind.ID && !yield(key{Namespace: namespace, Name: name.Name}, o.Version) {
						return
					}
				}
			}
		},
	}
}

func (s *Site) setCopy(slot plan.Ref, o *plan.Object) {
	o.Metadata = alike.share(slot.Local(), o.Metadata)
	slot.Name = unique.Make(slot.Name).Value()
	s.Cluster.SetObject(slot, o)
	s.slotChanged(slot)
}

func (s *Site) slotChanged(slot plan.Ref) {
	s.view.emit(Change{What: SlotChanged, Name: s.Cluster.Member, Ref: slot})
}

// alike lets the copies of one source share their labels and annotations, which
// would otherwise be most of the controller's memory.
var alike sharedMetadata

type sharedMetadata struct {
	lock  sync.Mutex
	last  map[plan.Name]*plan.Metadata
	since time.Time
}

func (s *sharedMetadata) share(name plan.Name, meta *plan.Metadata) *plan.Metadata {
	s.lock.Lock()
	defer s.lock.Unlock()
	if last := s.last[name]; last != nil && (last == meta || last.Equal(*meta)) {
		return last
	}
	// Names come and go, and starting over only costs some sharing.
	if time.Since(s.since) > time.Minute {
		s.last, s.since = map[plan.Name]*plan.Metadata{}, time.Now()
	}
	s.last[name] = meta
	return meta
}
