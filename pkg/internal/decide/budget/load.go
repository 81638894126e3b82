package budget

// load is what some namespaces take of one key. Usage can be above a limit, as when pods ran before the limit was set.
// There are two sums, because one team's excess usage must stop new grants, but must not stop another team from
// dividing the share that it has already.
type load struct {
	// limits counts the limits alone. total counts the usage instead, wherever that is higher.
	limits, total Amount
}

func (l load) plus(other load) load {
	return load{plus(l.limits, other.limits), plus(l.total, other.total)}
}

// atLeast returns the load with both sums raised to an amount, as a limit of that amount would raise them.
func (l load) atLeast(amount Amount) load {
	return load{larger(l.limits, amount), larger(l.total, amount)}
}

// upTo returns what a limit of this amount would add to the load.
func (l load) upTo(amount Amount) load {
	return load{excess(amount, l.limits), excess(amount, l.total)}
}

// charge is the most that the namespace may have or take of a key at present.
func (q *Quota) charge(key Key) load {
	return load{total: q.Used[key]}.atLeast(larger(q.Hard[key], q.Enforced[key]))
}

// chargeWithRaise is the charge for a quota that we do not write. Another leader may still make a raise that is
// announced on it, so that counts too.
func (q *Quota) chargeWithRaise(key Key) load { return q.charge(key).atLeast(q.RaisingTo[key]) }
