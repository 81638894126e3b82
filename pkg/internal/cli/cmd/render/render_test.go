package render

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

const tenants = `
{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: acme, labels: {team: core}}}
---
{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: shop}, spec: {parent: acme, namespace: store}}
---
{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: closed}, spec: {roles: []}}
---
{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: orphan}, spec: {parent: absent}}
---
`

func TestRenderingFromFiles(t *testing.T) {
	const marks = "labels: {allotment.dev/role: a}, annotations: {allotment.dev/substitute: 'T=label:team P=parent N=namespace'}"
	secret := func(metadata, rest string) string {
		return "{apiVersion: v1, kind: Secret, metadata: {name: db, " + metadata + "}, " + rest + "}"
	}
	good := secret(marks, "stringData: {a: T P N}")
	for _, c := range []struct{ source, tenant, want string }{
		{good, "shop", "core acme store"},
		{secret("namespace: tenant-acme, "+marks, "data: {a: VCBQIE4=}"), "shop--api", "core shop tenant-shop--api"},
		{good, "acme", `Tenant "acme" has no parent`},
		{good, "closed", "does not get"},
		{good, "orphan", `"absent", the parent of "orphan", does not exist`},
		{secret("", ""), "shop", "lacks the label"},
		{secret(marks, "stringdata: {a: T P N}"), "shop", `unknown field "stringdata"`},
		{good + "\n---\n" + good, "shop", "core acme store"},
		{good + "\n---\n" + secret("namespace: tenant-acme, "+marks, ""), "shop", "choose with -n"},
	} {
		if got := rendered(t, tenants+c.source, c.tenant); !strings.Contains(got, c.want) {
			t.Errorf("%s for %s: got %q, want %q", c.source, c.tenant, got, c.want)
		}
	}
}

// rendered returns the copy's value, or the error.
func rendered(t *testing.T, manifests, tenant string) string {
	t.Helper()
	files, err := input.Read([]string{"-"}, false, strings.NewReader("---"+manifests))
	if err != nil {
		t.Fatal(err)
	}
	w, src, err := worldFromFiles(sourcetest.Rules(t, nil), files, "secret/db", "", tenant)
	if err != nil {
		return err.Error()
	}
	copies, err := copiesForTenant(w, src, tenant)
	if err != nil {
		return err.Error()
	}
	return string(copies[0].(*corev1.Secret).Data["a"])
}
