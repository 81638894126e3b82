package budget

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// estate is a settled cluster in which the Tenant "folder" has been granted a budget out of that of "root". The tenants
// "early" and "other" are beside the folder, and "early" is older, so that its requests are looked at first.
type estate struct {
	*simCluster
	dice *rand.Rand
	// total is the root's budget, and granted is the folder's.
	total, granted int64
	// shares has the limit of each namespace below the folder.
	shares map[string]int64
}

// forEachEstate checks one estate for each seed.
func forEachEstate(t *testing.T, check func(e *estate) error) {
	t.Helper()
	for seed := range *seeds {
		e := newEstate(rand.New(rand.NewPCG(seed, 1)))
		if err := check(e); err != nil {
			t.Fatalf("with the seed %d, where the folder has %d of %d: %v: %s", seed, e.granted, e.total, err, e.simCluster)
		}
	}
}

func newEstate(dice *rand.Rand) *estate {
	e := &estate{simCluster: newSimCluster(), dice: dice, granted: 13 + dice.Int64N(20), shares: map[string]int64{}}
	e.total = e.granted + dice.Int64N(20)
	e.add(dice.IntN(2) == 0, "root", amountOfC(e.total), "")
	e.set("root/early", "", "")
	e.add(true, "root/folder", amountOfC(e.granted), "")
	e.add(true, "folder/inner", "", "")
	e.set("root/other", "", "")
	// The shares add up to 12 at most, so some of the folder's budget is always unspent.
	for i := range 1 + dice.IntN(3) {
		name := fmt.Sprint("leaf", i)
		e.shares[name] = 1 + dice.Int64N(4)
		e.set(e.anyOf("folder/", "inner/")+name, amountOfC(e.shares[name]), "")
	}
	e.settle(true)
	return e
}

func amountOfC(n int64) string { return fmt.Sprint("c=", n) }

func (e *estate) anyOf(names ...string) string { return names[e.dice.IntN(len(names))] }

func (e *estate) unspent() int64 {
	rest := e.granted
	for _, share := range e.shares {
		rest -= share
	}
	return rest
}

func (e *estate) limitsOf(namespaces ...string) (sum int64) {
	for _, namespace := range namespaces {
		if q := e.quotas[namespace]; q != nil {
			sum += q.Hard.Name("c", "").Value()
		}
	}
	return sum
}

func TestFolderKeepsWhatItHasNotSpentAgainstLaterRequests(t *testing.T) {
	forEachEstate(t, func(e *estate) error {
		for range 6 {
			e.set("root/"+e.anyOf("early", "early", "other"), amountOfC(e.dice.Int64N(e.total+1)), "")
			if _, ok := e.settle(true); !ok {
				return errors.New("the writes never end")
			}
			if outside := e.limitsOf("root", "early", "other"); outside > e.total-e.granted {
				return fmt.Errorf("the limits outside the folder add up to %d", outside)
			}
		}
		e.set("inner/late", amountOfC(e.unspent()), "")
		e.settle(true)
		if got := e.limitsOf("late"); got != e.unspent() {
			return fmt.Errorf("a new tenant gets %d of the %d that are unspent", got, e.unspent())
		}
		return nil
	})
}

func TestTerminatingNamespacesUnderAFolderAreChargedWhatTheyHadAndNoMore(t *testing.T) {
	forEachEstate(t, func(e *estate) error {
		leaves := slices.Sorted(maps.Keys(e.shares))
		gone := leaves[:1+e.dice.IntN(len(leaves))]
		had, chains := e.limitsOf(gone...), map[string][]string{}
		for _, namespace := range gone {
			chains[namespace] = e.quotas[namespace].ChargedTo
			delete(e.quotas, namespace)
			e.retain(namespace)
		}
		estimates, ledger := e.allocate(e.quotas).Estimate(chains), NewLedger()
		for namespace, q := range e.quotas {
			ledger.Set(namespace, q)
		}
		for _, namespace := range gone {
			// Any one of them may have had all that is missing.
			if q := estimates[namespace]; q == nil || q.Hard.Name("c", "").Value() != had {
				return fmt.Errorf("%v had %d, and the estimate for %s is %+v", gone, had, namespace, q)
			}
			ledger.SetTerminating(namespace, estimates[namespace])
		}
		a := e.allocateFrom(ledger)
		for name, want := range map[string]int64{"folder": e.unspent(), "root": e.total - e.granted} {
			if free := a.Of(name).KeyShares[0].Free; free.Value() != want {
				return fmt.Errorf("%s has %s free while %v terminate, want %d", name, &free, gone, want)
			}
		}
		return nil
	})
}
