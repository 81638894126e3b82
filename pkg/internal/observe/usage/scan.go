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
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// podScan answers a Question for one cluster. It reads the copies first, and then the pods.
type podScan struct {
	Question
	ScanTarget
	report Report
	// names has every name under which a pod may have read the source.
	names sets.Set[string]
	// past has the names that the history lists.
	past map[string]history.Name
	// objects has the objects that exist under any of the names.
	objects   map[object.Key]rotation.ReferencedName
	workloads map[owner]*Workload
	judge     rotation.PodJudge
	// claims is read only once a pod with a PersistentVolumeClaim is found.
	claims map[types.NamespacedName][]rotation.VolumeUse
	// withdrawn caches, by name, whether another source has been deleted or has lost its label.
	withdrawn map[string]bool
	// foreign is set if Source is no source, but an object that only the pods beside it read.
	foreign *rotation.KeyHistory
}

type owner struct{ namespace, kind, name string }

func (s *podScan) run(ctx context.Context) Report {
	s.objects = map[object.Key]rotation.ReferencedName{}
	s.workloads = map[owner]*Workload{}
	s.withdrawn = map[string]bool{}
	if err := s.readCopies(ctx); err != nil {
		s.addGap("", "the copies", err)
		return s.report
	}
	if s.Kind.ID.HasKeys() {
		s.judge = NewJudge(ctx, s.Client, s.Rules, nil)
		s.report.tooSoon = s.judge.Now.Before(s.lastChange().Add(s.Rules.Margin()))
		s.readPods(ctx)
	}
	return s.sortedReport()
}

func (s *podScan) sortedReport() Report {
	for _, w := range s.workloads {
		s.report.Workloads = append(s.report.Workloads, *w)
	}
	slices.SortFunc(s.report.Copies, func(a, b Copy) int { return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name)) })
	slices.SortFunc(s.report.Workloads, func(a, b Workload) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return s.report
}

func (s *podScan) addGap(namespace, what string, err error) {
	s.report.Gaps = append(s.report.Gaps, gapOf(s.ID, namespace, what, err))
}

func (s *podScan) deliveredAt() time.Time {
	return ptr.Deref(s.Delivery.DeliveredAt, metav1.MicroTime{}).Time
}

func (s *podScan) lastChange() time.Time {
	last := s.deliveredAt()
	for _, c := range s.report.Copies {
		if c.ChangedAt.After(last) {
			last = c.ChangedAt
		}
	}
	return last
}

// readCopies finds the copies by their marks, whatever they are called. It then reads every object that has one of
// their names.
func (s *podScan) readCopies(ctx context.Context) error {
	api := s.Client.For(s.Kind)
	s.names = sets.KeySet(s.past).Insert(s.Delivery.CopyNames...).Insert(s.Source.Name)
	// No label selector can narrow this list. A retained copy has no label, and the Delivery that knew its name may be
	// gone.
	_, err := api.EachMetadata(ctx, "", func(obj metav1.Object) {
		marks := obj.GetAnnotations()
		isCopy := marks[v1alpha1.AnnotationSource] == s.Source.Path() && world.ReadMetadata(s.Kind, obj).IsCopy(s.HubID)
		if isCopy || s.wasRetained(marks) {
			s.names.Insert(obj.GetName())
		}
	})
	notServed := errors.Is(err, kube.ErrNotServed) || apierrors.IsNotFound(err)
	if notServed && !s.Kind.ID.HasKeys() {
		return nil // A member may lack a custom kind.
	}
	for name := range s.names {
		if err == nil {
			_, err = api.EachMatching(ctx, "", metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector(metav1.ObjectNameField, name).String()},
				func(obj kinds.Object) { s.addObject(ctx, obj) })
		}
	}
	return err
}

func (s *podScan) wasRetained(annotations map[string]string) bool {
	return annotations[v1alpha1.AnnotationRetainedFrom] == s.Source.Path() && annotations[v1alpha1.AnnotationHub] == s.HubID
}

func (s *podScan) addObject(ctx context.Context, obj kinds.Object) {
	key, have := object.KeyOf(s.Kind.ID, obj), world.ReadObject(s.Kind, obj)
	if have.IsEmptied() {
		return
	}
	// There may be tens of thousands, so only what a verdict needs is kept.
	named := rotation.ReferencedName{
		Object: &world.Object{Sum: have.Sum, Stamps: have.Stamps, HasOwnID: have.HasOwnID}, Created: obj.GetCreationTimestamp().Time,
		IsSource: s.ID.IsHub() && key == s.Source,
	}
	isCopy := have.IsCopy(s.HubID)
	releasedByThisHub := !isCopy && have.Annotations[v1alpha1.AnnotationHub] == s.HubID
	retainedFrom := have.Annotations[v1alpha1.AnnotationRetainedFrom]
	switch from := have.Source(key.Kind); {
	case named.IsSource:
	case isCopy && from == s.Source && s.HasPresentContent(s.ID, key, have):
		named.Value = rotation.Current
	case isCopy && (from == s.Source || s.isPredecessor(ctx, from.Path())):
		named.Value = rotation.Old
	case s.wasRetained(have.Annotations), releasedByThisHub && s.isPredecessor(ctx, retainedFrom):
		named.Value = rotation.Retained
	}
	s.objects[key] = named
	if named.Value != "" {
		s.report.Copies = append(s.report.Copies, Copy{s.ID, key.Namespace, key.Name, named.Value, have.ChangedAt.Time()})
	}
}

// isPredecessor is asked about another source, whose copy has one of our names. If that source was in the same
// namespace as ours and has gone, ours is probably the same credential under a new name. A source that cannot be read
// counts as gone.
func (s *podScan) isPredecessor(ctx context.Context, path string) bool {
	namespace, name, _ := strings.Cut(path, "/")
	if namespace != s.Source.Namespace {
		return false
	}
	if _, asked := s.withdrawn[name]; !asked {
		other, err := s.Hub.Metadata.Resource(s.Kind.Resource()).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
		s.withdrawn[name] = err != nil || source.Classify(s.Rules, s.Kind, other) != source.Marked
	}
	return s.withdrawn[name]
}

func (s *podScan) readPods(ctx context.Context) {
	list := func(namespace string) error {
		_, err := s.Client.Pods.EachMatching(ctx, namespace, metav1.ListOptions{FieldSelector: rotation.UnfinishedPods}, func(pod *corev1.Pod) { s.addPod(ctx, pod) })
		return err
	}
	err := list(metav1.NamespaceAll)
	if apierrors.IsForbidden(err) && len(s.Namespaces) > 0 {
		for _, namespace := range s.Namespaces {
			if err := list(namespace); err != nil {
				s.addGap(namespace, "the pods", err)
			}
		}
	} else if err != nil {
		s.addGap("", "the pods", err)
	}
}

// judgePod combines the verdicts on all of a pod's references to any of the names.
func (s *podScan) judgePod(ctx context.Context, pod *corev1.Pod) (v rotation.PodVerdict) {
	add := func(namespace string, use rotation.Use) {
		if s.foreign != nil && use.In(namespace) == s.Source {
			v = v.And(s.judge.Foreign(pod, use, s.foreign))
		}
		if use.Kind != s.Kind.ID || !s.names.Has(use.Name.Name) {
			return
		}
		named, past := s.objects[use.In(namespace)], s.past[use.Name.Name]
		named.WasImmutable, named.WasRetained, named.DeliveredAt = past.Immutable, past.Retained, s.deliveredAt()
		v = v.And(s.judge.Pod(pod, use, named))
	}
	for _, use := range rotation.UsesOf(&pod.Spec) {
		add(pod.Namespace, use)
	}
	for _, claim := range rotation.ClaimsOf(pod.Name, &pod.Spec) {
		for _, use := range s.usesOfClaim(ctx, types.NamespacedName{Namespace: pod.Namespace, Name: claim}) {
			add(use.Namespace, use.Use)
		}
	}
	return v
}

func (s *podScan) usesOfClaim(ctx context.Context, claim types.NamespacedName) []rotation.VolumeUse {
	if s.claims == nil && s.Kind.ID == kinds.Secrets {
		s.claims = map[types.NamespacedName][]rotation.VolumeUse{}
		_, err := s.Client.PersistentVolumes().Each(ctx, "", "", func(pv *corev1.PersistentVolume) {
			if bound, uses := rotation.UsesOfVolume(pv); len(uses) > 0 {
				s.claims[bound] = append(s.claims[bound], uses...)
			}
		})
		if err != nil {
			s.addGap("", "the PersistentVolumes, which can name a copy,", err)
		}
	}
	return s.claims[claim]
}

func (s *podScan) addPod(ctx context.Context, pod *corev1.Pod) {
	v := s.judgePod(ctx, pod)
	if v.Value == "" {
		return
	}
	kind, name := rotation.OwnerOf(pod)
	w := s.workloads[owner{pod.Namespace, kind, name}]
	if w == nil {
		w = &Workload{Cluster: s.ID, Namespace: pod.Namespace, Kind: kind, Name: name}
		s.workloads[owner{pod.Namespace, kind, name}] = w
	}
	switch v.Value {
	case rotation.Current:
		w.Pods.Current++
	case rotation.Old:
		w.Pods.Old++
	default:
		w.Pods.Unknown++
	}
	if pod.DeletionTimestamp != nil && v.Value != rotation.Current {
		v = rotation.PodVerdict{Value: v.Value, Why: v.Why + ", and is still terminating"}
	}
	v = v.And(rotation.PodVerdict{Value: w.State, Why: w.Why, RestartFor: w.RestartFor, AwaitsCopy: w.AwaitsCopy})
	w.State, w.Why, w.RestartFor, w.AwaitsCopy = v.Value, v.Why, v.RestartFor, v.AwaitsCopy
}
