package kube

import (
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/pager"
)

// A page should have about usualPageBytes. A page that exceeds maxPageBytes is abandoned, and requested again with
// fewer items. Anyone who may create objects chooses their size, so a limit on their number alone would not bound our
// memory.
const (
	usualPageBytes = 512 << 10
	maxPageBytes   = 2 << 20
	firstPageItems = 8
	maxPageItems   = 500

	// What a page costs the server grows with the objects that are left, so small pages make a long list take
	// quadratic time. A list that has brought longListItems goes on with larger pages.
	longListItems     = 5000
	longListPageBytes = maxPageBytes * 7 / 8
)

// Each lists a namespace, or all for "", page by page. It returns the list's resourceVersion.
func (r *Resource[T]) Each(ctx context.Context, namespace, selector string, visit func(T)) (string, error) {
	return r.EachMatching(ctx, namespace, metav1.ListOptions{LabelSelector: selector}, visit)
}

// EachMatching is Each with a selector for fields too.
func (r *Resource[T]) EachMatching(ctx context.Context, namespace string, selectors metav1.ListOptions, visit func(T)) (string, error) {
	return r.paged(ctx, selectors, func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return r.page(ctx, namespace, options)
	}, func(item runtime.Object) { visit(item.(T)) })
}

func (r *Resource[T]) page(ctx context.Context, namespace string, options metav1.ListOptions) (runtime.Object, error) {
	list, err := r.emptyList()
	if err != nil {
		return nil, err
	}
	return list, send(ctx, withOptions(r.in(r.rest.Get(), namespace), options)).Into(list)
}

// EachMetadata is Each for all namespaces, without the objects' content.
func (r *Resource[T]) EachMetadata(ctx context.Context, selector string, visit func(metav1.Object)) (string, error) {
	return r.paged(ctx, metav1.ListOptions{LabelSelector: selector}, func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return r.client.Metadata.Resource(r.GroupVersionResource).Namespace(r.namespace).List(ctx, options)
	}, func(item runtime.Object) { visit(item.(metav1.Object)) })
}

// ListMetadata lists all namespaces in one request.
func (r *Resource[T]) ListMetadata(ctx context.Context, options metav1.ListOptions) (*metav1.PartialObjectMetadataList, error) {
	list, err := r.client.Metadata.Resource(r.GroupVersionResource).Namespace(r.namespace).List(ctx, r.narrow(options))
	return list, checkServed(r.GroupVersionResource, err)
}

func (r *Resource[T]) emptyList() (runtime.Object, error) {
	if r.unstructured() {
		return &unstructured.UnstructuredList{}, nil
	}
	return Scheme.New(r.kind.GroupVersion().WithKind(r.kind.Kind + "List"))
}

// paged lists page by page, and chooses the size of each page from the bytes of the page before. client-go's pager does
// not fit, because it has one size for all pages, and reads ahead.
func (r *Resource[T]) paged(ctx context.Context, options metav1.ListOptions, list pager.ListPageFunc, visit func(runtime.Object)) (string, error) {
	options = r.narrow(options)
	options.Limit = firstPageItems
	for listed := 0; ; {
		body := &pageBody{}
		// client-go would log an error for each page that we abandon.
		page, err := list(context.WithValue(logr.NewContext(ctx, logr.Discard()), pageKey{}, body), options)
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge && options.Limit > 1 {
			options.Limit = max(options.Limit/4, 1)
			continue
		}
		if err != nil {
			return "", checkServed(r.GroupVersionResource, err)
		}
		if err := meta.EachListItemWithAlloc(page, func(item runtime.Object) error { visit(item); return nil }); err != nil {
			return "", err
		}
		about := page.(metav1.ListInterface)
		options.Continue = about.GetContinue()
		if options.Continue == "" {
			return about.GetResourceVersion(), nil
		}
		listed += meta.LenList(page)
		options.Limit = nextLimit(options.Limit, body.size, listed)
	}
}

// nextLimit returns how many items to ask for, from the limit and the bytes of the last page, and the items so far.
func nextLimit(limit, bytes int64, listed int) int64 {
	wantedBytes := int64(usualPageBytes)
	if listed > longListItems {
		wantedBytes = longListPageBytes
	}
	itemsThatFit := max(limit*wantedBytes/max(bytes, 1), 1)
	return min(itemsThatFit, 4*limit, maxPageItems)
}

type pageKey struct{}

// pageBody counts the bytes of a page.
type pageBody struct {
	io.ReadCloser
	size int64
}

func (b *pageBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	b.size += int64(n)
	return n, err
}

// pageLimiter ends the reply to a request of paged at maxPageBytes. It leaves all other requests alone.
type pageLimiter struct{ http.RoundTripper }

func (l pageLimiter) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.RoundTripper.RoundTrip(request)
	// A single object must get through, however large the server lets it be.
	if body, paged := request.Context().Value(pageKey{}).(*pageBody); paged && err == nil {
		body.ReadCloser = response.Body
		if request.URL.Query().Get("limit") != "1" {
			body.ReadCloser = http.MaxBytesReader(nil, response.Body, maxPageBytes)
		}
		response.Body = body
	}
	return response, err
}
