package usage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
	"github.com/allotment-dev/allotment/pkg/internal/workload"
)

// survey reads one cluster: first the copies, and then the pods.
type survey struct {
	Question
	Cluster
	report Report
	// names are all under which a pod may have read the source.
	names sets.Set[string]
	// objects has what exists under those names.
	objects   map[object.Key]found
	workloads map[owner]*Workload
	now       time.Time
	// reloading and nodes are read when the first pod needs them.
	reloading sets.Set[owner]
	nodes     map[string]time.Time
}

type owner struct{ namespace, kind, name string }

// found is an object that has one of the names.
type found struct {
	// Object has only what a verdict needs, since there may be tens of thousands.
	*plan.Object
	created time.Time
	// state is empty for what is neither a copy of the source nor was one.
	state State
}

func (s *survey) run(ctx context.Context) Report {
	s.objects, s.workloads = map[object.Key]found{}, map[owner]*Workload{}
	if err := s.readCopies(ctx); err != nil {
		s.gap("", "the copies", err)
		return s.report
	}
	if s.Kind.ID.HasKeys() {
		s.now = time.Now()
		s.report.unsettled = s.now.Before(s.lastChange().Add(s.Rules.Margin()))
		s.readPods(ctx)
	}
	for _, w := range s.workloads {
		s.report.Workloads = append(s.report.Workloads, *w)
	}
	slices.SortFunc(s.report.Copies, func(a, b Copy) int { return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name)) })
	slices.SortFunc(s.report.Workloads, func(a, b Workload) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return s.report
}

func (s *survey) gap(namespace, what string, err error) {
	s.report.Gaps = append(s.report.Gaps, Gap{
		Member: s.Member, Namespace: namespace, Message: what + " could not be read: " + text.Line(kube.Cause(err), 300), Forbidden: apierrors.IsForbidden(err),
	})
}

func (s *survey) deliveredAt() time.Time {
	return ptr.Deref(s.Delivery.DeliveredAt, metav1.MicroTime{}).Time
}

func (s *survey) lastChange() time.Time {
	last := s.deliveredAt()
	for _, c := range s.report.Copies {
		if c.ChangedAt.After(last) {
			last = c.ChangedAt
		}
	}
	return last
}

// readCopies finds the copies by their marks, whatever name they have, and then reads all that has one of the names.
func (s *survey) readCopies(ctx context.Context) error {
	api := s.Client.For(s.Kind)
	s.names = sets.New(s.Delivery.CopyNames...).Insert(s.Source.Name)
	// No label can narrow this. A retained copy has none, and its name may have gone with an earlier Delivery.
	_, err := api.EachMetadata(ctx, "", func(obj metav1.Object) {
		marks := obj.GetAnnotations()
		if s.wasRetained(marks) || (marks[v1alpha1.AnnotationSource] == s.Source.Path() && plan.ReadMetadata(s.Kind, obj).IsCopy(s.HubID)) {
			s.names.Insert(obj.GetName())
		}
	})
	if !s.Kind.ID.HasKeys() && (errors.Is(err, kube.ErrNotServed) || apierrors.IsNotFound(err)) {
		return nil // A member may lack a custom kind.
	}
	for name := range s.names {
		if err == nil {
			_, err = api.EachMatching(ctx, "", metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, name).String()}, s.addObject)
		}
	}
	return err
}

func (s *survey) wasRetained(annotations map[string]string) bool {
	return annotations[v1alpha1.AnnotationRetainedFrom] == s.Source.Path() && annotations[v1alpha1.AnnotationHub] == s.HubID
}

func (s *survey) addObject(obj kinds.Object) {
	key, have := object.KeyOf(s.Kind.ID, obj), plan.ReadObject(s.Kind, obj)
	f := found{Object: &plan.Object{Sum: have.Sum, ChangedAt: have.ChangedAt, Change: have.Change}, created: obj.GetCreationTimestamp().Time}
	switch isCopy := have.IsCopy(s.HubID) && have.Source(key.Kind) == s.Source; {
	case isCopy && s.HasPresentContent(s.Member, key, have):
		f.state = Current
	case isCopy:
		f.state = Old
	case s.wasRetained(have.Annotations):
		f.state = Retained
	}
	if s.objects[key] = f; f.state != "" {
		s.report.Copies = append(s.report.Copies, Copy{s.Member, key.Namespace, key.Name, f.state, f.ChangedAt.Time()})
	}
}

func (s *survey) readPods(ctx context.Context) {
	list := func(namespace string) error {
		_, err := s.Client.Pods.EachMatching(ctx, namespace, metav1.ListOptions{FieldSelector: workload.Unfinished}, func(pod *corev1.Pod) { s.addPod(ctx, pod) })
		return err
	}
	err := list(metav1.NamespaceAll)
	if apierrors.IsForbidden(err) && len(s.Namespaces) > 0 {
		for _, namespace := range s.Namespaces {
			if err := list(namespace); err != nil {
				s.gap(namespace, "the pods", err)
			}
		}
	} else if err != nil {
		s.gap("", "the pods", err)
	}
}

func (s *survey) addPod(ctx context.Context, pod *corev1.Pod) {
	var worst verdict
	var restartFor plan.Stamp
	awaitsCopy := false
	for name, use := range workload.UsesOf(&pod.Spec) {
		if name.Kind != s.Kind.ID || !s.names.Has(name.Name) {
			continue
		}
		v := s.judge(pod, name.In(pod.Namespace), use, lookups{
			reloads:     func() bool { return s.reloads(ctx, pod) },
			nodeCreated: func() time.Time { return s.nodeCreated(ctx, pod.Spec.NodeName) },
		})
		worst, restartFor, awaitsCopy = worse(worst, v), max(restartFor, v.restartFor), awaitsCopy || v.awaitsCopy
	}
	if worst.state == "" {
		return
	}
	kind, name := workload.OwnerOf(pod)
	w := s.workloads[owner{pod.Namespace, kind, name}]
	if w == nil {
		w = &Workload{Member: s.Member, Namespace: pod.Namespace, Kind: kind, Name: name}
		s.workloads[owner{pod.Namespace, kind, name}] = w
	}
	*map[State]*int{Current: &w.Pods.Current, Old: &w.Pods.Old, Unknown: &w.Pods.Unknown}[worst.state]++
	if pod.DeletionTimestamp == nil {
		w.RestartFor, w.AwaitsCopy = max(w.RestartFor, restartFor), w.AwaitsCopy || awaitsCopy
	} else if worst.state != Current {
		worst.why += ", and is still terminating"
	}
	worst = worse(verdict{state: w.State, why: w.Why}, worst)
	w.State, w.Why = worst.state, worst.why
}

// reloads says whether a pod's workload has the label reload. What cannot be read has not, which is the safe side.
func (s *survey) reloads(ctx context.Context, pod *corev1.Pod) bool {
	if s.reloading == nil {
		s.reloading = sets.Set[owner]{}
		for _, kind := range kinds.Workloads {
			_, _ = s.Client.Workloads(kind).EachMetadata(ctx, v1alpha1.LabelOnRotation, func(obj metav1.Object) {
				if strings.EqualFold(obj.GetLabels()[v1alpha1.LabelOnRotation], v1alpha1.OnRotationReload) {
					s.reloading.Insert(owner{obj.GetNamespace(), string(kind), obj.GetName()})
				}
			})
		}
	}
	kind, name := workload.OwnerOf(pod)
	return s.reloading.Has(owner{pod.Namespace, string(workload.KindOf(kind)), name})
}

// nodeCreated is the zero time for a node that cannot be read, which is the safe side.
func (s *survey) nodeCreated(ctx context.Context, name string) time.Time {
	if s.nodes == nil {
		s.nodes = map[string]time.Time{}
		if list, err := s.Client.Metadata.Resource(corev1.SchemeGroupVersion.WithResource("nodes")).List(ctx, metav1.ListOptions{}); err == nil {
			for i := range list.Items {
				s.nodes[list.Items[i].Name] = list.Items[i].CreationTimestamp.Time
			}
		}
	}
	return s.nodes[name]
}
