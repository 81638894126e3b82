package budget

// load is what some namespaces take of one key. Usage can be above a limit, as when pods ran before it was set. The two
// sums are kept apart so that one team's usage stops new shares, but not another team from dividing the share that it has.
type load struct {
	// limits counts the limits alone. total counts the usage instead, wherever that is higher.
	limits, total Amount
}

func (l load) plus(other load) load {
	return load{plus(l.limits, other.limits), plus(l.total, other.total)}
}

// atLeast is the load with a limit of this amount.
func (l load) atLeast(amount Amount) load {
	return load{larger(l.limits, amount), larger(l.total, amount)}
}

// upTo is what a limit of this amount would add.
func (l load) upTo(amount Amount) load {
	return load{excess(amount, l.limits), excess(amount, l.total)}
}

// charge is the most that the namespace may have or take of a key at present.
func (q *Quota) charge(key Key) load {
	return load{total: q.Used[key]}.atLeast(larger(q.Hard[key], q.Enforced[key]))
}

// fixedCharge is for a quota that we do not write. A raise that is announced on it may still come from another leader.
func (q *Quota) fixedCharge(key Key) load { return q.charge(key).atLeast(q.RaisingTo[key]) }
