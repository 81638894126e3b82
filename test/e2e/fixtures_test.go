package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// With these flags, the copies of a deleted source go almost at once, or not during the story.
const (
	briefPruneDelay   = "--prune-delay=100ms"
	endlessPruneDelay = "--prune-delay=1h"
)

// createNumberedTenants creates n Tenants and returns their names.
func createNumberedTenants(g *harness.Garden, n int) []string {
	g.T.Helper()
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("t%03d", i)
		g.Create(harness.Tenant(names[i]))
	}
	return names
}

// sourceWith returns a Secret in the garden with annotations, which are written without the prefix "allotment.dev/".
func sourceWith(name string, annotations ...string) *corev1.Secret {
	source := harness.Source(name)
	for _, annotation := range annotations {
		harness.Annotated(source, v1alpha1.Prefix+annotation)
	}
	return source
}

// tenantSource returns a source in a tenant's namespace.
func tenantSource(tenant, name string, data ...string) *corev1.Secret {
	return harness.In(harness.NamespaceOf(tenant), harness.Source(name, data...))
}

// withAudience gives a source an audience of tenants.
func withAudience(selector string, source *corev1.Secret) *corev1.Secret {
	return harness.Annotated(source, v1alpha1.AnnotationTenants+"="+selector)
}

func setParent(g *harness.Garden, name, parent string) {
	g.T.Helper()
	tenant := harness.Tenant(name)
	g.Edit(tenant, func() { tenant.Spec.Parent = parent })
}

// sourceForGold returns a source whose audience is the tenants with tier=gold. In the annotations, NAME is replaced by the source's
// name.
func sourceForGold(name string, annotations ...string) *corev1.Secret {
	source := harness.Annotated(harness.Source(name, "token="+harness.Value(), "ca=for WHO"), v1alpha1.AnnotationTenants+"=tier=gold")
	for _, annotation := range annotations {
		harness.Annotated(source, strings.ReplaceAll(annotation, "NAME", name))
	}
	return source
}

// keyOf returns the key of "key=value".
func keyOf(change string) string {
	key, _, _ := strings.Cut(change, "=")
	return key
}

// sourceFromYAML returns a source of any kind in the garden, whose role is its name.
func sourceFromYAML(g *harness.Garden, name, manifest string) *unstructured.Unstructured {
	g.T.Helper()
	object := &unstructured.Unstructured{}
	g.Must(yaml.Unmarshal([]byte(manifest), object))
	object.SetName(name)
	return harness.In(harness.GardenNamespace, harness.WithRole(object, name))
}

func withSubstitute[T client.Object](object T, tokens string) T {
	return harness.Annotated(object, v1alpha1.AnnotationSubstitute+"="+tokens)
}

func seededSource(name string, data ...string) *corev1.Secret {
	secret := harness.Source(name, append(data, "seed="+harness.Canary+strings.Repeat("s", 32))...)
	secret.Type = v1alpha1.SecretTypeSeeded
	return secret
}

// roundTripper makes an http.RoundTripper of a function.
type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// intercept passes each request from a garden's proxy to the API server through wrap, which can thus read headers and change
// replies. Call it before the controller starts.
func intercept(g *harness.Garden, wrap func(*http.Request, http.RoundTripper) (*http.Response, error)) {
	g.T.Helper()
	config := rest.CopyConfig(g.As(harness.ControllerUser).Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) { return wrap(r, next) })
	})
	g.Proxy = harness.NewProxy(g.T, config)
}

// keepPatching patches an object whenever it changes, as a rival controller might, until stop is called.
func keepPatching(g *harness.Garden, object client.Object, list client.ObjectList, patch string) (stop func()) {
	g.T.Helper()
	changes, err := g.Client.Watch(g.T.Context(), list, client.InNamespace(object.GetNamespace()),
		client.MatchingFields{"metadata.name": object.GetName()}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	g.Must(err)
	var rival sync.WaitGroup
	rival.Go(func() {
		for range changes.ResultChan() {
			_ = g.Client.Patch(g.T.Context(), object, client.RawPatch(types.MergePatchType, []byte(patch)))
		}
	})
	stop = func() { changes.Stop(); rival.Wait() }
	g.T.Cleanup(stop)
	return stop
}

// runUntilExit runs a controller that is not expected to start.
func runUntilExit(c *harness.Cluster, flags ...string) harness.Result {
	c.T.Helper()
	return c.Allotment(append([]string{"run", "--metrics-bind-address=0", "--health-probe-bind-address=0"}, flags...)...)
}
