package budget

import (
	"iter"
	"maps"

	"github.com/allotment-dev/allotment/pkg/internal/model/index"
)

// Ledger has the quotas of one cluster, by namespace.
type Ledger struct {
	// Quotas is changed through Set.
	Quotas map[string]*Quota
	// terminating has the last quota of each namespace that is, or may be, being deleted.
	// Kubernetes may delete the quota long before the volumes or the pods that it counted.
	terminating map[string]*Quota
	// charged has, for each tenant, the namespaces that name it in ChargedTo.
	charged index.Sets[string, string]
}

// NewLedger returns an empty ledger.
func NewLedger() *Ledger {
	return &Ledger{Quotas: map[string]*Quota{}, terminating: map[string]*Quota{}, charged: index.Sets[string, string]{}}
}

// ChargedQuota returns what a namespace is charged by: its quota, or the last that it had if it is being deleted.
func (l *Ledger) ChargedQuota(namespace string) *Quota {
	if q := l.Quotas[namespace]; q != nil {
		return q
	}
	return l.terminating[namespace]
}

// IsTerminating says whether a namespace is charged for a quota that has gone.
func (l *Ledger) IsTerminating(namespace string) bool { return l.terminating[namespace] != nil }

// Terminating yields the namespaces that are charged for a quota that has gone.
func (l *Ledger) Terminating() iter.Seq2[string, *Quota] { return maps.All(l.terminating) }

// Set records a namespace's quota. With nil, the namespace is no longer charged.
func (l *Ledger) Set(namespace string, q *Quota) { l.set(l.Quotas, namespace, q) }

// SetTerminating records what a namespace that is being deleted, and has no quota any more, is still charged.
func (l *Ledger) SetTerminating(namespace string, q *Quota) { l.set(l.terminating, namespace, q) }

func (l *Ledger) set(into map[string]*Quota, namespace string, q *Quota) {
	if old := l.ChargedQuota(namespace); old != nil {
		for _, tenant := range old.ChargedTo {
			l.charged.Delete(tenant, namespace)
		}
	}
	delete(l.Quotas, namespace)
	delete(l.terminating, namespace)
	if q != nil {
		into[namespace] = q
		for _, tenant := range q.ChargedTo {
			l.charged.Insert(tenant, namespace)
		}
	}
}
