package vault_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUnusableVaultSecretSaysWhyAndWritesNothing(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": "ours"})
	s.AwaitReady("acme")
	s.Create(
		harness.Secret("tenant-acme", "elsewhere", "token="+s.vault.Token("1h")),
		harness.Secret(garden, "odd", "blank=\n", "lines=a\nb", "tokn=x", "ca.crt=not PEM"),
	)
	closed, err := controlplane.FreeAddress()
	s.Must(err)
	type spec = v1alpha1.VaultSecretSpec
	token := func(name, key string) func(*spec) {
		return func(v *spec) { v.Auth.TokenSecretRef = &v1alpha1.VaultKeyRef{Name: name, Key: key} }
	}
	for name, c := range map[string]struct {
		change          func(*spec)
		reason, message string
	}{
		"no-scheme":  {func(v *spec) { v.Address = strings.TrimPrefix(v.Address, "http://") }, v1alpha1.ReasonVaultInvalidSpec, "https://"},
		"dots":       {func(v *spec) { v.Path = "secret/../sys" }, v1alpha1.ReasonVaultInvalidSpec, "spec.path"},
		"label":      {func(v *spec) { v.Template.Labels["a b"] = "c" }, v1alpha1.ReasonVaultInvalidSpec, `"a b"`},
		"reserved":   {func(v *spec) { v.Template.Labels[v1alpha1.LabelVaultManaged] = "no" }, v1alpha1.ReasonVaultInvalidSpec, "reserved"},
		"closed":     {func(v *spec) { v.Address = "http://" + closed }, v1alpha1.ReasonVaultUnreachable, "connection refused"},
		"not-https":  {func(v *spec) { v.Address = strings.Replace(v.Address, "http", "https", 1) }, v1alpha1.ReasonVaultUnreachable, "plain http"},
		"untrusted":  {func(v *spec) { v.Address = s.vault.HTTPSAddress }, v1alpha1.ReasonVaultUntrusted, "caSecretRef"},
		"no-mount":   {func(v *spec) { v.Path = "nowhere/app" }, v1alpha1.ReasonVaultForbidden, "no such mount"},
		"not-a-ca":   {func(v *spec) { v.CASecretRef = &v1alpha1.VaultKeyRef{Name: "odd"} }, v1alpha1.ReasonVaultInvalidReference, "PEM"},
		"far-token":  {token("elsewhere", ""), v1alpha1.ReasonVaultInvalidReference, `no Secret "elsewhere" in namespace "garden"`},
		"no-key":     {token("odd", ""), v1alpha1.ReasonVaultInvalidReference, `did you mean "tokn"?`},
		"blank":      {token("odd", "blank"), v1alpha1.ReasonVaultInvalidReference, "is empty"},
		"lines":      {token("odd", "lines"), v1alpha1.ReasonVaultInvalidReference, "one line"},
		"fake-token": {token("odd", "tokn"), v1alpha1.ReasonVaultForbidden, "token is not valid"},
	} {
		vs := s.vaultSecret(name, "secret/app")
		c.change(&vs.Spec)
		s.Create(vs)
		s.awaitReason(vs, c.reason, c.message)
		if s.Exists(harness.Secret(garden, name)) {
			t.Errorf("%s has a Secret", name)
		}
		s.Delete(vs)
	}

	outside := harness.In("tenant-acme", s.vaultSecret("outside", "secret/app"))
	s.Create(outside)
	s.awaitReason(outside, v1alpha1.ReasonVaultNotInGarden, `"garden"`)
	s.AssertNoRequests(harness.Match{Resource: "secrets", Name: "outside"})

	foreign, vs := harness.Secret(garden, "app", "password=theirs"), s.vaultSecret("app", "secret/app")
	s.Create(foreign, vs)
	s.awaitReason(vs, v1alpha1.ReasonVaultSecretConflict, `Secret "app"`)
	s.Delete(vs)
	s.AwaitQuiet()
	s.AssertUnchanged(foreign)
	s.assertMetric(0, "reads_total")

	vs = s.vaultSecret("app", "secret/app")
	s.Create(vs)
	s.awaitReason(vs, v1alpha1.ReasonVaultSecretConflict)
	s.Delete(foreign)
	s.AwaitData("tenant-acme", "app", "password=ours")
}

func TestSchemaRefusesBadVaultSecrets(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Namespace(garden))
	apply := func(name, fields string) harness.Result {
		return c.Apply(fmt.Sprintf("apiVersion: allotment.dev/v1alpha1\nkind: VaultSecret\nmetadata: {name: %s, namespace: garden}\n"+
			"spec: {address: x, path: x, %s}", name, fields))
	}
	const token = "auth: {tokenSecretRef: {name: t}}"
	apply("app", "auth: {}").Fails("exactly one of")
	apply("app", "auth: {tokenSecretRef: {name: t}, kubernetes: {role: r, serviceAccountName: s}}").Fails("exactly one of")
	apply("app", "auth: {tokenSecretRef: {name: t, namespace: other}}").Fails("unknown field")
	apply("app", token+", refreshInterval: 0s").Fails("at least 1s")
	apply("app", token+", refreshInterval: 1d").Fails("refreshInterval")
	apply("app.vault-lease", token).Fails(".vault-lease")
	c.Kubectl("apply", "-f", "../../examples/vault").OK()
}
