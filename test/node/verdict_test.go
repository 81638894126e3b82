//go:build long

package node_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// verdict is all that Allotment tells a user about a source.
type verdict struct {
	// Workloads come from `allotment who`.
	Workloads []workload
	// unused says whether `allotment wait --unused` exits with 0, and waitSays is its output.
	unused   bool
	waitSays string
}

type workload struct {
	Namespace, Name, State, Why string
	Pods                        struct{ Current, Old, Unknown int }
}

func (v verdict) on(app *appsv1.Deployment) workload {
	for _, w := range v.Workloads {
		if w.Namespace == app.Namespace && w.Name == app.Name {
			return w
		}
	}
	return workload{}
}

// ask gets a verdict, and ends the test if the verdict calls a container current that has another value than the source. It reads
// the containers after it has asked, since a container that has an old value then has certainly had it before.
func (s story) ask(apps ...*appsv1.Deployment) (v verdict) {
	s.T.Helper()
	asked := time.Now()
	s.Must(json.Unmarshal([]byte(s.Allotment("who", "secret/"+s.name, "-o", "json").OK()), &v))
	result := s.Allotment("wait", "secret/"+s.name, "--unused", "--timeout=0")
	v.unused, v.waitSays = result.ExitCode == 0, result.Stdout+result.Stderr
	for _, app := range apps {
		w := v.on(app)
		// Looking into a container is slow, and is needed only if the verdict calls some pod current.
		if !v.unused && w.Pods.Current == 0 {
			continue
		}
		stale := s.staleIn(app, asked)
		wronglyUnused := v.unused && len(stale) > 0
		wronglyCurrent := len(stale) > w.Pods.Old+w.Pods.Unknown
		if wronglyUnused || wronglyCurrent {
			s.T.Fatalf("%v have an old value, yet `who` says %+v, and `wait --unused` exits with %d:\n%s", stale, w, result.ExitCode, v.waitSays)
		}
	}
	return v
}

// staleIn names the pods that were there at a moment, and whose container has another value than the source.
func (s story) staleIn(app *appsv1.Deployment, moment time.Time) (stale []string) {
	s.T.Helper()
	current := string(s.source.Data[key]) + string(s.source.Data[renamed])
	for _, pod := range s.podsOf(app) {
		if statusOf(&pod).State.Running == nil || pod.CreationTimestamp.Add(time.Second).After(moment) {
			continue
		}
		// A container may end before it is read, so an error is ignored here. Each story ends with a reading that must succeed.
		if got, err := s.valueIn(&pod); err == nil && got != current {
			stale = append(stale, pod.Name)
		}
	}
	return stale
}

// awaitUnused waits until every verdict says that the rotation is over, and checks that it is.
func (s story) awaitUnused(apps ...*appsv1.Deployment) {
	s.T.Helper()
	s.until("the old value to be unused", func() error {
		v := s.ask(apps...)
		if !v.unused || slices.ContainsFunc(apps, func(app *appsv1.Deployment) bool { return v.on(app).State != "current" }) {
			return fmt.Errorf("`who` says %+v, and `wait`: %s", v.Workloads, v.waitSays)
		}
		// A new pod rightly counts as current before it runs, so wait until it does.
		var errs []error
		for _, app := range apps {
			errs = append(errs, allReady(s.podsOf(app)))
		}
		return errors.Join(errs...)
	})
	for _, app := range apps {
		s.Must(s.checkValue(app, s.value()))
	}
	s.awaitDelivered()
}

// assertNotCurrent ends the test unless `who` lists the app as old or unknown, and `wait --unused` fails.
func (s story) assertNotCurrent(app *appsv1.Deployment) {
	s.T.Helper()
	if v := s.ask(app); v.unused || !slices.Contains([]string{"old", "unknown"}, v.on(app).State) {
		s.T.Fatalf("`who` says %+v of %s, and `wait`: %s", v.on(app), app.Name, v.waitSays)
	}
}

// hasReason returns nil if the Delivery describes the source as it was last written, with that reason.
func (s story) hasReason(reason string) error {
	s.T.Helper()
	delivery := harness.Delivery(harness.GardenNamespace, "secret."+s.name)
	s.Exists(delivery)
	ready := meta.FindStatusCondition(delivery.Status.Conditions, v1alpha1.ConditionReady)
	switch {
	case ready == nil || delivery.Status.SourceVersion != s.source.ResourceVersion:
		return errors.New("the Delivery is behind its source")
	case ready.Reason != reason:
		return fmt.Errorf("the Delivery says %s: %s", ready.Reason, ready.Message)
	default:
		return nil
	}
}

func (s story) awaitDelivered() {
	s.T.Helper()
	s.until("the delivery", func() error { return s.hasReason(v1alpha1.ReasonDelivered) })
}
