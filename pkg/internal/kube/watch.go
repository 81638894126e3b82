package kube

import (
	"context"
	"errors"
	"io"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Identity names one version of an object.
type Identity struct {
	types.NamespacedName
	Version string
}

// IdentityOf returns an object's identity.
func IdentityOf(obj metav1.Object) Identity {
	return Identity{types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()}, obj.GetResourceVersion()}
}

// Event is one event of a watch.
type Event[T kinds.Object] struct {
	Type watch.EventType
	Identity
	// Object decodes the object. Most events only echo a write whose reply was read, and need no decoding.
	Object func() (T, error)
}

// Watch hands the events of all namespaces to handle, which must not keep them. It returns
// handle's error or the server's, and nil if the watch merely ends or loses its connection.
func (r *Resource[T]) Watch(ctx context.Context, options metav1.ListOptions, handle func(Event[T]) error) error {
	options.Watch, options.AllowWatchBookmarks = true, true
	query, err := queryOf(options)
	if err != nil {
		return err
	}
	stream, err := r.open(ctx, request{method: http.MethodGet, all: true, query: query})
	if err != nil {
		return unlessCut(err)
	}
	defer stream.Close()
	for next := r.format.events(stream); ; {
		what, object, err := next()
		if err != nil {
			return unlessCut(err)
		}
		event, err := r.event(what, object)
		if err == nil {
			err = handle(event)
		}
		if err != nil {
			return err
		}
	}
}

func unlessCut(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || utilnet.IsProbableEOF(err) || utilnet.IsTimeout(err) {
		return nil
	}
	return err
}

func (r *Resource[T]) event(what watch.EventType, object []byte) (Event[T], error) {
	if what == watch.Error {
		status := &metav1.Status{}
		if err := r.format.decode(object, status); err != nil {
			return Event[T]{}, err
		}
		return Event[T]{}, apierrors.FromObject(status)
	}
	decode := func() (T, error) {
		obj := r.empty()
		return obj, r.format.decode(object, obj)
	}
	if id, ok := r.format.peek(object); ok {
		return Event[T]{what, id, decode}, nil
	}
	obj, err := decode()
	return Event[T]{what, IdentityOf(obj), func() (T, error) { return obj, nil }}, err
}
