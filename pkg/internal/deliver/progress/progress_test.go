package progress

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

func sourceKey(i int) object.Key {
	return object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: fmt.Sprint("s", i)}
}

func copyKey(namespace, name int) object.Key {
	return sourceKey(name).Local().In(fmt.Sprintf("ns%03d", namespace))
}

func entry(src int, state tally.CopyState) tally.Entry {
	e := tally.Entry{Source: sourceKey(src), State: state, Wanted: true}
	if state == tally.Failed || state == tally.Conflicted {
		e.Problem = condition.New("Refused", "s%d was refused", src)
	}
	return e
}

func set(c *ClusterProgress, key object.Key, entries ...tally.Entry) { c.Set([]Object{{key, entries}}) }

type changeList []Notification

func (l *changeList) Add(c Notification) { *l = append(*l, c) }

// model answers every question by looking at all entries.
type model map[object.Key][]tally.Entry

func (m model) ofSource(src object.Key) (counts tally.Counts, namespaces, failing sets.Set[string]) {
	byState := map[tally.CopyState]int{}
	namespaces, failing = sets.Set[string]{}, sets.Set[string]{}
	for key, entries := range m {
		for _, e := range entries {
			if e.Source != src {
				continue
			}
			byState[e.State]++
			namespaces.Insert(key.Namespace)
			if e.Wanted && e.State != tally.Related {
				counts.Wanted++
			}
			if e.Problem.IsSet() {
				failing.Insert(key.Namespace)
			}
		}
	}
	return tally.Counts{
		Wanted: counts.Wanted, Current: byState[tally.Current], Pending: byState[tally.Pending], Unknown: byState[tally.Unknown],
		Held: byState[tally.Held], Waiting: byState[tally.Waiting], RemovalHeld: byState[tally.RemovalHeld], Shadowed: byState[tally.Shadowed],
		Conflicted: byState[tally.Conflicted], Failed: byState[tally.Failed], LeftBehind: byState[tally.LeftBehind],
	}, namespaces, failing
}

func (m model) ofNamespace(namespace string) (pending, problems int) {
	for key, entries := range m {
		for _, e := range entries {
			switch {
			case key.Namespace != namespace:
			case e.State == tally.Pending, e.State == tally.Unknown:
				pending++
			case e.Problem.IsSet():
				problems++
			}
		}
	}
	return pending, problems
}

func (m model) check(t *testing.T, tracker *Tracker, src object.Key, namespace string) {
	t.Helper()
	counts, namespaces, failing := m.ofSource(src)
	if got := tracker.Total([]object.Key{src}); got != counts {
		t.Fatalf("the counts are %+v, want %+v", got, counts)
	}
	if got, _ := tracker.cluster(cluster.Hub).Places(src); !got.Equal(namespaces) {
		t.Fatalf("the source is in %v, want %v", got, namespaces)
	}
	var named []string
	for _, target := range tracker.Targets(src).Failing {
		named = append(named, target.Namespace)
	}
	if want := sets.List(failing)[:min(len(failing), 5)]; !slices.Equal(named, want) {
		t.Fatalf("the failing targets are %v, want %v", named, want)
	}
	pending, problems := m.ofNamespace(namespace)
	if got := tracker.Namespace(cluster.Hub, namespace); got.Pending != pending || len(got.Problems) != problems {
		t.Fatalf("the namespace has %+v, want %d pending and %d problems", got, pending, problems)
	}
}

func TestAnyHistoryAgreesWithTheModelAndLeavesNothingBehind(t *testing.T) {
	tracker, m, random := NewTracker(), model{}, rand.New(rand.NewPCG(1, 2))
	c := tracker.Add(cluster.Hub)
	for range 5000 {
		key := copyKey(random.IntN(20), random.IntN(3))
		m[key] = nil
		for range random.IntN(3) {
			e := entry(random.IntN(3), tally.CopyState(random.IntN(int(tally.Related)+1))) //nolint:gosec // There are few states.
			e.Wanted = random.IntN(4) > 0
			m[key] = append(m[key], e)
		}
		set(c, key, m[key]...)
		m.check(t, tracker, sourceKey(random.IntN(3)), key.Namespace)
	}
	for key := range m {
		set(c, key)
	}
	if len(c.namespaces)+len(c.sources) > 0 {
		t.Errorf("%d namespaces and %d sources are left", len(c.namespaces), len(c.sources))
	}
}

// Targets searches only sourceCounts.behind, so the size of that map is its cost.
func TestCopiesShareTheirRecordsAndOnlyThoseBehindAreSearched(t *testing.T) {
	const sources, namespaces = 500, 20
	tracker := NewTracker()
	c := tracker.Add(cluster.Hub)
	for _, state := range []tally.CopyState{tally.Pending, tally.Current} {
		for i := range sources * namespaces {
			set(c, copyKey(i/sources, i%sources), entry(i%sources, state))
		}
		records := sets.Set[*record]{}
		for _, ns := range c.namespaces {
			records.Insert(slices.Collect(maps.Values(ns.objects))...)
		}
		if len(records) != sources {
			t.Errorf("in state %d, the copies of %d sources take %d records", state, sources, len(records))
		}
	}
	for src := range sources {
		ofSource := c.sources[sourceKey(src)]
		if ofSource.behind != nil {
			t.Fatal("the memory of the rotation was not given back")
		}
		set(c, copyKey(7, src), entry(src, tally.Failed))
		if failing := tracker.Targets(sourceKey(src)).Failing; len(ofSource.behind) != 1 || len(failing) != 1 || failing[0].Namespace != "ns007" {
			t.Fatalf("got %v from a search of %d copies", failing, len(ofSource.behind))
		}
	}
}

func TestCountsNeedThisVersionFromEveryCluster(t *testing.T) {
	tracker, key := NewTracker(), sourceKey(0)
	old, src := &source.Source{Key: key}, &source.Source{Key: key}
	expect := func(when string, want bool) {
		t.Helper()
		if counts, counted := tracker.Counts(src, []cluster.ID{cluster.Member("east")}); counted != want || (want && counts != tally.Counts{Wanted: 2, Current: 2}) {
			t.Errorf("%s: got %+v, %t", when, counts, counted)
		}
	}
	count := func(c *ClusterProgress, src *source.Source) {
		set(c, copyKey(0, 0), entry(0, tally.Current))
		c.Counted(key, src)
	}
	count(tracker.Add(cluster.Hub), src)
	expect("before the member is known", false)
	if tracker.Namespace(cluster.Member("east"), "ns000").Pending == 0 {
		t.Error("nothing is pending in a member that is not known")
	}
	east := tracker.Add(cluster.Member("east"))
	count(east, old)
	expect("while the member has the old version", false)
	count(east, src)
	expect("once both have counted", true)
	east.Uncount()
	expect("while the member is planned again", false)
}

func TestListenersHearOfWhatCanChangeAStatus(t *testing.T) {
	tracker, got := NewTracker(), changeList{}
	tracker.changes.Subscribe(t.Context(), &got)
	c := tracker.Add(cluster.Hub)
	ofSource := Notification{Source: sourceKey(0)}
	for i, step := range []struct {
		namespace int
		state     tally.CopyState
		want      []Notification
	}{
		{0, tally.Pending, []Notification{ofSource}},
		{1, tally.Pending, nil},
		{0, tally.Current, []Notification{{Namespace: "ns000"}}},
		{1, tally.Failed, []Notification{ofSource, {Namespace: "ns001", NewProblems: true}}},
		{1, tally.Failed, nil},
		{1, tally.Current, []Notification{ofSource, {Namespace: "ns001", NewProblems: true}}},
	} {
		got = nil
		set(c, copyKey(step.namespace, 0), entry(0, step.state))
		if !slices.Equal(got, step.want) {
			t.Errorf("step %d: got %v, want %v", i, got, step.want)
		}
	}
}

func TestRemainsOfASourceAreKnownOnlyOnceEveryClusterHasCountedItsGoing(t *testing.T) {
	tracker, key := NewTracker(), object.Key{Kind: "secrets", Namespace: "garden", Name: "db"}
	eu := cluster.Member("eu")
	hub, member := tracker.Add(cluster.Hub), tracker.Add(eu)
	for _, step := range []struct {
		name   string
		record func()
		held   int
		unread []cluster.ID
	}{
		{"the hub has counted the source", func() { hub.Recounted(map[object.Key]*source.Source{key: {Key: key}}, true) }, 0, []cluster.ID{cluster.Hub, eu}},
		{"the hub has counted its going", func() {
			set(hub, key.Local().In("shop"), tally.Entry{Source: key, State: tally.RemovalHeld})
			hub.Counted(key, nil)
		}, 1, []cluster.ID{eu}},
		{"the member is offline", func() { member.Recounted(nil, false) }, 1, []cluster.ID{eu}},
		{"the member is online", func() { member.Recounted(nil, true) }, 1, nil},
		{"the member is counted again", member.Uncount, 1, []cluster.ID{eu}},
	} {
		step.record()
		if counts, unread := tracker.Remains(key, []cluster.ID{eu}); counts.RemovalHeld != step.held || !slices.Equal(unread, step.unread) {
			t.Errorf("when %s, %d are held and %q are unread", step.name, counts.RemovalHeld, unread)
		}
	}
}
