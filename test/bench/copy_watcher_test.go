package main

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"
)

func TestCopyWatcherAcceptsOnlyTheWantedCopies(t *testing.T) {
	stale, current := source{KiB: 1}.content(), source{Version: 1, KiB: 1}.content()
	want := copies{
		types.NamespacedName{Namespace: "a", Name: "s"}: digestOf(current),
		types.NamespacedName{Namespace: "b", Name: "s"}: digestOf(current),
	}
	w := &copyWatcher{seen: copies{}}
	g := w.expect(want)
	extraKey := newSecret("b", "s", current)
	extraKey.Data["other"] = nil

	w.observe(newSecret("a", "s", current), false)
	w.observe(newSecret("a", "s", current), false)
	w.observe(newSecret("b", "s", stale), false)
	w.observe(extraKey, false)
	w.observe(newSecret("b", "s", current), true)
	if left, _ := g.remaining(); left != 1 {
		t.Fatalf("a repeat, stale content, an extra key and a deletion leave %d copies pending, want 1", left)
	}

	w.observe(newSecret("b", "s", current), false)
	if err := w.verify(want); err != nil || g.metAt.IsZero() {
		t.Fatalf("with every copy in place, the goal was met at %v and the audit gave %v", g.metAt, err)
	}
	w.observe(newSecret("c", "s", current), false)
	if w.verify(want) == nil {
		t.Error("the audit passed a stray copy")
	}
	w.observe(newSecret("c", "s", current), true)
	w.observe(newSecret("a", "s", stale), false)
	if w.verify(want) == nil {
		t.Error("the audit passed a copy that went back to its old content")
	}
}
