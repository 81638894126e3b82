// Package worldtest builds worlds in memory, for unit tests.
package worldtest

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Sample has the tenants acme (gold) > shop > shop--api, acme > trial (free) and closed > heir,
// of which closed admits no role; and the plain namespaces dev (opted in), prod and kube-system (opted in).
func Sample(t *testing.T) *world.World {
	t.Helper()
	w := world.New(sourcetest.Rules(t, nil))
	w.Kinds[sourcetest.Secrets.ID] = sourcetest.Secrets
	addNamespace := func(name string, labels map[string]string) {
		w.SetNamespace(w.Hub, name, &tenancy.Namespace{UID: types.UID(name), Metadata: object.Metadata{Labels: labels}})
	}
	addTenant := func(name string, labels map[string]string, spec v1alpha1.TenantSpec) {
		w.Tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), Labels: labels}, Spec: spec})
		addNamespace("tenant-"+name, map[string]string{v1alpha1.LabelTenant: name})
	}
	addTenant("acme", map[string]string{"tier": "gold"}, v1alpha1.TenantSpec{})
	addTenant("shop", nil, v1alpha1.TenantSpec{Parent: "acme"})
	addTenant("shop--api", nil, v1alpha1.TenantSpec{Parent: "shop"})
	addTenant("trial", map[string]string{"tier": "free", v1alpha1.LabelTenant: "acme"}, v1alpha1.TenantSpec{Parent: "acme"})
	addTenant("closed", nil, v1alpha1.TenantSpec{Roles: []string{}})
	addTenant("heir", nil, v1alpha1.TenantSpec{Parent: "closed", Roles: []string{"tls"}})
	addNamespace("tenant-gone", map[string]string{v1alpha1.LabelTenant: "gone"})
	addNamespace("prod", nil)
	for _, name := range []string{"dev", "kube-system", "garden"} {
		addNamespace(name, map[string]string{"allotment.dev/tls": "yes"})
	}
	return w
}

// AddSource reads a Secret as a source, and puts it into a world.
func AddSource(t *testing.T, w *world.World, secret *corev1.Secret) *source.Source {
	t.Helper()
	src := source.Read(w.Rules, sourcetest.Secrets, secret)
	w.Sources.SetSource(src)
	return src
}
