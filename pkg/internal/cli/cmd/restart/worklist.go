package restart

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// restarter is one run of the command.
type restarter struct {
	Hub  *connection.Hub
	Kind kinds.Kind
	Key  object.Key
	// Wait says that the last rollouts are waited for too.
	Wait bool
	// Foreign says that the object has turned out to be no source.
	Foreign bool
	// Restarted counts the patches that this run has made.
	Restarted int
}

// worklist is what one read of the clusters has found.
type worklist struct {
	// now are the workloads that are due or rolling, sorted by wave.
	now []*target
	// later are the workloads whose copy is still to change.
	later []*target
	// left has a row for each workload for which a restart is not possible, or of no use.
	left     [][]console.Text
	gaps     []usage.Gap
	delivery condition.Condition
	// done are the workloads of earlier waves that have been restarted before. They are watched too, because
	// a failure among them must still stop the later waves.
	done []*target
	// soak is how long a wave must run well before the next is restarted.
	soak time.Duration
}

// target is a workload to restart.
type target struct {
	*rotation.Workload
	cluster cluster.ID
	client  *kube.Client
	api     *kube.Resource[kinds.Object]
	wave    int
	stamp   world.Stamp
	// excused says that the workload was unhealthy before, so that its rollout proves nothing and is not waited for.
	excused bool
	// patched says that this run has restarted it, and that nobody has undone that.
	patched bool
	// pods is what its pods showed at podsAt.
	pods   rotation.PodSummary
	podsAt time.Time
}

func (t *target) place() string { return snapshot.Place(t.cluster, t.Namespace) }

func (t *target) String() string { return fmt.Sprintf("%s in %s", t.Workload, t.place()) }

func (t *target) begun() bool { return t.patched || t.WasRestartedFor(t.stamp) }

// findWork finds the workloads with a pod that is not current.
func (r *restarter) findWork(ctx context.Context) (work worklist, err error) {
	if !r.Kind.ID.HasKeys() {
		return work, fmt.Errorf("pods use only Secrets and ConfigMaps, so there is nothing to restart for %s", r.Kind.ID)
	}
	u, err := snapshot.ReadAnyUsage(ctx, r.Hub, r.Kind, r.Key)
	if err != nil {
		return work, err
	}
	if u.Source == nil && !u.Foreign {
		return work, fmt.Errorf("%s is no source, and a revocation restarts nothing; `allotment who` names the pods that may still have it", u.Label(r.Key))
	}
	work.gaps, work.delivery = u.Gaps, condition.Ready(u.Delivery.Conditions)
	r.Foreign = u.Foreign
	for _, scanned := range u.Workloads {
		if scanned.State == rotation.Current {
			continue
		}
		if u.Foreign && scanned.Namespace != r.Key.Namespace {
			work.left = append(work.left, console.Row(snapshot.Place(scanned.Cluster, scanned.Namespace), scanned.Kind+" "+scanned.Name, "a revocation restarts nothing; "+scanned.Why))
			continue
		}
		t := &target{cluster: scanned.Cluster, wave: u.WaveIn(scanned.Cluster, scanned.Namespace), stamp: scanned.RestartFor}
		why, err := work.add(ctx, u.ClusterOf(scanned.Cluster).Client, t, scanned)
		if err != nil {
			return work, err
		} else if why != "" {
			work.left = append(work.left, console.Row(snapshot.Place(scanned.Cluster, scanned.Namespace), scanned.Kind+" "+scanned.Name, why))
		}
	}
	slices.SortStableFunc(work.now, func(a, b *target) int { return cmp.Compare(a.wave, b.wave) })
	if u.Source != nil && u.Source.Waves != nil && len(work.now) > 0 {
		work.soak = rotation.RequestedSoak(u.Source.Waves)
		return work, work.addDone(ctx, u)
	}
	return work, nil
}

// addDone adds the workloads that have been restarted already, in the waves before the last wave that needs restarts.
func (w *worklist) addDone(ctx context.Context, u snapshot.SourceUsage) error {
	for _, scanned := range u.Workloads {
		t := &target{cluster: scanned.Cluster, wave: u.WaveIn(scanned.Cluster, scanned.Namespace)}
		if scanned.State != rotation.Current || rotation.KindOf(scanned.Kind) == "" || t.wave >= w.now[len(w.now)-1].wave {
			continue
		}
		if err := t.read(ctx, u.ClusterOf(scanned.Cluster).Client, scanned); client.IgnoreNotFound(err) != nil {
			return err
		} else if err == nil && t.RestartedFor != 0 {
			t.stamp = t.RestartedFor
			w.done = append(w.done, t)
		}
	}
	return nil
}

func (t *target) read(ctx context.Context, api *kube.Client, scanned usage.Workload) error {
	t.client, t.api = api, api.Workloads(rotation.KindOf(scanned.Kind))
	obj, err := t.api.Get(ctx, scanned.Namespace, scanned.Name)
	if err != nil {
		return err
	}
	t.Workload = rotation.ReadWorkload(obj, time.Now())
	t.excused = t.UnhealthyBeforeRestarts()
	return usage.ResolveTemplate(ctx, api, t.Workload)
}

// add reads a workload and puts it in now or later, or else says why it is not restarted.
func (w *worklist) add(ctx context.Context, api *kube.Client, t *target, scanned usage.Workload) (why string, err error) {
	kind := rotation.KindOf(scanned.Kind)
	// If the Delivery says that all is delivered, a copy that still differs will never be updated.
	later := scanned.AwaitsCopy && w.delivery.Reason != v1alpha1.ReasonDelivered
	switch {
	case kind == "":
		return "only Deployments, StatefulSets, DaemonSets and Argo Rollouts are restarted; " + scanned.Why, nil
	case scanned.RestartFor == 0 && !later:
		return scanned.Why, nil
	}
	if err := t.read(ctx, api, scanned); apierrors.IsNotFound(err) {
		return "it is gone, but its pods are still there", nil
	} else if kind == kinds.Rollouts && apierrors.IsForbidden(err) {
		return kube.Cause(err), nil
	} else if err != nil {
		return "", err
	}
	switch {
	case t.Unrestartable != "":
		return t.Unrestartable, nil
	case later:
		w.later = append(w.later, t)
	case t.begun() && t.RolledOut:
		return "it has been restarted, but " + scanned.Why, nil
	case t.begun():
		w.now = append(w.now, t)
	default:
		if lack, err := usage.WhatIsLacking(ctx, api, t.Namespace, t.Needs); lack.Why != "" || err != nil {
			return "no new pod could start: " + lack.Why, err
		}
		w.now = append(w.now, t)
	}
	return "", nil
}

// hasTargets says whether there is something to restart or to wait for.
func (w worklist) hasTargets() bool { return len(w.now)+len(w.later) > 0 }

// incomplete returns an error if there are places whose pods could not be seen.
func (w worklist) incomplete() error {
	var places []string
	for _, gap := range w.gaps {
		places = append(places, snapshot.Place(gap.Cluster, cmp.Or(gap.Namespace, "*"))+": "+gap.Message)
	}
	if len(places) == 0 {
		return nil
	}
	return errors.New("not every workload was seen: " + text.JoinFew(places, ". "))
}

// print lists what will be restarted, and what will not.
func (w worklist) print(c *console.Console) {
	var rows [][]console.Text
	for _, t := range slices.Concat(w.now, w.later) {
		var notes []string
		if t.wave > 0 {
			notes = append(notes, fmt.Sprint("wave ", t.wave))
		}
		if slices.Contains(w.later, t) {
			notes = append(notes, "once its copy has the new value")
		} else if t.begun() {
			notes = append(notes, "rolling already")
		}
		if t.excused {
			notes = append(notes, "unhealthy before, so not waited for")
		}
		rows = append(rows, console.Row(t.place(), t.KindName()+" "+t.Name, strings.Join(notes, ", ")))
	}
	if w.hasTargets() {
		c.Say(console.Bold, "%s to restart:", console.Count(len(rows), "workload"))
		c.Table("  ", rows)
	} else {
		c.Say(console.Plain, "There is nothing to restart.")
	}
	c.Section("Not restarted", w.left)
}
