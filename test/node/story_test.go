//go:build long

package node_test

import (
	"fmt"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// key is where a source has its value.
const key = "password"

// story has a source of its own name, which only its own tenants get.
type story struct {
	nodeCluster
	name   string
	source *corev1.Secret
	// variables has what was read in each container, by its ID.
	variables map[string]string
}

func newStory(t *testing.T, hub nodeCluster, name string) story {
	t.Helper()
	own := *hub.Allowing(patience)
	own.T = t
	source := harness.Annotated(harness.Source(name, key+"="+harness.Value()), v1alpha1.AnnotationTenants+"=story="+name)
	s := story{nodeCluster{&own, hub.node}, name, source, map[string]string{}}
	t.Cleanup(s.stopPods)
	return s
}

// stopPods deletes the story's pods, which would slow down the stories that are still running.
func (s story) stopPods() {
	for _, pod := range s.pods(client.MatchingLabels{"story": s.name}) {
		if s.T.Failed() {
			s.T.Logf("In %s is %s.", pod.Namespace, describe(&pod))
		}
		for _, kind := range []client.Object{&appsv1.Deployment{}, &corev1.Pod{}} {
			s.Must(s.Client.DeleteAllOf(s.Context(), kind, client.InNamespace(pod.Namespace)))
		}
	}
}

func (s story) value() string { return string(s.source.Data[key]) }

// share creates the source, and a tenant with the label env for each of envs. It returns when the copies are so old
// that a new pod certainly has their value.
func (s story) share(envs ...string) {
	s.T.Helper()
	s.Create(s.source)
	for _, env := range envs {
		s.Create(harness.Labelled(harness.Tenant(s.name+"-"+env), "story="+s.name, "env="+env))
	}
	for _, env := range envs {
		s.until("the copy to settle", func() error {
			copied := s.copyIn(env)
			if changed, err := time.Parse(time.RFC3339, copied.Annotations[v1alpha1.AnnotationChangedAt]); err != nil || time.Since(changed) < restartDelay {
				return fmt.Errorf("it has the annotations %v", copied.Annotations)
			}
			return nil
		})
	}
}

func (s story) namespace(env string) string { return harness.NamespaceOf(s.name + "-" + env) }

// copyIn returns a tenant's copy, which is empty if there is none.
func (s story) copyIn(env string) *corev1.Secret {
	s.T.Helper()
	copied := harness.Secret(s.namespace(env), s.name)
	s.Exists(copied)
	return copied
}

// deploy starts the apps, and returns when Allotment and their containers agree that they have the source's value.
func (s story) deploy(apps ...*appsv1.Deployment) {
	s.T.Helper()
	s.start(apps...)
	s.awaitUnused(apps...)
}

func (s story) start(apps ...*appsv1.Deployment) {
	s.T.Helper()
	for _, app := range apps {
		s.Create(app)
	}
	for _, app := range apps {
		s.until(app.Name+" to be available", func() error {
			s.Get(app)
			if app.Status.AvailableReplicas == 0 {
				return fmt.Errorf("it is not: %w", allReady(s.podsOf(app)))
			}
			return nil
		})
	}
}

// rotate gives the source a new value that starts with prefix, and returns the one before.
func (s story) rotate(prefix string) (old string) {
	s.T.Helper()
	old = s.value()
	s.Edit(s.source, func() { s.source.Data[key] = []byte(prefix + harness.Value()) })
	return old
}

func (s story) podsOf(app *appsv1.Deployment) []corev1.Pod {
	s.T.Helper()
	return s.pods(client.InNamespace(app.Namespace), client.MatchingLabels(app.Spec.Selector.MatchLabels))
}
