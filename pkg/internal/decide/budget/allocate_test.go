package budget

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

func TestAllocation(t *testing.T) {
	// Each case begins with "a:c=2 b:c=30 team:c=68".
	for name, c := range map[string]struct {
		change     func(*simCluster)
		want, says string
	}{
		"nothing":                 {func(*simCluster) {}, "a:c=2 b:c=30 team:c=68", ""},
		"the nearest default":     {func(w *simCluster) { w.set("team/b", "c=30", "c=5"); w.set("b/x", "", "") }, "a:c=2 b:c=25 team:c=68 x:c=5", ""},
		"each key apart":          {func(w *simCluster) { w.set("team/b", "c=30,m=8Gi", ""); w.set("b/x", "", "") }, "a:c=2 b:c=28,m=8Gi team:c=68 x:c=2,m=0", ""},
		"below a thousandth":      {func(w *simCluster) { w.set("team/a", "c=0.0001", "") }, "a:c=1m b:c=30 team:c=69999m", ""},
		"a raise past the budget": {func(w *simCluster) { w.set("team/b", "c=99", "") }, "a:c=2 b:c=30!QuotaShort team:c=68", "has 68 free, which is 1 short"},
		"the oldest comes first":  {func(w *simCluster) { w.set("team/y", "c=60", ""); w.set("team/x", "c=60", "") }, "a:c=2 b:c=30 team:c=8 x:c=0!QuotaShort y:c=60", ""},
		"a giant holds up nobody": {func(w *simCluster) { w.set("team/x", "c=1P", ""); w.set("team/y", "c=8", "") }, "a:c=2 b:c=30 team:c=60 x:c=0!QuotaShort y:c=8", ""},
		"the owner's usage stays": {func(w *simCluster) { w.use("team", "c", "60"); w.set("team/x", "c=9", "") }, "a:c=2 b:c=30 team:c=68 x:c=0!QuotaShort", "has 8 free"},
		"given up, but in use":    {func(w *simCluster) { w.use("b", "c", "30"); w.set("team/b", "", "") }, "a:c=2 b:c=2 team:c=68", ""},
		"cut below the shares":    {func(w *simCluster) { w.set("team", "c=20", "c=2"); w.set("team/x", "", "") }, "a:c=2 b:c=30 team:c=0!OverBudget x:c=0!QuotaShort", "32 is granted or in use"},
		"retained":                {func(w *simCluster) { w.retain("b"); w.set("team/x", "c=70", "") }, "a:c=2 b:c=30 team:c=68 x:c=0!QuotaShort", "terminating namespaces have 30"},
		"paused":                  {func(w *simCluster) { w.held["b"] = true; w.set("team/b", "c=1", "") }, "a:c=2 b:c=30!OverBudget team:c=68", ""},
		"moved":                   {func(w *simCluster) { w.set("team/a", "c=50", ""); w.set("a/b", "c=30", "") }, "a:c=20 b:c=30 team:c=50", ""},
		"no budget any more":      {func(w *simCluster) { w.set("team", "", "c=2") }, "b:c=30", ""},
		"self-made":               {func(w *simCluster) { w.set("b/b--x", "c=30", "") }, "a:c=2 b:c=0 b--x:c=30 team:c=68", ""},
		"self-made, above a team": {func(w *simCluster) { w.set("a/a--x", "c=30", "") }, "a:c=2 a--x:c=2 b:c=30 team:c=66", ""},
		"foreign":                 {func(w *simCluster) { w.edit("a", func(q *Quota) { q.Foreign = true }); w.set("team/a", "c=9", "") }, "a:c=2!CopyConflict b:c=30 team:c=68", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := team()
			c.change(w)
			if _, ok := w.settle(true); !ok || w.String() != c.want {
				t.Errorf("got %s (settled: %t), want %s", w, ok, c.want)
			}
			if !slices.ContainsFunc(w.allocate(w.quotas).Shares, func(s *TenantShare) bool { return strings.Contains(s.Problem().Message, c.says) }) {
				t.Errorf("no tenant says %q", c.says)
			}
		})
	}
}

// team returns a settled cluster, in which the Tenant team has a budget of 100 and two children: a with the default of
// 2, and b with 30.
func team() *simCluster {
	w := newSimCluster()
	w.set("team", "c=100", "c=2")
	w.set("team/a", "", "")
	w.set("team/b", "c=30", "")
	w.settle(true)
	return w
}

func TestUsageBeyondAShareHoldsUpNoNeighbour(t *testing.T) {
	// With 72, the team seems to have room whenever some of b's is on its way from one namespace to another.
	for _, used := range []string{"72", "90"} {
		w := team()
		w.set("team/a", "c=70", "")
		w.settle(true)
		w.use("a", "c", used)
		for _, share := range []int{4, 20, 1} {
			w.set("b/x", fmt.Sprint("c=", share), "")
			want := fmt.Sprintf("a:c=70!OverBudget b:c=%d team:c=0!OverBudget x:c=%d", 30-share, share)
			if _, ok := w.settle(true); !ok || w.String() != want {
				t.Errorf("a uses %s: got %s (settled: %t), want %s", used, w, ok, want)
			}
		}
	}
}

func TestShareThatIsKeptCountsInEveryBudgetAbove(t *testing.T) {
	w := team()
	w.set("b/x", "c=20", "")
	w.set("b/y", "c=10", "")
	w.settle(true)
	w.use("x", "c", "25")
	w.set("y/z", "c=4", "")
	w.settle(false)
	if free := &w.allocate(w.quotas).Of("team").KeyShares[0].Free; free.String() != "63" {
		t.Errorf("while room moves within y, the team has %s free", free)
	}
}

func TestShareThatHasNotArrivedGivesWayToUsage(t *testing.T) {
	w := team()
	w.set("team/x", "c=60", "")
	w.settle(false)
	w.use("team", "c", "50")
	w.settle(true)
	if w.String() != "a:c=2 b:c=30 team:c=68 x:c=0!QuotaShort" {
		t.Errorf("got %s", w)
	}
}

func TestRoomMovesOnlyOnceTheShrinkIsInForce(t *testing.T) {
	w := team()
	w.set("team/b", "c=40", "")
	w.settle(false)
	if w.String() != "a:c=2 b:c=30 team:c=58" || !w.allocate(w.quotas).Of("b").Pending() {
		t.Errorf("without the quota controller: %s", w)
	}
	w.settle(true)
	if w.String() != "a:c=2 b:c=40 team:c=58" || w.allocate(w.quotas).Of("b").Pending() {
		t.Errorf("with it: %s", w)
	}
}

func TestOneChangeWritesTwoQuotasAndUsageWritesNone(t *testing.T) {
	w := team()
	w.set("b/x", "c=4", "")
	w.settle(true)
	w.set("b/x", "c=9", "")
	if written, _ := w.settle(true); !slices.Equal(written, []string{"b", "x"}) {
		t.Errorf("a share changed, and %v were written", written)
	}
	for namespace := range w.quotas {
		w.use(namespace, "c", "2")
	}
	if written, _ := w.settle(true); len(written) > 0 {
		t.Errorf("pods started, and %v were written", written)
	}
}

func TestRoomWithoutAQuotaStaysChargedUntilTheLastNamespaceGoes(t *testing.T) {
	for name, c := range map[string]struct {
		// unseen has the terminating namespaces. Of their Tenants, only b and team stay.
		unseen []string
		// free is what the team and b have free while all are there, and then as they go one by one.
		free []string
	}{
		"two of one budget":        {[]string{"x", "y"}, []string{"68 15", "68 15", "68 30"}},
		"inside and outside":       {[]string{"a", "x"}, []string{"68 15", "70 15", "70 25"}},
		"a share's own namespace":  {[]string{"b"}, []string{"68 0"}},
		"a budget's own namespace": {[]string{"team"}, []string{"0 15"}},
	} {
		w := team()
		w.set("b/x", "c=10", "")
		w.set("b/y", "c=5", "")
		w.settle(true)
		chains := map[string][]string{}
		for _, namespace := range c.unseen {
			chains[namespace] = w.quotas[namespace].ChargedTo
			delete(w.quotas, namespace)
			if namespace != "b" && namespace != "team" {
				w.retain(namespace)
			}
		}
		estimates := w.allocate(w.quotas).Estimate(chains)
		for gone, want := range c.free {
			ledger, subtree := NewLedger(), []TenantInCluster{}
			for _, tenant := range w.tenants {
				here := w.quotas[tenant.Name] != nil
				ledger.Set(tenant.Name, w.quotas[tenant.Name])
				subtree = append(subtree, TenantInCluster{Chain: w.chain(tenant.Name), InCluster: here, Writable: here})
			}
			for _, namespace := range c.unseen[gone:] {
				ledger.SetTerminating(namespace, estimates[namespace])
			}
			a := KeyRules{}.Allocate(subtree, ledger)
			if got := fmt.Sprint(&a.Of("team").KeyShares[0].Free, &a.Of("b").KeyShares[0].Free); got != want {
				t.Errorf("%s, after %d have gone: %s are free, want %s", name, gone, got, want)
			}
		}
	}
}

func TestKeysThatDoNotCountAreNamed(t *testing.T) {
	w, rules := team(), KeyRules{Copied: map[kinds.ID]kinds.Kind{"limitranges": {}}}
	w.set("other", "count/limitranges=1", "")
	w.set("a/a--x", "c=1", "")
	for name, want := range map[string]string{"other": "would block", "a--x": `Tenant "a" has no spec.quota for c`, "b": ""} {
		if got := rules.Refusal(w.chain(name)); !strings.Contains(got.Message, want) || got.IsSet() != (want != "") {
			t.Errorf("%s: got %q", name, got.Message)
		}
	}
	if top := rules.Outermost(w.chain("other")); top != nil {
		t.Errorf("%s has a budget", top.Name)
	}
}
