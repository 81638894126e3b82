//go:build long

package node_test

import (
	"errors"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// These stories ask whether a wave opens.

const (
	firstWave, lastWave = "canary", "live"
	defaultSoak         = time.Minute
	// ifBad is a shell test that succeeds if the container has a bad value.
	ifBad = `[ "${` + variable + `#` + bad + `}" != "$` + variable + `" ]`
)

// inWaves deploys an app that asks for restarts in each of two waves. shape changes the app in the first wave before it is created.
func (s story) inWaves(shape func(*appsv1.Deployment)) (canary, live *appsv1.Deployment) {
	s.T.Helper()
	harness.Annotated(s.source, v1alpha1.AnnotationWaves+"=env="+firstWave)
	canary, live = s.app(firstWave, "api", v1alpha1.OnRotationRestart, s.byVariable), s.app(lastWave, "api", v1alpha1.OnRotationRestart, s.byVariable)
	shape(canary)
	s.share(firstWave, lastWave)
	s.deploy(canary, live)
	return canary, live
}

// Without this story, a controller that halts every rotation would pass the others.
func goodValueInWaves(s story) {
	const soak = 30 * time.Second
	harness.Annotated(s.source, v1alpha1.AnnotationSoak+"="+soak.String())
	canary, live := s.inWaves(func(*appsv1.Deployment) {})
	old := s.rotate("")
	s.until("the last wave to open", func() error {
		s.ask(canary, live)
		if string(s.copyIn(lastWave).Data[key]) == old {
			return errors.Join(errors.New("its copy has the old value"), s.hasReason(v1alpha1.ReasonDelivered))
		}
		return nil
	})
	opened, err := time.Parse(time.RFC3339, s.copyIn(lastWave).Annotations[v1alpha1.AnnotationChangedAt])
	s.Must(err)
	s.awaitUnused(canary, live)
	// Both times are from the guest's clock.
	if ran := opened.Sub(statusOf(&s.podsOf(canary)[0]).State.Running.StartedAt.Time); ran < soak {
		s.T.Errorf("the last wave opened when the first had run with the value for only %v", ran)
	}
	s.assertRestarts(canary, 1)
	s.assertRestarts(live, 1)
}

// The pod has no probe, so its rollout is over before the program has tried its password. A busy guest can take a minute
// to report an exit. So the soak outlasts the story, and the program fails when the story tells it to.
func lateCrash(s story) {
	harness.Annotated(s.source, v1alpha1.AnnotationSoak+"=1h")
	canary, live := s.inWaves(func(app *appsv1.Deployment) {
		containerOf(app).Args = []string{ifBad + " && trap 'exit 1' USR1; " + idle}
	})
	s.assertHalts(canary, live, func() bool {
		pods := s.podsOf(canary)
		if slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return statusOf(&pod).RestartCount > 0 }) {
			return true
		}
		notHalted := s.hasReason(v1alpha1.ReasonHalted)
		soaking := notHalted != nil && strings.Contains(notHalted.Error(), "is done, and soaks until")
		if len(pods) == 1 && soaking {
			// The container may end before the command has answered. If it has not ended, the next round tells it again.
			_, _ = s.node.Run(s.T.Context(), &pods[0], "/busybox kill -USR1 1")
		}
		return false
	})
}

// The old pod stays, and keeps the Deployment available.
func rollingNeverReady(s story) { s.neverReady(appsv1.RollingUpdateDeploymentStrategyType) }

// While the old pod stops, the Deployment has no new pod, and still shows the success of its last rollout.
func recreateNeverReady(s story) { s.neverReady(appsv1.RecreateDeploymentStrategyType) }

func (s story) neverReady(strategy appsv1.DeploymentStrategyType) {
	canary, live := s.inWaves(func(app *appsv1.Deployment) {
		app.Spec.Strategy.Type, app.Spec.ProgressDeadlineSeconds = strategy, new(int32(60))
		// A first process without a handler ignores SIGTERM, so the old pod takes its whole grace period.
		app.Spec.Template.Spec.TerminationGracePeriodSeconds = new(int64(10))
		containerOf(app).Args = []string{ifBad + " || httpd -p 8080; sleep 1d"}
		containerOf(app).ReadinessProbe = &corev1.Probe{
			ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(8080)}}, PeriodSeconds: 5, TimeoutSeconds: 20,
		}
	})
	s.assertHalts(canary, live, func() bool {
		s.Get(canary)
		return slices.ContainsFunc(canary.Status.Conditions, func(c appsv1.DeploymentCondition) bool { return c.Reason == "ProgressDeadlineExceeded" })
	})
}

// assertHalts rotates to a bad value, and checks that the value gets to the first wave and no further. The Delivery must say Halted
// soon after Kubernetes shows the failure, and must go on saying so for longer than the default soak.
func (s story) assertHalts(canary, live *appsv1.Deployment, hasFailed func() bool) {
	s.T.Helper()
	good := s.rotate(bad)
	halted := func() error {
		s.T.Helper()
		if s.ask(canary, live).unused || string(s.copyIn(lastWave).Data[key]) != good {
			s.T.Fatalf("the bad value has reached the last wave: %v", s.hasReason(v1alpha1.ReasonHalted))
		}
		return s.hasReason(v1alpha1.ReasonHalted)
	}
	s.until("the first wave to fail", func() error {
		if err := halted(); !hasFailed() {
			return errors.Join(errors.New("it has not"), err)
		}
		return nil
	})
	s.within(harness.Patience, "the rotation to halt", halted)
	s.throughout(defaultSoak+10*time.Second, func() { s.Must(halted()) })

	s.until("a container of the first wave to show the bad value", func() error {
		for _, pod := range s.podsOf(canary) {
			if got, _ := s.valueIn(&pod); got == s.value() {
				return nil
			}
		}
		return errors.New("none does")
	})
	s.Must(s.checkValue(live, good))
	s.assertRestarts(live, 0)
}
