package audience

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestAudiences(t *testing.T) {
	const optIn = "/namespace-selector=allotment.dev/tls=yes"
	for _, c := range []struct {
		annotations []string
		namespace   string
		want        Rule
	}{
		{nil, "tenant-shop--api", Granted},
		{nil, "tenant-closed", RoleRefused},
		{nil, "tenant-heir", RoleRefused},
		{nil, "dev", NotForNamespaces},
		{[]string{"/required=true"}, "tenant-heir", Granted},
		{[]string{"/required=true", "/tenants=tier=gold"}, "tenant-heir", TenantNotSelected},
		{[]string{"/tenants=tier=gold"}, "tenant-shop", Granted},
		{[]string{"/tenants=tier=gold"}, "tenant-trial", TenantNotSelected},
		{[]string{"/tenants=allotment.dev/tenant=acme"}, "tenant-acme", Granted},
		{[]string{"/tenants=allotment.dev/tenant=acme"}, "tenant-trial", TenantNotSelected},
		{[]string{"/tenants=acme.tree.allotment.dev/depth=1"}, "tenant-trial", Granted},
		{[]string{"/tenants=acme.tree.allotment.dev/depth=1"}, "tenant-acme", TenantNotSelected},
		{[]string{"/tenants=!allotment.dev/self-made"}, "tenant-shop--api", TenantNotSelected},
		{[]string{"/tenants=allotment.dev/self-made=true"}, "tenant-shop--api", Granted},
		{[]string{"/tenants=allotment.dev/tenant!=shop"}, "tenant-shop--api", TeamNotSelected},
		{[]string{"/tenants=allotment.dev/tenant=shop", "/required=true"}, "tenant-shop--api", Granted},
		{[]string{"/tenants=*"}, "dev", NotForNamespaces},
		{[]string{"/namespaces=*"}, "dev", Granted},
		{[]string{"/namespaces=*"}, "tenant-acme", NotForTenants},
		{[]string{"/namespaces=tenant-acme"}, "tenant-acme", NotForTenants},
		{[]string{"/namespaces=*"}, "tenant-gone", NotOffered},
		{[]string{"/namespaces=kube-.*"}, "kube-system", NamespaceReserved},
		{[]string{"/namespaces=kube-system"}, "kube-system", Granted},
		{[]string{"/namespaces=garden"}, "garden", NotOffered},
		{[]string{optIn}, "dev", Granted},
		{[]string{optIn}, "prod", NamespaceNotSelected},
		{[]string{optIn}, "kube-system", NamespaceReserved},
		{[]string{optIn, "/namespaces=prod"}, "dev", NameNotListed},
		{[]string{optIn, "/namespaces=prod"}, "prod", NamespaceNotSelected},
	} {
		w := worldtest.Sample(t)
		src := worldtest.AddSource(t, w, sourcetest.Secret(c.annotations...))
		if src.Invalid != "" {
			t.Fatalf("%q: %s", c.annotations, src.Invalid)
		}
		if got := Judge(w, TargetOf(w, w.Hub, c.namespace), src.Shares[0]).Rule; got != c.want {
			t.Errorf("%q for %s: rule %d, want %d", c.annotations, c.namespace, got, c.want)
		}
	}
}

func TestSourceOfATenantIsOfferedOnlyBelowIt(t *testing.T) {
	w := worldtest.Sample(t)
	for from, wants := range map[string]map[string]Rule{
		"tenant-shop":   {"tenant-shop--api": Granted, "tenant-shop": NotOffered, "tenant-acme": NotOffered, "tenant-trial": NotOffered, "dev": NotOffered},
		"tenant-closed": {"tenant-heir": Granted},
	} {
		secret := sourcetest.Secret()
		secret.Namespace = from
		share := worldtest.AddSource(t, w, secret).Shares[0]
		for namespace, want := range wants {
			if got := Judge(w, TargetOf(w, w.Hub, namespace), share).Rule; got != want {
				t.Errorf("from %s to %s: rule %d, want %d", from, namespace, got, want)
			}
		}
	}
}
