//go:build long

package node_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// valueIn reads the value from inside a running container: from its first process's environment, or from its file.
func (s story) valueIn(pod *corev1.Pod) (string, error) {
	ctx, cancel := context.WithTimeout(s.T.Context(), patience)
	defer cancel()
	if len(pod.Spec.Containers[0].Env) == 0 {
		return s.node.Run(ctx, pod, "/busybox cat "+file)
	}
	// Running a command in the emulated machine takes seconds, and a process's environment never changes, so the value is cached.
	container := statusOf(pod).ContainerID
	if value, known := s.variables[container]; known {
		return value, nil
	}
	environment, err := s.node.Run(ctx, pod, "/busybox cat /proc/1/environ")
	for entry := range strings.SplitSeq(environment, "\x00") {
		if value, found := strings.CutPrefix(entry, variable+"="); found {
			s.variables[container] = value
			return value, nil
		}
	}
	return "", errors.Join(fmt.Errorf("%s shows no variable %s", pod.Name, variable), err)
}

// checkValue returns nil if an app has running containers, and all of them have the value.
func (s story) checkValue(app *appsv1.Deployment, want string) error {
	s.T.Helper()
	result := fmt.Errorf("no container of %s runs", app.Name)
	for _, pod := range s.podsOf(app) {
		if statusOf(&pod).State.Running == nil {
			continue
		}
		got, err := s.valueIn(&pod)
		if err != nil {
			return err
		}
		if got != want {
			return fmt.Errorf("%s has %q, and not %q", describe(&pod), got, want)
		}
		result = nil
	}
	return result
}

func (s story) awaitValue(app *appsv1.Deployment, want string) {
	s.T.Helper()
	s.until(app.Name+" to have "+want, func() error { return s.checkValue(app, want) })
}
