package usage

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// lookups implements rotation.Lookups. It reads the objects that a verdict needs beside the pod and the copy, and reads
// each of them only once.
type lookups struct {
	ctx    context.Context
	client *kube.Client
	// workload owns all pods that are judged. It is nil if the caller does not know their owner.
	workload *rotation.Workload
	// namespace is where the workloads are looked for. It is empty for all namespaces.
	namespace string
	// reloading has, for each kind that has been listed, the workloads with the label reload.
	reloading map[kinds.ID]sets.Set[types.NamespacedName]
	nodes     func() (map[string]time.Time, error)
	required  map[object.Key]requiredObject
}

// requiredObject is the result of reading a Secret or ConfigMap that a volume requires.
type requiredObject struct {
	*world.Object
	created time.Time
	err     error
}

// NewJudge returns a judge for one scan of a cluster's pods. owner is their workload, or nil if they have several.
func NewJudge(ctx context.Context, client *kube.Client, rules *settings.Rules, owner *rotation.Workload) rotation.PodJudge {
	return newJudge(ctx, client, rules, owner, metav1.NamespaceAll)
}

func newJudge(ctx context.Context, client *kube.Client, rules *settings.Rules, owner *rotation.Workload, namespace string) rotation.PodJudge {
	l := &lookups{
		ctx: ctx, client: client, workload: owner, namespace: namespace,
		reloading: map[kinds.ID]sets.Set[types.NamespacedName]{}, required: map[object.Key]requiredObject{},
	}
	l.nodes = sync.OnceValues(l.readNodes)
	return rotation.PodJudge{Rules: rules, Lookups: l, Now: time.Now()}
}

// Reloads says whether a pod's workload rereads its files by itself. To be safe, the answer is no if the workload
// cannot be read.
func (l *lookups) Reloads(pod *corev1.Pod) bool {
	if l.workload != nil {
		return l.workload.OnRotation == v1alpha1.OnRotationReload
	}
	kindName, name := rotation.OwnerOf(pod)
	kind := rotation.KindOf(kindName)
	if kind != "" && l.reloading[kind] == nil {
		l.reloading[kind] = sets.Set[types.NamespacedName]{}
		_, _ = l.client.Workloads(kind).InNamespace(l.namespace).EachMetadata(l.ctx, v1alpha1.LabelOnRotation, func(obj metav1.Object) {
			if strings.EqualFold(obj.GetLabels()[v1alpha1.LabelOnRotation], v1alpha1.OnRotationReload) {
				l.reloading[kind].Insert(types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()})
			}
		})
	}
	return l.reloading[kind].Has(types.NamespacedName{Namespace: pod.Namespace, Name: name})
}

func (l *lookups) NodeCreated(name string) (time.Time, error) {
	nodes, err := l.nodes()
	return nodes[name], err
}

func (l *lookups) readNodes() (map[string]time.Time, error) {
	list, err := l.client.Metadata.Resource(corev1.SchemeGroupVersion.WithResource("nodes")).List(l.ctx, metav1.ListOptions{})
	if err != nil {
		return nil, errors.New(text.OneLine(kube.Cause(err), 300))
	}
	nodes := map[string]time.Time{}
	for i := range list.Items {
		nodes[list.Items[i].Name] = list.Items[i].CreationTimestamp.Time
	}
	return nodes, nil
}

func (l *lookups) Satisfied(namespace string, need rotation.Need) (time.Time, error) {
	key, kind := need.In(namespace), kinds.WithKeys(need.Kind)
	found, asked := l.required[key]
	if !asked {
		obj, err := l.client.For(kind).Get(l.ctx, namespace, key.Name)
		found.err = err
		if err == nil {
			found.Object, found.created = world.ReadObject(kind, obj), obj.GetCreationTimestamp().Time
		}
		l.required[key] = found
	}
	if found.err != nil {
		return time.Time{}, errors.New(text.OneLine(kube.Cause(found.err), 300))
	}
	for _, name := range need.Keys {
		if !found.HasKeys(name) {
			return time.Time{}, fmt.Errorf("%s %q has no key %q", kind.GVK.Kind, key.Name, name)
		}
	}
	// A required key may have been missing until the last write of the content.
	if since := found.For(need.Keys).ChangedAt.Time(); len(need.Keys) > 0 && since.After(found.created) {
		return since, nil
	}
	return found.created, nil
}
