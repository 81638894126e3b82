package snapshot

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

// ReadSources reads the sources of the query's kinds in namespaces, which must have been read.
func (s *Snapshot) ReadSources(ctx context.Context, q Query, namespaces ...string) error {
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	var group errgroup.Group
	for _, kind := range q.Kinds {
		for _, namespace := range namespaces {
			if kind.Shared {
				group.Go(func() error { return s.readSources(ctx, q, kind, namespace) })
			}
		}
	}
	err := group.Wait()
	s.Admit()
	return err
}

func (s *Snapshot) readSources(ctx context.Context, q Query, kind kinds.Kind, namespace string) error {
	list, err := s.hub.Dynamic.Resource(Resource(kind)).Namespace(namespace).List(ctx, q.options(s.RoleLabel+",!"+v1alpha1.LabelCopy))
	if err != nil {
		return err
	}
	for i := range list.Items {
		obj, err := typed(kind, &list.Items[i])
		if err != nil {
			return err
		}
		s.Offer(kind, obj)
	}
	return nil
}

// typed turns an object into what kind.New makes.
func typed(kind kinds.Kind, u *unstructured.Unstructured) (kinds.Object, error) {
	if !kind.ID.HasKeys() {
		return u, nil
	}
	obj := kind.New()
	return obj, runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, obj)
}

// Offer records the latest version of an object that may be a source. It counts from the next Admit.
func (s *Snapshot) Offer(kind kinds.Kind, obj kinds.Object) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.candidates[plan.Ref{Kind: kind.ID, Namespace: obj.GetNamespace(), Name: obj.GetName()}] = obj
}

// Admit puts in the world the offered objects that are sources where they stand, and holds those past a limit.
func (s *Snapshot) Admit() {
	applicants := map[string][]plan.Applicant{}
	for ref, obj := range s.candidates {
		if s.DeleteSource(ref); s.WhyNoSource(s.Kinds[ref.Kind], obj) == "" {
			content, _ := s.Kinds[ref.Kind].Read(obj)
			applicants[ref.Namespace] = append(applicants[ref.Namespace], plan.Applicant{Ref: ref, Created: obj.GetCreationTimestamp().Time, Size: content.Size()})
		}
	}
	for namespace, sources := range applicants {
		past, refusal := s.PastLimit(namespace, sources)
		for _, a := range sources {
			source := s.ReadSource(s.Kinds[a.Ref.Kind], s.candidates[a.Ref])
			if past.Has(a.Ref) {
				source.Shares, source.Invalid = nil, refusal
			}
			s.SetSource(source)
		}
	}
}

// WhyNoSource says what keeps an object from being a source, and what to change. It is empty for a source.
func (s *Snapshot) WhyNoSource(kind kinds.Kind, obj metav1.Object) string {
	if why := s.hub.WhyUnmarked(kind, obj); why != "" {
		return why
	}
	switch {
	case obj.GetNamespace() == s.Garden:
		return ""
	case !s.TakesSources(obj.GetNamespace()):
		return fmt.Sprintf("stands neither in the garden nor in a tenant's namespace; move it to namespace %q", s.Garden)
	case !kind.FromTenants:
		return fmt.Sprintf("is of a kind that tenants may not share; add %s to the controller's --tenant-kinds", kind.ID)
	default:
		return ""
	}
}

// WhyUnmarked is the part of WhyNoSource that the object alone decides.
func (h *Hub) WhyUnmarked(kind kinds.Kind, obj metav1.Object) string {
	_, hasRole := obj.GetLabels()[h.Rules.RoleLabel]
	_, labelled := obj.GetLabels()[v1alpha1.LabelCopy]
	_, hasID := obj.GetAnnotations()[v1alpha1.AnnotationID]
	switch {
	case !kind.Shared:
		return fmt.Sprintf("is of a kind that is not copied; add %s to the controller's --kinds", kind.ID)
	case h.Rules.MarkedAsSource(obj):
		return ""
	case labelled || hasID:
		return fmt.Sprintf("is a copy, or a clone of one; use its source, %s", cmp.Or(obj.GetAnnotations()[v1alpha1.AnnotationSource], "in the garden"))
	case !hasRole:
		return fmt.Sprintf("lacks the label %s; give it one with `allotment share`", h.Rules.RoleLabel)
	default:
		return fmt.Sprintf("does not match the controller's --source-selector; label it to match %q", h.Rules.SourceSelector)
	}
}

// Missing turns a NotFound for ref into an error that suggests a name, and leaves other errors alone.
func (h *Hub) Missing(ctx context.Context, err error, kind kinds.Kind, ref plan.Ref) error {
	if !apierrors.IsNotFound(err) {
		return err
	}
	return fmt.Errorf("there is no %s %q in namespace %q%s", kind.GVK.Kind, ref.Name, ref.Namespace,
		text.Suggest(ref.Name, Names(ctx, h.Client, Resource(kind), ref.Namespace, "")))
}
