package rotation_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// checkRunning returns an error unless some pods whose names start with prefix run, and all of them have the value that source had
// when it was last read or written.
func (s podCluster) checkRunning(source *corev1.Secret, namespace, prefix string) error {
	seen := 0
	for _, p := range s.node.Running() {
		if p.Namespace != namespace || !strings.HasPrefix(p.Pod, prefix) {
			continue
		}
		seen++
		if !maps.EqualFunc(p.Secrets[source.Name], source.Data, bytes.Equal) {
			return fmt.Errorf("the pod %s has another value", p.Pod)
		}
	}
	if seen == 0 {
		return errors.New("no pod runs")
	}
	return nil
}

// awaitRunning waits until the workloads' pods all run with the value that source had when it was last read or written.
func (s podCluster) awaitRunning(source *corev1.Secret, workloads ...client.Object) {
	s.T.Helper()
	for _, w := range workloads {
		s.Await(w.GetName()+" to run with the value", func() error { return s.checkRunning(source, w.GetNamespace(), w.GetName()) })
		if d, ok := w.(*appsv1.Deployment); ok {
			s.AwaitObject(d, "to be rolled out", func() bool {
				allAvailable := d.Status.AvailableReplicas == *d.Spec.Replicas
				noOldPods := d.Status.Replicas == d.Status.UpdatedReplicas
				return d.Status.ObservedGeneration == d.Generation && allAvailable && noOldPods
			})
		}
	}
}

// assertRestarts checks how often each workload was restarted. It reads the generation, which counts every change of the spec,
// including any that the story made.
func (s podCluster) assertRestarts(want int64, workloads ...client.Object) {
	s.T.Helper()
	for _, w := range workloads {
		s.Get(w)
		if w.GetGeneration()-1 != want {
			s.T.Errorf("%s/%s was changed %d times, want %d", w.GetNamespace(), w.GetName(), w.GetGeneration()-1, want)
		}
	}
}

// awaitWorkloads waits until a Delivery describes the source as it was last read or written, with these counts.
func (s story) awaitWorkloads(source *corev1.Secret, want v1alpha1.DeliveryWorkloads) {
	s.T.Helper()
	d := harness.DeliveryOf(source)
	s.AwaitObject(d, fmt.Sprintf("to count the workloads %+v", want), func() bool {
		copiesCurrent := d.Status.SourceVersion == source.ResourceVersion && d.Status.Current == d.Status.Wanted
		return copiesCurrent && d.Status.Workloads != nil && *d.Status.Workloads == want
	})
}

// assertKeepsValue fails the test unless the tenants' copies still have the data of old.
func assertKeepsValue(g *harness.Garden, old *corev1.Secret, tenants ...string) {
	g.T.Helper()
	for _, tenant := range tenants {
		copied := harness.CopyOf(old, tenant)
		g.Get(copied)
		if !maps.EqualFunc(copied.Data, old.Data, bytes.Equal) {
			g.T.Errorf("tenant %s has lost the old value", tenant)
		}
	}
}
