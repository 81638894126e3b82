package chaos

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
)

// monitor watches the etcd of the hub and of the member, and hands every write to the history, which judges it. The run
// reads the history only through the monitor, which holds its lock.
type monitor struct {
	hub, member *etcdWatch

	mu      sync.Mutex
	history *history
	// memberBacklog has the member's writes that have not been judged yet. The controller writes to the member because
	// of something in the hub, so catchUp records the hub's writes first.
	memberBacklog  []etcdEvent
	memberRevision int64
}

func startMonitor(t *testing.T, hubURL, memberURL string) *monitor {
	t.Helper()
	m := &monitor{history: newHistory()}
	position := func(of *int64) func() int64 {
		return func() (n int64) {
			m.withHistory(func(*history) { n = *of })
			return n
		}
	}
	m.hub = &etcdWatch{t: t, url: hubURL, lastRevision: position(&m.history.revision), handle: func(writes []etcdEvent) {
		m.withHistory(func(h *history) {
			for _, write := range writes {
				h.recordInHub(write)
			}
		})
	}}
	m.member = &etcdWatch{t: t, url: memberURL, lastRevision: position(&m.memberRevision), handle: func(writes []etcdEvent) {
		m.withHistory(func(*history) {
			for _, write := range writes {
				m.memberBacklog = append(m.memberBacklog, write)
				m.memberRevision = write.KV.ModRevision
			}
		})
	}}
	for _, watch := range []*etcdWatch{m.hub, m.member} {
		watch.start()
		t.Cleanup(func() { watch.stop() })
	}
	return m
}

// catchUp returns once every write made before the call has been judged.
func (m *monitor) catchUp() {
	m.member.catchUp()
	var writes []etcdEvent
	m.withHistory(func(*history) { writes, m.memberBacklog = m.memberBacklog, nil })
	m.hub.catchUp()
	m.withHistory(func(h *history) {
		for _, write := range writes {
			h.record(member, write)
		}
	})
}

// compact compacts the hub's etcd up to the revision that the monitor has read, and no further.
func (m *monitor) compact() {
	m.catchUp()
	err := m.hub.callUnary(m.hub.t.Context(), "kv/compaction", etcdRequest{Revision: m.hub.lastRevision()}, &json.RawMessage{})
	if err != nil && !strings.Contains(err.Error(), "has been compacted") {
		m.hub.t.Fatal(err)
	}
}

// withHistory calls do while no write is being recorded.
func (m *monitor) withHistory(do func(*history)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	do(m.history)
}

func (m *monitor) violations() (all []violation) {
	m.withHistory(func(h *history) { all = slices.Clone(h.violations) })
	return all
}

func (m *monitor) judged() (counts tally) {
	m.withHistory(func(h *history) { counts = maps.Clone(h.judged) })
	return counts
}

func (m *monitor) checkSettled() (err error) {
	m.withHistory(func(h *history) { err = h.checkSettled() })
	return err
}

func (m *monitor) report(broken rule, format string, args ...any) {
	m.withHistory(func(h *history) { h.report(broken, format, args...) })
}

// count adds one to a figure in the run's summary. The figures show that each check had something to judge.
func (m *monitor) count(what string) { m.withHistory(func(h *history) { h.judged[what]++ }) }

func (m *monitor) beginRound() { m.withHistory((*history).beginRound) }

// rereadHub replaces the monitor's view of the hub with all that etcd holds now.
func (m *monitor) rereadHub(ctx context.Context) error {
	var reply rangeReply
	if err := m.hub.callUnary(ctx, "kv/range", etcdRequest{Key: allKeys, RangeEnd: allKeys}, &reply); err != nil {
		return err
	}
	m.withHistory(func(h *history) { h.restore(reply) })
	return nil
}
