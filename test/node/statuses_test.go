//go:build long

package node_test

import (
	"cmp"
	"errors"

	corev1 "k8s.io/api/core/v1"
)

// containerStatuses checks the statuses that hack/standin imitates, so that a kubelet which reports them differently fails here
// first.
func containerStatuses(s story) {
	app := s.app(shop, "api", "", s.byVariable)
	containerOf(app).Args = []string{ifBad + " && exit 1; " + idle}
	s.source.Data = map[string][]byte{renamed: []byte(bad)}
	s.share(shop)
	s.Create(app)
	var seen string
	await := func(what string, check func(corev1.ContainerStatus) bool) {
		s.Await(what, func() error {
			for _, pod := range s.podsOf(app) {
				if now := describe(&pod); now != seen {
					seen = now
					s.T.Log(now)
				}
				if check(statusOf(&pod)) {
					return nil
				}
			}
			return errors.New(seen)
		})
	}

	await("the missing key to keep the container from starting", func(c corev1.ContainerStatus) bool {
		return stateName(c.State) == "CreateContainerConfigError" && c.RestartCount == 0
	})
	s.rotate(bad)
	// The exit shows in state or in lastState. A kubelet that is behind may leave out lastState.
	await("an exit after a restart", func(c corev1.ContainerStatus) bool {
		exit := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated)
		failed := exit != nil && exit.ExitCode == 1 && !exit.FinishedAt.IsZero()
		return c.RestartCount > 0 && !c.Ready && failed
	})
	s.rotate("")
	s.awaitValue(app, s.value())
	await("the container to be ready without a probe", func(c corev1.ContainerStatus) bool { return c.Ready })
}
