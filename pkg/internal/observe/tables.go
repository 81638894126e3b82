package observe

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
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
		index:  byName(all, func(ns *plan.Namespace) string { return ns.Version }),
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
			k, account := kube.IdentityOf(obj).NamespacedName, s.view.Rules().ReadAccount(obj)
			return func() { set(k, account) }
		},
		remove: func(k key) { set(k, nil) },
		index:  byNamespace(s.Cluster.Accounts, func(a *plan.Account) string { return a.Version }),
	}
}

func (s *Site) copyTable(kind kinds.Kind) table[kinds.Object] {
	return table[kinds.Object]{
		read: func(obj kinds.Object) func() {
			slot, o := readCopy(kind, obj)
			return func() { s.setCopy(slot, o) }
		},
		remove: func(k key) { s.setCopy(plan.Ref{Kind: kind.ID, Namespace: k.Namespace, Name: k.Name}, nil) },
		index:  bySlot(s.Cluster.Objects, kind.ID, func(o *plan.Object) string { return o.Version }),
	}
}

func (s *Site) setCopy(slot plan.Ref, o *plan.Object) {
	s.Cluster.SetObject(slot, o)
	s.slotChanged(slot)
}

func (s *Site) slotChanged(slot plan.Ref) {
	s.view.emit(Change{What: SlotChanged, Name: s.Cluster.Member, Ref: slot})
}
