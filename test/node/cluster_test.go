//go:build long

package node_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/guest"
	"github.com/allotment-dev/allotment/test/harness"
)

// nodeCluster is the cluster with its real node.
type nodeCluster struct {
	*harness.Cluster
	node *guest.Node
}

// until is Await at a slower pace. Most checks here run programs, which would take the CPU that the guest needs.
func (s nodeCluster) until(what string, check func() error) {
	s.T.Helper()
	s.within(patience, what, check)
}

func (s nodeCluster) within(limit time.Duration, what string, check func() error) {
	s.T.Helper()
	var last error
	if wait.PollUntilContextTimeout(s.T.Context(), 5*time.Second, limit, true, func(context.Context) (bool, error) {
		last = check()
		return last == nil, nil
	}) != nil {
		s.T.Fatalf("waiting for %s: %v", what, last)
	}
}

// throughout repeats a check for the given time. The check itself ends the test if it finds something wrong.
func (s nodeCluster) throughout(span time.Duration, check func()) {
	s.T.Helper()
	end := time.Now().Add(span)
	s.until(fmt.Sprint(span, " to pass"), func() error {
		over := time.Now().After(end)
		check()
		if !over {
			return errors.New("it has not")
		}
		return nil
	})
}

func (s nodeCluster) pods(options ...client.ListOption) []corev1.Pod {
	s.T.Helper()
	var pods corev1.PodList
	s.List(&pods, options...)
	return pods.Items
}

func (s nodeCluster) logOf(pod *corev1.Pod) (string, error) {
	ctx, cancel := context.WithTimeout(s.Context(), harness.Patience)
	defer cancel()
	return s.node.Log(ctx, pod)
}

func statusOf(pod *corev1.Pod) corev1.ContainerStatus {
	if len(pod.Status.ContainerStatuses) == 0 {
		return corev1.ContainerStatus{}
	}
	return pod.Status.ContainerStatuses[0]
}

func allReady(pods []corev1.Pod) error {
	if len(pods) == 0 {
		return errors.New("there is no pod")
	}
	for _, pod := range pods {
		if !statusOf(&pod).Ready || pod.DeletionTimestamp != nil {
			return errors.New(describe(&pod))
		}
	}
	return nil
}

func describe(pod *corev1.Pod) string {
	status := statusOf(pod)
	return fmt.Sprintf("the pod %s (%s, ready: %t, restarts: %d, now: %s, before: %s)",
		pod.Name, pod.Status.Phase, status.Ready, status.RestartCount, stateName(status.State), stateName(status.LastTerminationState))
}

func stateName(state corev1.ContainerState) string {
	switch {
	case state.Running != nil:
		return "running"
	case state.Waiting != nil:
		return state.Waiting.Reason
	case state.Terminated != nil:
		return fmt.Sprint("exit ", state.Terminated.ExitCode)
	default:
		return "nothing"
	}
}

func (s nodeCluster) showLogsOnFailure() {
	if !s.T.Failed() {
		return
	}
	s.T.Logf("The node's last words:\n%s", controlplane.Tail(s.node.Console(), 15))
	var pods corev1.PodList
	s.List(&pods, client.InNamespace(systemNamespace))
	for _, pod := range pods.Items {
		log, err := s.logOf(&pod)
		if err != nil {
			log = err.Error()
		}
		s.T.Logf("The controller, %s, has said:\n%s", describe(&pod), controlplane.Tail(log, 25))
	}
}
