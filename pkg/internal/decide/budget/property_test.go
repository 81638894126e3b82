package budget

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

var seeds = flag.Uint64("seeds", 150, "How many random histories to play")

var keys = []Key{"c", "m"}

// play is one random history. Its leaders see the Tenants and the quotas of any earlier moments, and their
// writes arrive late and in any order, as those of leaders that overlap do.
type play struct {
	*testing.T
	*simCluster
	dice *rand.Rand
	past []*simCluster
	// sent has the writes that are on their way.
	sent []QuotaStep
	// raises counts the raises that were judged, and underFolders how often one was held against a folder's budget.
	raises, underFolders int
}

func TestPromiseHoldsUnderRandomHistories(t *testing.T) {
	raises, underFolders := 0, 0
	for seed := range *seeds {
		p := &play{T: t, simCluster: newSimCluster(), dice: rand.New(rand.NewPCG(seed, 0))}
		p.add(seed%3 == 0, "root", "c=24,m=24", "c=1")
		for range 500 {
			p.past = append(p.past, p.clone())
			p.step()
		}
		p.checkEnd()
		raises += p.raises
		underFolders += p.underFolders
		if t.Failed() {
			t.Fatalf("with the seed %d", seed)
		}
	}
	if min(raises, underFolders) < int(*seeds) { //nolint:gosec // A small flag.
		t.Errorf("only %d raises were judged, and %d under a folder", raises, underFolders)
	}
}

func (p *play) anyAmounts(most int) (text string) {
	for _, key := range keys {
		if p.dice.IntN(3) > 0 {
			text += fmt.Sprintf("%s=%d,", key, p.dice.IntN(most))
		}
	}
	return text
}

func (p *play) recently() *simCluster {
	return p.past[max(0, len(p.past)-1-int(p.dice.ExpFloat64()*8))]
}

func (p *play) step() {
	i := p.dice.IntN(len(p.tenants))
	t := p.tenants[i]
	switch lot := p.dice.IntN(100); {
	case lot < 4 && len(p.tenants) < 8:
		p.add(p.dice.IntN(3) == 0, fmt.Sprintf("%s/t%d", t.Name, len(p.past)), p.anyAmounts(14), p.anyAmounts(4))
	case lot < 12 && i > 0:
		parent := t.Spec.Parent
		if p.dice.IntN(4) == 0 {
			parent = p.tenants[p.dice.IntN(i)].Name
		}
		p.set(parent+"/"+t.Name, p.anyAmounts(14), p.anyAmounts(4))
	case lot == 12:
		p.set("root", fmt.Sprintf("c=%d,m=24", 12+p.dice.IntN(24)), p.anyAmounts(4))
	case lot == 13 && i > 0 && i == len(p.tenants)-1:
		p.retain(t.Name)
	case lot == 14:
		p.held[t.Name] = p.dice.IntN(3) == 0
	case lot < 20:
		if q, key := p.quotas[t.Name], keys[p.dice.IntN(2)]; q != nil && q.Enforced.Name(key, "").Value() > 0 {
			p.use(t.Name, key, fmt.Sprint(p.dice.Int64N(q.Enforced.Name(key, "").Value()+1)))
		}
	case lot < 40:
		p.enforce(t.Name)
	case lot < 45:
		// A folder's status is as late as any other write.
		p.report(p.recently().allocate(p.recently().quotas))
	case lot < 68:
		p.sent = append(p.sent, p.recently().allocate(p.recently().quotas).Steps()...)
	default:
		p.deliver()
	}
}

func (p *play) deliver() {
	p.sent = slices.DeleteFunc(p.sent, func(s QuotaStep) bool { return p.quotas[s.Namespace] != s.Have })
	if len(p.sent) == 0 {
		return
	}
	s := p.sent[p.dice.IntN(len(p.sent))]
	if s.Namespace == "" {
		p.Errorf("a folder gets a quota: %s", p.simCluster)
	}
	p.write(s)
	for _, key := range keys {
		if less(cmp.Or(s.Have, noQuota).Hard[key], s.Want.Hard[key]) {
			p.raises++
			if s.RaisesUnder == nil {
				p.Errorf("%s was raised by a step that does not say so", s.Namespace)
			}
			p.checkRaise(s, key)
		}
	}
}

// checkRaise checks that the present limits fit each budget above the namespace. A leader may act on any moment of the
// past, so a budget counts at its largest, and a namespace only under the budgets that it has always been under.
func (p *play) checkRaise(s QuotaStep, key Key) {
	for _, holder := range s.RaisesUnder {
		var sum, most int64
		limited := true
		for _, w := range p.past {
			if i := w.index(holder.Name); i >= 0 {
				amount, named := w.tenants[i].Spec.Quota[key]
				most, limited = max(most, amount.Value()), limited && named
			}
		}
		for namespace, q := range p.quotas {
			// A retained namespace moves with its former ancestors.
			if p.index(namespace) < 0 && !slices.Contains(q.ChargedTo, holder.Name) {
				continue
			}
			if limited && !slices.ContainsFunc(p.past, func(w *simCluster) bool { return w.index(namespace) >= 0 && w.chain(namespace).Index(holder.Name) < 0 }) {
				sum += q.Hard.Name(key, "").Value()
			}
		}
		if limited && holder.Spec.Folder {
			p.underFolders++
		}
		if sum > most {
			p.Errorf("%s was raised, and the limits of %s under %s add up to %d of %d: %s", s.Namespace, key, holder.Name, sum, most, p.simCluster)
		}
	}
}

// checkEnd lets one leader finish. Everybody must then have what they ask for, or a reason that is true.
func (p *play) checkEnd() {
	clear(p.held)
	if _, ok := p.settle(true); !ok {
		p.Errorf("the writes never end: %s", p.simCluster)
	}
	for _, s := range p.allocate(p.quotas).Shares {
		if s.Pending() || len(s.quotaOrEmpty().RaisingTo) > 0 {
			p.Errorf("%s is stuck with %+v: %s", s.Tenant.Name, s.quotaOrEmpty().Limits, p.simCluster)
		}
		for _, ks := range s.KeyShares {
			p.checkKeyShare(s, ks)
		}
	}
}

func (p *play) checkKeyShare(s *TenantShare, ks *KeyShare) {
	var charged int64
	for _, namespace := range slices.Sorted(maps.Keys(p.quotas)) {
		if q := p.quotas[namespace]; namespace == s.Tenant.Name || (ks.IsBudget && p.index(namespace) >= 0 && slices.Contains(q.ChargedTo, s.Tenant.Name)) {
			charged += q.Hard.Name(ks.Key, "").Value()
		}
	}
	switch problem := ks.Problem(); {
	case problem.IsSet() && ks.Waits() && ks.from.overdrawn == nil && !less(ks.from.Free, ks.needs(ks.Asked)):
		p.Errorf("%s waits for %s, although there is room: %s", s.Tenant.Name, ks.Key, p.simCluster)
	case !problem.IsSet() && charged > ks.Asked.Value():
		p.Errorf("%s has %d of %s and says nothing, although it asks for %s: %s", s.Tenant.Name, charged, ks.Key, &ks.Asked, p.simCluster)
	case !problem.IsSet() && !ks.IsBudget && charged != ks.Asked.Value():
		p.Errorf("%s lacks %s and says nothing: %s", s.Tenant.Name, ks.Key, p.simCluster)
	}
}
