package search

import (
	"context"
	"errors"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// readKind searches as much of a kind as any login may list, and notes a gap for the rest.
func (s *scan) readKind(ctx context.Context, k kind) {
	defer s.progress.add(1, 0)
	if k.isCustom && !s.mayServe(k.resource()) {
		return
	}
	gap := s.list(ctx, s.logins, k, s.Namespace)
	if gap == nil {
		return
	}
	// A hub's account has its rights in the whole member or not at all, but a user may have them in some namespaces.
	users := slices.DeleteFunc(slices.Clone(s.logins), func(l *login) bool { return !l.isContext() })
	if gap.Forbidden && s.Namespace == "" && len(users) > 0 {
		s.addGaps(s.listByNamespace(ctx, users, k, *gap)...)
	} else {
		s.addGaps(*gap)
	}
}

// list tries the logins in turn, and returns a gap if none gets through the whole list.
func (s *scan) list(ctx context.Context, logins []*login, k kind, namespace string) (gap *Gap) {
	for _, l := range logins {
		objects := 0
		err := l.Sweep(ctx, k.GroupVersionKind, k.plural, namespace, func(obj kinds.Object) {
			objects++
			s.examine(k, obj)
		})
		if err == nil || (k.isCustom && errors.Is(err, kube.ErrNotServed)) {
			s.objects.Add(int64(objects))
			return nil
		}
		// A failure that may pass says more than another login's lack of a right.
		if gap == nil || gap.Forbidden && !apierrors.IsForbidden(err) {
			gap = &Gap{Place: Place{Cluster: s.name(), Namespace: namespace, Kind: k.Kind}, Message: whyUnlisted(l, err), Forbidden: apierrors.IsForbidden(err)}
		}
	}
	return gap
}

// listByNamespace is for users who have been refused the whole cluster. It returns what is left of that gap.
func (s *scan) listByNamespace(ctx context.Context, users []*login, k kind, whole Gap) (gaps []Gap) {
	s.namespacesOnce.Do(func() { s.namespaces, s.hasAllNamespaces = namespacesOf(ctx, users) })
	var lock sync.Mutex
	inParallel(namespacesAtOnce, s.namespaces, func(namespace string) {
		if gap := s.list(ctx, users, k, namespace); gap != nil {
			lock.Lock()
			defer lock.Unlock()
			gaps = append(gaps, *gap)
		}
	})
	refusedEverywhere := len(gaps) == len(s.namespaces) && !slices.ContainsFunc(gaps, func(gap Gap) bool { return !gap.Forbidden })
	switch {
	case refusedEverywhere:
		return []Gap{whole}
	case s.hasAllNamespaces:
		return gaps
	default:
		whole.Message = "you may list neither these everywhere nor the namespaces, so only your context's namespace was searched; name another with -n"
		return append(gaps, whole)
	}
}

// namespacesOf returns all namespaces if any user may list them, and otherwise those of the users' contexts.
func namespacesOf(ctx context.Context, users []*login) (names []string, all bool) {
	for _, l := range users {
		var listed []string
		if _, err := l.Namespaces.EachMetadata(ctx, "", func(obj metav1.Object) { listed = append(listed, obj.GetName()) }); err == nil {
			return listed, true
		}
		if !slices.Contains(names, l.namespace) {
			names = append(names, l.namespace)
		}
	}
	return names, false
}

func whyUnlisted(l *login, err error) string {
	switch {
	case !apierrors.IsForbidden(err):
		return causeOf(err)
	case l.isContext():
		return "you may not list these"
	default:
		return "the hub's login may not list these; `allotment member-rbac --restart-workloads` prints the rights that it needs"
	}
}

func causeOf(err error) string {
	switch {
	case errors.Is(err, context.Canceled):
		return "the search was interrupted"
	case errors.Is(err, context.DeadlineExceeded):
		return "it did not answer in time"
	case apierrors.IsUnauthorized(err):
		return "it refuses the login; renew the credential in the kubeconfig"
	default:
		return err.Error()
	}
}
