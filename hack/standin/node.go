// Package standin plays the scheduler and one kubelet, for Allotment's tests, demo and benchmark. It runs no
// container. It reads a pod's Secrets as a kubelet would, remembers their values, and reports the pod's status.
// It is not part of Allotment's API.
package standin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Controllers are those that kube-controller-manager must run for workloads to get pods.
var Controllers = []string{"deployment-controller", "replicaset-controller", "statefulset-controller", "daemonset-controller", "job-controller"}

const (
	// Name is the node's.
	Name = "stand-in"
	// Bad makes a pod crash if one of its Secrets has it in a value.
	Bad = "bad"
	// Crash is an annotation that makes a pod crash.
	Crash = "standin.test/crash"
	// Linger is an annotation that keeps a pod terminating.
	Linger = "standin.test/linger"
	// Finish is an annotation that makes a pod succeed.
	Finish = "standin.test/finish"

	retryEvery = 300 * time.Millisecond
	workers    = 8
)

// Node is a running stand-in.
type Node struct {
	core  coreclient.CoreV1Interface
	pods  toolscache.SharedIndexInformer
	queue workqueue.TypedDelayingInterface[string]
	cache secretCache

	lock    sync.Mutex
	running map[string]Process
}

// Process is what a pod has read as it started.
type Process struct {
	Namespace, Pod string
	// Secrets has the data of each Secret, by name.
	Secrets map[string]map[string][]byte
	uid     types.UID
}

// Start registers the node, and runs pods until ctx ends. For as long as lag after a change, a new pod may still get a Secret's old value.
func Start(ctx context.Context, config *rest.Config, lag time.Duration) (*Node, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.ContentType = -1, runtime.ContentTypeProtobuf
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	n := &Node{
		core: clients.CoreV1(), pods: coreinformers.NewPodInformer(clients, metav1.NamespaceAll, 0, nil),
		queue: workqueue.NewTypedDelayingQueue[string](), running: map[string]Process{},
		cache: secretCache{core: clients.CoreV1(), lag: lag, entries: map[types.NamespacedName]*entry{}},
	}
	enqueue := func(pod any) {
		if key, err := toolscache.DeletionHandlingMetaNamespaceKeyFunc(pod); err == nil {
			n.queue.Add(key)
		}
	}
	_, err = n.pods.AddEventHandler(toolscache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, pod any) { enqueue(pod) }, DeleteFunc: enqueue})
	if err := errors.Join(err, n.register(ctx)); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, n.queue.ShutDown)
	go n.pods.RunWithContext(logr.NewContext(ctx, logr.Discard()))
	for range workers {
		go n.work(ctx)
	}
	return n, nil
}

func (n *Node) register(ctx context.Context) error {
	node, err := n.core.Nodes().Create(ctx, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: Name}}, metav1.CreateOptions{})
	if err != nil {
		return client.IgnoreAlreadyExists(err)
	}
	// The API server taints a new node as not ready, which would keep DaemonSets off it.
	node.Spec.Taints = nil
	_, err = n.core.Nodes().Update(ctx, node, metav1.UpdateOptions{})
	return err
}

// Running returns the pods that have started and have not ended.
func (n *Node) Running() []Process {
	n.lock.Lock()
	defer n.lock.Unlock()
	return slices.Collect(maps.Values(n.running))
}

func (n *Node) work(ctx context.Context) {
	for key, over := n.queue.Get(); !over; key, over = n.queue.Get() {
		if err := n.sync(ctx, key); err != nil {
			n.queue.AddAfter(key, retryEvery)
		}
		n.queue.Done(key)
	}
}

func (n *Node) sync(ctx context.Context, key string) error {
	item, exists, _ := n.pods.GetStore().GetByKey(key)
	if !exists {
		n.stop(key)
		return nil
	}
	pod := item.(*corev1.Pod)
	pods := n.core.Pods(pod.Namespace)
	switch {
	case pod.DeletionTimestamp != nil && pod.Annotations[Linger] == "":
		n.stop(key)
		return client.IgnoreNotFound(pods.Delete(ctx, pod.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))}))
	case pod.DeletionTimestamp != nil, pod.Status.Phase == corev1.PodSucceeded:
		return nil
	case pod.Spec.NodeName == "":
		return pods.Bind(ctx, &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: corev1.ObjectReference{Kind: "Node", Name: Name}}, metav1.CreateOptions{})
	case pod.Annotations[Finish] != "":
		n.stop(key)
		return n.report(ctx, pod, corev1.PodSucceeded, corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Completed"}})
	default:
		return n.run(ctx, key, pod)
	}
}

var errNotRunning = errors.New("the pod is not running yet")

func (n *Node) run(ctx context.Context, key string, pod *corev1.Pod) error {
	n.lock.Lock()
	process := n.running[key]
	n.lock.Unlock()
	crashes := pod.Annotations[Crash] != ""
	if process.uid != pod.UID || crashes {
		secrets, err := n.cache.read(ctx, key, pod)
		if err != nil {
			waiting := corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CreateContainerConfigError"}}
			return errors.Join(err, n.report(ctx, pod, corev1.PodPending, waiting))
		}
		n.lock.Lock()
		n.running[key] = Process{pod.Namespace, pod.Name, secrets, pod.UID}
		if crashes = crashes || hasBadValue(secrets); crashes {
			delete(n.running, key)
		}
		n.lock.Unlock()
	}
	if crashes {
		return errors.Join(errNotRunning, n.report(ctx, pod, corev1.PodRunning, corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: crashLoop}}))
	}
	return n.report(ctx, pod, corev1.PodRunning, corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}})
}

func hasBadValue(secrets map[string]map[string][]byte) bool {
	for _, data := range secrets {
		for _, value := range data {
			if bytes.Contains(value, []byte(Bad)) {
				return true
			}
		}
	}
	return false
}

func (n *Node) stop(key string) {
	n.cache.release(key)
	n.lock.Lock()
	defer n.lock.Unlock()
	delete(n.running, key)
}

const crashLoop = "CrashLoopBackOff"

// report writes a pod's status, unless its containers are in that state already.
func (n *Node) report(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase, state corev1.ContainerState) error {
	ready, now, restarts := state.Running != nil, metav1.Now(), int32(0)
	if len(pod.Status.ContainerStatuses) > 0 {
		last := pod.Status.ContainerStatuses[0]
		if restarts = last.RestartCount; pod.Status.Phase == phase && last.Ready == ready {
			return nil
		}
	}
	if state.Waiting != nil && state.Waiting.Reason == crashLoop {
		restarts++
	}
	pod = pod.DeepCopy()
	pod.Status.Phase, pod.Status.StartTime, pod.Status.ContainerStatuses = phase, cmp.Or(pod.Status.StartTime, &now), nil
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: now}}
	if ready {
		pod.Status.Conditions[0].Status = corev1.ConditionTrue
	}
	for _, c := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, State: state, Ready: ready, RestartCount: restarts})
	}
	_, err := n.core.Pods(pod.Namespace).UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	// A conflict means that a newer version of the pod is on its way.
	if apierrors.IsConflict(err) {
		return nil
	}
	return err
}
