package usage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// sourceScan collects what one cluster has of one source.
type sourceScan struct {
	source object.Key
	// past has the names that the history lists.
	past        map[string]history.Name
	deliveredAt time.Time
	// isWithdrawn says whether another source of this kind and namespace has been deleted, or has lost its label.
	isWithdrawn func(ctx context.Context, name string) bool
	// reaches says whether a pod may have had a copy under a key, where there is none now. If it is nil, any may.
	reaches func(object.Key) bool
	// foreign is set if source is no source, but an object that only the pods beside it read.
	foreign *rotation.KeyHistory

	copies    []Copy
	workloads map[owner]*Workload
}

type owner struct{ namespace, kind, name string }

// newSourceScan also returns every name under which a pod is known to have been able to read the source.
func newSourceScan(q Question, past map[string]history.Name) (s *sourceScan, names []string) {
	withdrawn := map[string]bool{}
	return &sourceScan{
		source: q.Source, past: past, deliveredAt: ptr.Deref(q.Delivery.DeliveredAt, metav1.MicroTime{}).Time, workloads: map[owner]*Workload{},
		// A source that cannot be read counts as gone.
		isWithdrawn: func(ctx context.Context, name string) bool {
			if _, asked := withdrawn[name]; !asked {
				other, err := q.Hub.Metadata.Resource(q.Kind.Resource()).Namespace(q.Source.Namespace).Get(ctx, name, metav1.GetOptions{})
				withdrawn[name] = err != nil || source.Classify(q.Rules, q.Kind, other) != source.Marked
			}
			return withdrawn[name]
		},
	}, sets.List(sets.KeySet(past).Insert(q.Delivery.CopyNames...).Insert(q.Source.Name))
}

// valueOf says which value of the source an object has. It is empty for one that never had any.
func (s *sourceScan) valueOf(ctx context.Context, id cluster.ID, key object.Key, named namedObject) rotation.Value {
	namespace, name, _ := strings.Cut(named.from, "/")
	switch {
	case namespace != s.source.Namespace, id.IsHub() && key == s.source:
		return ""
	// If another source of this namespace has had one of our names and has gone, ours is probably the same credential
	// under a new name.
	case name != s.source.Name && !s.isWithdrawn(ctx, name):
		return ""
	case named.retained:
		return rotation.Retained
	case name == s.source.Name && named.present:
		return rotation.Current
	default:
		return rotation.Old
	}
}

// judgeUse judges one reference of a pod, which is to the object under key.
func (s *sourceScan) judgeUse(ctx context.Context, c *clusterScan, pod *corev1.Pod, use rotation.Use, key object.Key) rotation.PodVerdict {
	if s.foreign != nil {
		if key != s.source {
			return rotation.PodVerdict{}
		}
		return c.judge.Foreign(pod, use, s.foreign)
	}
	found, past := c.objects[key], s.past[key.Name]
	named := rotation.ReferencedName{
		Object: found.Object, Created: found.created, Value: s.valueOf(ctx, c.ID, key, found), IsSource: found.Object != nil && c.ID.IsHub() && key == s.source,
		WasImmutable: past.Immutable, WasRetained: past.Retained, DeliveredAt: s.deliveredAt,
	}
	if named.Value == "" && s.reaches != nil && !s.reaches(key) {
		return rotation.PodVerdict{}
	}
	return c.judge.Pod(pod, use, named)
}

func (s *sourceScan) addVerdict(id cluster.ID, pod *corev1.Pod, v rotation.PodVerdict) {
	kind, name := rotation.OwnerOf(pod)
	w := s.workloads[owner{pod.Namespace, kind, name}]
	if w == nil {
		w = &Workload{Cluster: id, Namespace: pod.Namespace, Kind: kind, Name: name}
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
	if made := pod.CreationTimestamp.Time; v.Value != rotation.Current && (w.Since.IsZero() || made.Before(w.Since)) {
		w.Since = made
	}
	if pod.DeletionTimestamp != nil && v.Value != rotation.Current {
		v = rotation.PodVerdict{Value: v.Value, Why: v.Why + ", and is still terminating"}
	}
	v = v.And(rotation.PodVerdict{Value: w.State, Why: w.Why, RestartFor: w.RestartFor, AwaitsCopy: w.AwaitsCopy})
	w.State, w.Why, w.RestartFor, w.AwaitsCopy = v.Value, v.Why, v.RestartFor, v.AwaitsCopy
}

func (s *sourceScan) lastChange() time.Time {
	last := s.deliveredAt
	for _, c := range s.copies {
		if c.ChangedAt.After(last) {
			last = c.ChangedAt
		}
	}
	return last
}

func (s *sourceScan) sortedReport(gaps []Gap) Report {
	r := Report{Copies: s.copies, Gaps: gaps}
	for _, w := range s.workloads {
		r.Workloads = append(r.Workloads, *w)
	}
	slices.SortFunc(r.Copies, func(a, b Copy) int { return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name)) })
	slices.SortFunc(r.Workloads, func(a, b Workload) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return r
}
