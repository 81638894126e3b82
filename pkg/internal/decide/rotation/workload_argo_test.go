package rotation

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// The Rollouts here have two replicas, and were restarted ten seconds after a change at the time now.
const (
	askedAt   = `"2026-01-01T00:00:10Z"`
	longAgo   = `"2025-01-01T00:00:00Z"`
	asked     = `"restartAt": ` + askedAt
	allIsWell = `"availableReplicas": 2, "restartedAt": ` + askedAt
)

func argoRollout(t *testing.T, spec, status string, at time.Time) *Workload {
	t.Helper()
	obj := &unstructured.Unstructured{}
	if err := obj.UnmarshalJSON(fmt.Appendf(nil, `{"kind": "Rollout", "metadata": {"generation": 2, "annotations": {%q: %q}},
		"spec": {"replicas": 2, %s}, "status": {"observedGeneration": "2", %s}}`, v1alpha1.AnnotationRestartedFor, world.StampOf(now), spec, status)); err != nil {
		t.Fatal(err)
	}
	return ReadWorkload(obj, at)
}

func TestWhatARolloutsSpecAndStatusMean(t *testing.T) {
	minute := now.Add(time.Minute)
	for name, c := range map[string]struct {
		spec, status string
		after        time.Duration
		want         WorkloadState
	}{
		"done":                            {asked, allIsWell, 0, RolledOut},
		"done while paused":               {asked + `, "paused": true`, allIsWell, time.Hour, RolledOut},
		"not yet seen by Argo":            {asked, allIsWell + `, "observedGeneration": "1"`, 0, Rolling},
		"old pods are left":               {asked, `"availableReplicas": 2, "restartedAt": ` + longAgo, 0, Rolling},
		"an eviction is refused for good": {asked, `"availableReplicas": 2`, 10 * time.Minute, Failed},
		"a deadline of its own":           {asked + `, "progressDeadlineSeconds": 30`, `"availableReplicas": 1`, 30 * time.Second, Failed},
		"the last pod is not back":        {asked, allIsWell + `, "availableReplicas": 1`, 0, Rolling},
		"another is planned for later":    {`"restartAt": "2027-01-01T00:00:00Z"`, allIsWell, 0, RolledOut},
		"restartAt was taken back":        {`"restartAt": ` + longAgo, allIsWell, 0, Waiting},
		"an update may have cancelled it": {asked, allIsWell + `, "stableRS": "a", "currentPodHash": "b"`, 0, Waiting},
		"invalid":                         {asked, `"conditions": [{"type": "InvalidSpec", "status": "True"}]`, 0, Skipped},
		"scaled to zero":                  {asked + `, "replicas": 0`, allIsWell, 0, Skipped},
		"refers to a PodTemplate":         {`"workloadRef": {"kind": "PodTemplate", "name": "a"}`, allIsWell, 0, Skipped},
		"cannot be decoded":               {`"template": {"spec": {"containers": "app"}}`, allIsWell, 0, Skipped},
	} {
		if got := argoRollout(t, c.spec, c.status, minute).StatusFor(world.StampOf(now), minute.Add(c.after)); got.State != c.want {
			t.Errorf("%s: got %+v, want the state %d", name, got, c.want)
		}
	}
}

func TestLastEvictionOfARestartIsNoLossOfAvailability(t *testing.T) {
	var w *Workload
	see := func(status string, seconds time.Duration) {
		at := now.Add(seconds * time.Second)
		next := argoRollout(t, asked, status, at)
		next.Remember(w, at)
		w = next
	}
	const oneIsDown = allIsWell + `, "availableReplicas": 1`
	see(`"availableReplicas": 2`, 20)
	see(allIsWell, 21)
	see(oneIsDown, 22)
	if w.RolledOut || !w.lostAt.IsZero() {
		t.Errorf("just after the last eviction, rolled out is %t and a pod was lost at %v", w.RolledOut, w.lostAt)
	}
	see(allIsWell, 25)
	see(oneIsDown, 60)
	if !w.RolledOut || w.lostAt.IsZero() {
		t.Errorf("after a later crash, rolled out is %t and a pod was lost at %v", w.RolledOut, w.lostAt)
	}
}
