package state

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
)

const onlyTenant1 = "allotment.dev/tenant=1"

func TestRevokeThenRotateThoughTheWatchOnTenantsLags(t *testing.T) {
	for name, test := range map[string]struct{ namespace, audience, loser, keeper, reads string }{
		"for all":   {"garden", "", "1", "2", "list"},
		"for few":   {"garden", "allotment.dev/tenant in (1,2)", "1", "2", "get(5) list"},
		"in a team": {"tenant-0", "", "0--a", "0--b", "source get(7) list"},
	} {
		t.Run(name, func(t *testing.T) {
			withHub(t, func(h *fakeHub) {
				h.share(test.namespace, "old", test.audience)
				h.settle()
				h.gets(test.loser, "old")

				h.neverGets(test.loser, "new")
				h.setTenant(test.loser, "other", nil)
				h.share(test.namespace, "new", test.audience)
				h.hasRead(test.reads)
				h.gets(test.keeper, "new")
			})
		})
	}
}

func TestRevokeAndRotateDuringAPassWaitForTheNext(t *testing.T) {
	for _, namespace := range []string{"garden", "tenant-0"} {
		for after := latency / 2; after < 2*latency; after += latency {
			withHub(t, func(h *fakeHub) {
				h.neverGets("0--a", "new")
				h.share(namespace, "old", "")
				elapse(after)
				h.setTenant("0--a", "other", nil)
				h.share(namespace, "new", "")
				h.settle()
				h.gets("0--b", "new")
			})
		}
	}
}

func TestFewRecipientsAreReadByNameWithoutAList(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.share("garden", "old", onlyTenant1)
		h.hasRead("list")
		h.share("garden", "new", onlyTenant1)
		h.hasRead("get(3)")
		h.gets("1", "new")

		// A MemberCluster that the watch has yet to bring may have this Secret for its kubeconfig.
		h.do(func() { h.members = map[string]string{"new": "1"} })
		h.share("garden", "newer", onlyTenant1)
		h.hasRead("get(3) list")
	})
}

func TestTenantWhoseGrantAndRevocationBothLagIsHeld(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		gold := map[string]string{"tier": "gold"}
		h.state.tenants.Put(h.setTenant("1", "db", gold))
		h.share("garden", "old", "tier=gold")
		h.settle()

		h.neverGets("2", "new")
		grant := h.setTenant("2", "db", gold)
		h.setTenant("2", "db", nil)
		h.share("garden", "new", "tier=gold")
		h.hasRead("get(3)")
		h.state.tenants.Put(grant)
		h.gets("2", "unconfirmed")

		h.state.barrier.Confirm(keyOf("garden"), audience.Recipient{UID: "2"})
		h.hasRead("get(5) list")
		h.gets("2", "")
		h.gets("1", "new")
	})
}

func TestChildlessTeamCostsNoEntitlementsUntilItHasAChild(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.share("tenant-1", "value", "")
		h.hasRead("source")
		h.addTenant("1--a")
		h.gets("1--a", "unconfirmed")

		// The request for a confirmation must survive the passes that fail.
		h.refuse("get list")
		h.state.barrier.Confirm(keyOf("tenant-1"), audience.Recipient{UID: "1--a"})
		elapse(time.Minute)
		h.gets("1--a", "unconfirmed")
		h.refuse("")
		elapse(4 * time.Second)
		h.gets("1--a", "value")
	})
}

func TestBurstPassesOnceButEndlessChangesDoNotStarve(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.share("garden", "old", "")
		h.settle()
		rewrite := func(times int) {
			h.do(func() { h.admitted = 0 })
			for i := range times {
				h.share("garden", strconv.Itoa(i), "")
				elapse(latency / 3)
			}
		}
		began := time.Now()
		rewrite(20)
		h.settle()
		h.gets("1", "19")
		if seen := h.state.SeenAt(keyOf("garden")); h.admitted != 1 || !seen.Equal(began) {
			h.Errorf("the burst passed %d times, and is dated %s after its start", h.admitted, seen.Sub(began))
		}
		rewrite(600)
		h.do(func() {
			if h.admitted < 3 {
				h.Errorf("two seconds of changes passed %d times", h.admitted)
			}
		})
		h.settle()
	})
}

func TestRotationIsHeldWhileEntitlementsCannotBeRead(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.share("garden", "old", "")
		h.settle()
		h.refuse("list")
		h.share("garden", "new", "")
		elapse(time.Minute)
		h.gets("1", "old")
		if tries := len(strings.Fields(h.settle())); tries > 30 || h.state.barrier.Flush(h.Context()) == nil {
			h.Errorf("a minute took %d tries, or the flush has worked", tries)
		}
		h.refuse("")
		elapse(4 * time.Second)
		h.gets("1", "new")
	})
}

func TestSourceThatCannotBeReadHoldsUpNoOther(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.refuse("source")
		h.share("tenant-0", "team's", "")
		h.share("garden", "garden's", onlyTenant1)
		h.settle()
		h.gets("1", "garden's")
		h.gets("0--a", "")
		h.refuse("")
		elapse(time.Second)
		h.gets("0--a", "team's")
	})
}

// unobserved returns what the Delivery of tenant-0's source says, and then what the Tenants say.
func (h *fakeHub) unobserved(tenants ...string) (messages []string) {
	h.state.guard.RLock()
	defer h.state.guard.RUnlock()
	w := h.state.world
	messages = append(messages, h.state.live.Health.OfSource(secrets.ID, w.Sources.ByKey[keyOf("tenant-0")]).Problem.Message)
	for _, name := range tenants {
		chain, _ := w.Tree.Chain(w.Tree.Tenants[name])
		messages = append(messages, h.state.live.Health.OfTenant(chain, nil).Problem.Message)
	}
	return messages
}

func TestSourceThatCannotBeReadShowsBelowItsTeamAfterThirtySeconds(t *testing.T) {
	const lost = `the controller cannot read Secret "db" in namespace "tenant-0"; see to the cause: the API server could not be reached`
	for name, end := range map[string]func(*fakeHub){
		"until it is read":    func(h *fakeHub) { h.refuse("") },
		"until it is deleted": func(h *fakeHub) { h.unshare("tenant-0") },
	} {
		t.Run(name, func(t *testing.T) {
			withHub(t, func(h *fakeHub) {
				var told atomic.Int32
				h.state.Subscribe(h.Context(), onChange(func(c Change) {
					if c.Type == WatchHealthChanged {
						told.Add(1)
					}
				}))
				says := func(want string, changes int32) {
					h.Helper()
					if got := h.unobserved("0--a", "0", "1"); !slices.Equal(got, []string{want, want, "", ""}) || told.Load() != changes {
						h.Errorf("after %d changes the source, the child, the team and a stranger say %q", told.Load(), got)
					}
				}
				gauge := func() time.Duration { return h.state.UnobservedFor()[health.Watched{Resource: secrets.ID}] }
				h.share("tenant-0", "old", "")
				h.settle()
				h.refuse("source")
				h.share("tenant-0", "new", "")
				elapse(health.UnobservedAfter - time.Second)
				says("", 0)
				elapse(5 * time.Second)
				says(lost, 1)
				during := gauge()
				end(h)
				elapse(2 * time.Second)
				says("", 2)
				if during < health.UnobservedAfter || gauge() != 0 {
					h.Errorf("the gauge was at %s, and is now at %s", during, gauge())
				}
			})
		})
	}
}

func TestRetriesOfASourceDoNotMultiplyWithItsChanges(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.refuse("source")
		for i := range 10 {
			h.share("tenant-0", strconv.Itoa(i), "")
			elapse(70 * time.Millisecond)
		}
		h.settle()
		elapse(10 * time.Second)
		if tries := len(strings.Fields(h.settle())); tries < 9 || tries > 11 {
			h.Errorf("ten seconds took %d tries, want about one a second", tries)
		}
	})
}

// A failed list makes its resource unobserved, which every status shows. A failed read by name would show nowhere.
func TestListTakesOverWhenReadsByNameFail(t *testing.T) {
	withHub(t, func(h *fakeHub) {
		h.share("garden", "old", onlyTenant1)
		h.settle()
		h.refuse("get namespace")
		h.share("garden", "new", onlyTenant1)
		h.hasRead("get(3) list")
		h.gets("1", "new")
		h.unshare("garden")
		h.hasRead("namespace list")
		h.gets("1", "")
	})
}

func TestTeamsWhoseReadsHangDoNotStallTheGarden(t *testing.T) {
	for name, teams := range map[string]int{"more teams than workers": 10, "one team, and a flush that waits for it": 1} {
		t.Run(name, func(t *testing.T) {
			withHub(t, func(h *fakeHub) {
				h.hanging = make(chan struct{})
				for i := range teams {
					h.share("tenant-"+strconv.Itoa(i), "team's", "")
				}
				h.settle()
				var flushed atomic.Bool
				go func() { flushed.Store(h.state.barrier.Flush(h.Context()) == nil) }()
				h.settle()

				h.share("garden", "garden's", onlyTenant1)
				h.settle()
				h.gets("1", "garden's")
				if flushed.Load() {
					h.Error("the flush has ended before the teams' sources were read")
				}

				close(h.hanging)
				h.settle()
				h.gets("0--a", "team's")
				if !flushed.Load() {
					h.Error("the flush has not ended")
				}
			})
		})
	}
}
