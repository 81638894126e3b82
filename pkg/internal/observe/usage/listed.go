package usage

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/workqueue"
)

// requestsAtOnce bounds the requests that go to one cluster when each namespace or object needs its own.
const requestsAtOnce = 8

// Listed says in which namespaces a resource could be listed.
type Listed struct {
	// everywhere is the outcome of the list of all namespaces.
	everywhere error
	// each has the outcome for the namespaces that were then tried one by one.
	each map[string]error
}

// ListWherePossible calls list for all namespaces at once. If that is forbidden, it calls list for each of the given
// namespaces, from several goroutines.
func ListWherePossible(ctx context.Context, namespaces []string, list func(namespace string) error) Listed {
	l := Listed{everywhere: list(metav1.NamespaceAll), each: map[string]error{}}
	if apierrors.IsForbidden(l.everywhere) {
		for i, err := range SeveralAtOnce(ctx, namespaces, list) {
			l.each[namespaces[i]] = err
		}
	}
	return l
}

// Err returns why a namespace was not listed, or nil if it was.
func (l Listed) Err(namespace string) error {
	if err, tried := l.each[namespace]; tried {
		return err
	}
	return l.everywhere
}

// Has says whether a namespace was listed.
func (l Listed) Has(namespace string) bool { return l.Err(namespace) == nil }

// SeveralAtOnce calls do for every item, and returns the errors in the order of the items.
func SeveralAtOnce[T any](ctx context.Context, items []T, do func(T) error) []error {
	errs := make([]error, len(items))
	// An item that was skipped after a cancellation would look like a success. So each is tried, and fails by itself.
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), requestsAtOnce, len(items), func(i int) { errs[i] = do(items[i]) })
	return errs
}
