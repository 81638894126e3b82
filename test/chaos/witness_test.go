package chaos

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
)

// witness has the history judge every write to the hub and to the member.
type witness struct {
	hub, member *feed

	mu      sync.Mutex
	history *history
	// waiting has the member's writes. They wait until the hub's writes that may have caused them are known.
	waiting        []revision
	memberRevision int64
}

func startWitness(t *testing.T, hubURL, memberURL string) *witness {
	t.Helper()
	w := &witness{history: newHistory()}
	position := func(of *int64) func() int64 {
		return func() (n int64) {
			w.with(func(*history) { n = *of })
			return n
		}
	}
	w.hub = &feed{t: t, url: hubURL, position: position(&w.history.revision), take: func(writes []revision) {
		w.with(func(h *history) {
			for _, write := range writes {
				h.record(write)
			}
		})
	}}
	w.member = &feed{t: t, url: memberURL, position: position(&w.memberRevision), take: func(writes []revision) {
		w.with(func(*history) {
			for _, write := range writes {
				w.waiting, w.memberRevision = append(w.waiting, write), write.KV.Number
			}
		})
	}}
	for _, f := range []*feed{w.hub, w.member} {
		f.start()
		t.Cleanup(func() { f.stop() })
	}
	return w
}

// catchUp returns once every write made before the call has been judged.
func (w *witness) catchUp() {
	w.member.catchUp()
	var writes []revision
	w.with(func(*history) { writes, w.waiting = w.waiting, nil })
	w.hub.catchUp()
	w.with(func(h *history) {
		for _, write := range writes {
			h.recordIn(member, write)
		}
	})
}

// compact drops the hub's history that the witness has read, and no more.
func (w *witness) compact() {
	w.catchUp()
	err := w.hub.ask(w.hub.t.Context(), "kv/compaction", etcdRequest{Revision: w.hub.position()}, &json.RawMessage{})
	if err != nil && !strings.Contains(err.Error(), "has been compacted") {
		w.hub.t.Fatal(err)
	}
}

func (w *witness) with(do func(*history)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do(w.history)
}

func (w *witness) violations() (all []violation) {
	w.with(func(h *history) { all = slices.Clone(h.violations) })
	return all
}

func (w *witness) judged() (counts tally) {
	w.with(func(h *history) { counts = maps.Clone(h.judged) })
	return counts
}

func (w *witness) unsettled() (err error) {
	w.with(func(h *history) { err = h.unsettled() })
	return err
}

func (w *witness) report(broken rule, format string, args ...any) {
	w.with(func(h *history) { h.report(broken, format, args...) })
}

func (w *witness) count(what string) { w.with(func(h *history) { h.judged[what]++ }) }

func (w *witness) beginRound() { w.with((*history).beginRound) }
