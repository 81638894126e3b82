// Package standin imitates the scheduler and one kubelet, for Allotment's tests, demo and benchmark. It runs no
// container. It reads a pod's Secrets as a kubelet would, remembers their values, and reports the pod's status. All
// containers of a pod start, crash and restart together. `make test-node` runs a real kubelet to compare it with. It is
// not part of Allotment's API.
//
// Start reading at Node.sync in node.go. podstate.go decides when a pod starts, turns ready and crashes.
package standin

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
	// Name is the node's name.
	Name = "stand-in"
	// Bad makes a pod crash at once, before it is ever ready, if a value that the pod reads contains this word. A real
	// kubelet may report such a pod as ready for a moment if it has no probe. Use Late for that case.
	Bad = "bad"
	// Late makes a pod crash LateAfter after each start, if a value that the pod reads begins with this word.
	Late = "late"
	// LateAfter is how long a pod runs well with a Late value.
	LateAfter = 3 * time.Second
	// Unready makes a pod's readiness probe fail, if a value that the pod reads begins with this word. A pod without a
	// probe is still ready.
	Unready = "unready"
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

	lock sync.Mutex
	// Both maps are by the pod's key, "namespace/name".
	states  map[string]*podState
	running map[string]Process
}

// Process is what a running pod has read.
type Process struct {
	Namespace, Pod string
	// Secrets has the whole data of each Secret, by name, as the pod found it when its containers last started.
	Secrets map[string]map[string][]byte
	// Files has what the pod's volumes hold now, by "volume/path". A program that reloads would find this.
	Files map[string][]byte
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
		queue: workqueue.NewTypedDelayingQueue[string](), states: map[string]*podState{}, running: map[string]Process{},
		cache: secretCache{core: clients.CoreV1(), lag: lag, entries: map[types.NamespacedName]*cacheEntry{}},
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
	case pod.DeletionTimestamp != nil, pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == corev1.PodFailed:
		return nil
	case pod.Spec.NodeName == "":
		return pods.Bind(ctx, &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, UID: pod.UID}, Target: corev1.ObjectReference{Kind: "Node", Name: Name}}, metav1.CreateOptions{})
	case pod.Annotations[Finish] != "":
		n.stop(key)
		return n.report(ctx, pod, corev1.PodSucceeded, corev1.ContainerStatus{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Completed"}}})
	default:
		return n.run(ctx, key, pod)
	}
}

// run advances a pod's state, and reports its status.
func (n *Node) run(ctx context.Context, key string, pod *corev1.Pod) error {
	p := n.stateOf(key, pod)
	next, err := p.advance(ctx, podReader{&n.cache, key, pod}, time.Now())
	n.lock.Lock()
	delete(n.running, key)
	if p.runs() {
		n.running[key] = Process{Namespace: pod.Namespace, Pod: pod.Name, Secrets: p.read.secrets, Files: p.files()}
	}
	n.lock.Unlock()
	if !next.IsZero() {
		n.queue.AddAfter(key, time.Until(next))
	}
	if p.phase == corev1.PodFailed {
		n.cache.release(key)
	}
	return errors.Join(err, n.report(ctx, pod, p.phase, p.status))
}

func (n *Node) stateOf(key string, pod *corev1.Pod) *podState {
	n.lock.Lock()
	defer n.lock.Unlock()
	// A StatefulSet's new pod has the name of its old one.
	if p := n.states[key]; p == nil || p.uid != pod.UID {
		n.states[key] = &podState{uid: pod.UID, phase: corev1.PodPending, volumes: map[string]content{}}
	}
	return n.states[key]
}

func (n *Node) stop(key string) {
	n.cache.release(key)
	n.lock.Lock()
	defer n.lock.Unlock()
	delete(n.running, key)
	delete(n.states, key)
}

// report writes a pod's status, with the same status for each container. It writes nothing if nothing has changed.
func (n *Node) report(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase, status corev1.ContainerStatus) error {
	now := metav1.Now()
	next := pod.DeepCopy()
	ready := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: now}
	if status.Ready {
		ready.Status = corev1.ConditionTrue
	}
	for _, before := range pod.Status.Conditions {
		if before.Type == ready.Type && before.Status == ready.Status {
			ready = before
		}
	}
	next.Status.Phase = phase
	next.Status.StartTime = cmp.Or(pod.Status.StartTime, &now)
	next.Status.Conditions = []corev1.PodCondition{ready}
	next.Status.ContainerStatuses = nil
	for _, c := range pod.Spec.Containers {
		status.Name, status.Image = c.Name, c.Image
		next.Status.ContainerStatuses = append(next.Status.ContainerStatuses, status)
	}
	if equality.Semantic.DeepEqual(pod.Status, next.Status) {
		return nil
	}
	_, err := n.core.Pods(pod.Namespace).UpdateStatus(ctx, next, metav1.UpdateOptions{})
	// A conflict means that a newer version of the pod is on its way.
	if apierrors.IsConflict(err) {
		return nil
	}
	return err
}
