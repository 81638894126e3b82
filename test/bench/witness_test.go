package main

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"
)

func TestWitnessAcceptsOnlyTheWantedCopies(t *testing.T) {
	stale, current := source{KiB: 1}.content(), source{Version: 1, KiB: 1}.content()
	want := copies{
		types.NamespacedName{Namespace: "a", Name: "s"}: digestOf(current),
		types.NamespacedName{Namespace: "b", Name: "s"}: digestOf(current),
	}
	w := &witness{seen: copies{}}
	g := w.expect(want)
	extraKey := newSecret("b", "s", current)
	extraKey.Data["other"] = nil

	w.see(newSecret("a", "s", current), false)
	w.see(newSecret("a", "s", current), false)
	w.see(newSecret("b", "s", stale), false)
	w.see(extraKey, false)
	w.see(newSecret("b", "s", current), true)
	if left, _ := g.left(); left != 1 {
		t.Fatalf("a repeat, stale content, an extra key and a deletion leave %d copies pending, want 1", left)
	}

	w.see(newSecret("b", "s", current), false)
	if err := w.audit(want); err != nil || g.metAt.IsZero() {
		t.Fatalf("with every copy in place, the goal was met at %v and the audit gave %v", g.metAt, err)
	}
	w.see(newSecret("c", "s", current), false)
	if w.audit(want) == nil {
		t.Error("the audit passed a stray copy")
	}
	w.see(newSecret("c", "s", current), true)
	w.see(newSecret("a", "s", stale), false)
	if w.audit(want) == nil {
		t.Error("the audit passed a copy that went back to its old content")
	}
}
