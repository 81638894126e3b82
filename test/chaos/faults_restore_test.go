package chaos

import (
	"fmt"
	"maps"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

// snapshotAge is how many revisions pass between a snapshot and the changes that its restore undoes. A real backup is
// hours old. With a snapshot that is only seconds old, the run's next changes would use up the lost revisions before
// the controller reconnects, and no resourceVersion would show the restore.
const snapshotAge = 5000

// restoreEtcd takes a snapshot now, and restores it when the fault is lifted.
func (r *run) restoreEtcd() (string, func()) {
	snapshot, err := r.Plane.SnapshotEtcd(r.Context())
	r.Must(err)
	r.monitor.catchUp()
	r.excuseCredentials()
	taken := r.monitor.hub.lastRevision()
	r.Must(r.monitor.hub.useUpRevisions(r.Context(), snapshotAge))
	return fmt.Sprintf("snapshot at about revision %d", taken), func() {
		began := time.Now()
		// The proxies hold all requests, as a load balancer would. A refused connection would give the controller a
		// hint to list again.
		for _, p := range r.replicas {
			defer p.proxy.Stall(harness.Match{}).Lift()
		}
		r.excuseWorkloadsIn(hub)
		// The controller may have seen any write, so the monitor must read all of them before the restore loses them.
		r.Plane.KillAPIServer()
		r.monitor.catchUp()
		r.monitor.hub.stop()
		lost := r.monitor.hub.lastRevision()
		r.Must(r.Plane.RestoreEtcd(r.Context(), snapshot))
		r.Must(r.monitor.rereadHub(r.Context()))
		r.monitor.hub.start()
		// The restore has also taken the controller's rights and the guards back, so they are set again.
		r.applyRights()
		r.setGuards(hub, r.guarded[hub])
		// The stand-in node's watch would not notice the restore, so the node is started again.
		r.startNode(hub)
		r.logStep("etcd went back from revision %d to %d, %s", lost, r.monitor.hub.lastRevision(), r.awaitAPIServer(began))
	}
}

// restore records the restored cluster as one more state, after the states that were lost. The lost states stay in the
// history, since the controller may act on them until it notices the restore. The differences are not judged, since the
// controller did not write them.
func (h *history) restore(content rangeReply) {
	h.restoring = true
	earlier := len(h.trees)
	gone := maps.Clone(h.stored)
	for _, kv := range content.KVs {
		if gone[string(kv.Key)] != kv.ModRevision {
			h.recordInHub(etcdEvent{KV: kv})
		}
		delete(gone, string(kv.Key))
	}
	for key := range gone {
		h.recordInHub(etcdEvent{Type: "DELETE", KV: keyValue{Key: []byte(key)}})
	}
	h.restoring = false
	h.revision = content.Header.Revision
	// Recording the differences one by one has added trees that never existed in the cluster.
	h.trees = h.trees[:earlier]
	h.pushTree(func(*tree) {})
	h.judged["restores"]++
	// A rotation's record was restored too, perhaps to a time before the rotation failed.
	clear(h.haltedIn)

	// An object that the run deleted may be back. It must not be deleted again unless the run does that.
	revive := func(meta metav1.ObjectMeta) {
		if meta.DeletionTimestamp == nil {
			h.deletedByRun.Delete(meta.UID)
			h.orphanedByRun.Delete(meta.UID)
		}
	}
	for _, tenant := range h.now.tenants {
		revive(tenant.ObjectMeta)
	}
	for ref, ns := range h.now.namespaces {
		if ref.cluster == hub {
			revive(ns.ObjectMeta)
		}
	}
	for ref, object := range h.latest {
		if ref.cluster == hub {
			revive(object.meta)
		}
	}
	for ref, binding := range h.bindings {
		if ref.cluster == hub {
			revive(binding.ObjectMeta)
		}
	}
}
