package chaos

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

// snapshotAge is how many revisions pass between a snapshot and the changes that its restore undoes.
// A real backup is hours old. One that is only seconds old would be overtaken by the run's next
// changes before a controller reconnects, and no resourceVersion would then show the restore.
const snapshotAge = 5000

// restoreEtcd takes a snapshot, and goes back to it when the fault is lifted.
func (r *run) restoreEtcd() (string, func()) {
	snapshot, err := r.Plane.SnapshotEtcd(r.Context())
	r.Must(err)
	r.witness.catchUp()
	r.excuseCredentials()
	taken := r.witness.hub.position()
	r.Must(r.witness.hub.spend(r.Context(), snapshotAge))
	return fmt.Sprintf("snapshot at about revision %d", taken), func() {
		began := time.Now()
		// A load balancer hides the outage in this way, so a refused connection gives a controller no hint.
		for _, p := range r.replicas {
			defer p.proxy.Stall(harness.Match{}).Lift()
		}
		r.disturbAllIn(hub)
		// A controller may have seen any write, so the witness must see all of them before they are lost.
		r.Plane.KillAPIServer()
		r.witness.catchUp()
		r.witness.hub.stop()
		lost := r.witness.hub.position()
		r.Must(r.Plane.RestoreEtcd(r.Context(), snapshot))
		r.Must(r.witness.reread(r.Context()))
		r.witness.hub.start()
		// The snapshot also has the rights that the controllers had then, and the guards.
		r.applyRights()
		r.setGuards(hub, r.guarded[hub])
		// The node's watch would not notice that the pods have gone back.
		r.startNode(hub)
		r.note("etcd went back from revision %d to %d, %s", lost, r.witness.hub.position(), r.awaitAnswer(began))
	}
}

// spend uses revisions up, on a key that Kubernetes does not read.
func (f *feed) spend(ctx context.Context, revisions int) error {
	var writers errgroup.Group
	writers.SetLimit(32)
	for range revisions {
		writers.Go(func() error { return f.ask(ctx, "kv/put", etcdRequest{Key: []byte("age")}, &json.RawMessage{}) })
	}
	return writers.Wait()
}

// reread takes in all that etcd holds, in place of what the witness has followed.
func (w *witness) reread(ctx context.Context) error {
	var reply rangeReply
	if err := w.hub.ask(ctx, "kv/range", etcdRequest{Key: everything, RangeEnd: everything}, &reply); err != nil {
		return err
	}
	w.with(func(h *history) { h.restore(reply) })
	return nil
}

// restore records the restored cluster as one more state, which comes after the lost ones. Those
// stay in the history, since a controller may act on them until it has noticed. The difference is
// nobody's write, so it is not judged.
func (h *history) restore(content rangeReply) {
	h.restoring = true
	earlier, gone := len(h.trees), maps.Clone(h.stored)
	for _, kv := range content.KVs {
		if gone[string(kv.Key)] != kv.Number {
			h.record(revision{KV: kv})
		}
		delete(gone, string(kv.Key))
	}
	for key := range gone {
		h.record(revision{Type: "DELETE", KV: keyValue{Key: []byte(key)}})
	}
	h.restoring, h.revision = false, content.Header.Revision
	// The trees on the way from the lost state to the restored one never existed.
	h.trees = h.trees[:earlier]
	h.grow(func(*tree) {})
	h.judged["restores"]++
	// The record has gone back too, perhaps to before a failure.
	clear(h.haltedIn)

	// What the run deleted may be back, and must not go again unless the run asks again.
	revive := func(meta metav1.ObjectMeta) {
		if meta.DeletionTimestamp == nil {
			h.deleted.Delete(meta.UID)
			h.orphaned.Delete(meta.UID)
		}
	}
	for _, tenant := range h.now.tenants {
		revive(tenant.ObjectMeta)
	}
	for at, ns := range h.now.namespaces {
		if at.cluster == hub {
			revive(ns.ObjectMeta)
		}
	}
	for at, item := range h.items {
		if at.cluster == hub {
			revive(item.meta)
		}
	}
	for at, binding := range h.bindings {
		if at.cluster == hub {
			revive(binding.ObjectMeta)
		}
	}
}
