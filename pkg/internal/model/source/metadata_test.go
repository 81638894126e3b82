package source

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

const manifest = `{"apiVersion":"v1","data":{"password":"cGx1bQ=="},"kind":"Secret","metadata":{"name":"cert"}}`

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func compressed(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return base64.RawStdEncoding.EncodeToString(packed.Bytes())
}

func templateOf(t *testing.T, rules *settings.Rules, kind kinds.Kind, obj kinds.Object) object.Template {
	t.Helper()
	source := Read(rules, kind, obj)
	if source.Invalid != "" {
		t.Fatal(source.Invalid)
	}
	return source.Shares[0].Template
}

// assertPassed gives the garden's Secret "cert" each of the annotations in turn.
func assertPassed(t *testing.T, rules *settings.Rules, want bool, annotations ...string) {
	t.Helper()
	for _, annotation := range annotations {
		key, _, _ := strings.Cut(annotation, "=")
		if _, got := templateOf(t, rules, sourcetest.Secrets, sourcetest.Secret(annotation)).Annotations[key]; got != want {
			t.Errorf("%q is passed on: %t, want %t", annotation, got, want)
		}
	}
}

func TestValuesThatGiveAnUnknownToolAway(t *testing.T) {
	for want, values := range map[bool][]string{
		false: {
			manifest, encoded(manifest), compressed(manifest), manifest[:len(manifest)-20], "[" + manifest + "]", "applied: " + manifest,
			`{"kind": "Secret", "stringData": {"password": "plum"}}`,
			`{"data":{"password":"cGx1bQ=="},"metadata":{"name":"cert"}}`,
			`{"last":"{\"kind\":\"Secret\",\"data\":{\"a\":\"b\"}}"}`,
			`{"last":"apiVersion: v1\nkind: Secret\nstringData:\n  a: b"}`,
			"kind: Secret\r\nstringData:\r\n  password: plum\r\n",
			"{kind: Role, metadata: {name: reader}, rules: []}",
			"shop:/Secret:garden/cert", "_secret_garden_cert", "garden_cert__Secret", "v1;garden//Secret/cert;v1",
		},
		true: {
			"", ":", "kind:", "true", encoded("a note"), `{"team": "shop", "data": {"class": "internal"}}`,
			"kind: Database, data: personal", "kind: database\ndata:\n  class: personal",
			`{"kind":"OAuthRedirectReference","apiVersion":"v1","reference":{"kind":"Route","name":"ci"}}`,
			"secret/garden/cert", "Ask ops about Secret:garden/cert", "https://console.example.com/secret/garden/cert",
			"shop:/Secret:garden/other", "shop:/ConfigMap:garden/cert",
		},
	} {
		for _, value := range values {
			assertPassed(t, sourcetest.Rules(t, nil), want, "example.com/note="+value)
		}
	}
}

func TestPlatformsRecordsAreKeptOffAndTheirSettingsPass(t *testing.T) {
	assertPassed(t, sourcetest.Rules(t, nil), false,
		"configmanagement.gke.io/token", "configsync.gke.io/declared-version", "config.k8s.io/owning-inventory",
		"client.lifecycle.config.k8s.io/mutation", "internal.config.kubernetes.io/path", "lifecycle.cattle.io/create.secretsController",
		"openshift.io/internal-registry-pull-secret-ref", "openshift.io/owning-component", "service.beta.openshift.io/originating-service-name")
	assertPassed(t, sourcetest.Rules(t, nil), true,
		"iam.gke.io/gcp-service-account", "eks.amazonaws.com/role-arn", "kubernetes.io/description", "openshift.io/display-name",
		"nginx.ingress.kubernetes.io/cors-allow-origin", "external-dns.alpha.kubernetes.io/internal-hostname", "networking.gke.io/managed-certificates",
		"managed-by", "example.com/managed-by", "sync.example.com/manager", "sync.notk8s.io/managed", "dns.gardener.cloud/domain")
}

func TestKeepMetadataUndoesEveryRuleButThatForOurOwnKeys(t *testing.T) {
	keptOff := []string{
		"app.kubernetes.io/instance", "reflector.v1.k8s.emberstack.com/reflects", "configsync.gke.io/manager", argoSecretType,
		"example.com/skipped", "example.org/last=" + manifest, "example.org/id=_secret_garden_cert",
	}
	keeping := func(patterns ...string) *settings.Rules {
		return sourcetest.Rules(t, func(s *settings.Settings) {
			s.SkipMetadata, s.KeepMetadata = []string{"example.com/*,argocd*"}, patterns
		})
	}
	assertPassed(t, keeping(), false, keptOff...)
	assertPassed(t, keeping("*"), true, keptOff...)
	assertPassed(t, keeping("*"), false, v1alpha1.AnnotationTenants+"=*", "vault.allotment.dev/lease")
	assertPassed(t, keeping(" app.kubernetes.io/instance,"), true, keptOff[0])
	assertPassed(t, keeping(" app.kubernetes.io/instance,"), false, keptOff[1:]...)
}

func TestNoFlagLetsASeedOutThroughMetadata(t *testing.T) {
	const seed = "0123456789abcdef0123456789abcdef"
	secret := sourcetest.Secret("plain=seed is "+seed, "encoded="+encoded(seed+"\n"), "packed="+compressed(seed),
		corev1.LastAppliedConfigAnnotation+"="+manifest, "note=harmless", "/substitute=private=generated:key")
	secret.Type, secret.Data[v1alpha1.SeedKey], secret.Labels["seed"] = v1alpha1.SecretTypeSeeded, []byte(seed+"\n"), seed
	copied := templateOf(t, sourcetest.Rules(t, func(s *settings.Settings) { s.KeepMetadata = []string{"*"} }), sourcetest.Secrets, secret)
	if got := copied.Annotations[v1alpha1.AnnotationSetAnnotations]; got != "note" || copied.Labels["seed"] != "" {
		t.Errorf("the copies get the annotations %s, and the labels %v", got, copied.Labels)
	}
}

func TestToolsKeysAreSettingsOnlyUnderTheNameOfTheKind(t *testing.T) {
	for _, c := range []struct {
		kind kinds.ID
		key  string
		want bool
	}{
		{"sealedsecrets.bitnami.com", "sealedsecrets.bitnami.com/cluster-wide", true},
		{"widgets.example.com", "sealedsecrets.bitnami.com/cluster-wide", false},
		// Flux would take this copy for one of its own, although the key is in the kind's group.
		{"kustomizations.kustomize.toolkit.fluxcd.io", "kustomize.toolkit.fluxcd.io/name", false},
	} {
		kind := kinds.Kind{ID: c.kind}
		obj := kind.New()
		obj.SetLabels(map[string]string{v1alpha1.LabelRole: "any"})
		obj.SetAnnotations(map[string]string{c.key: "true"})
		if _, got := templateOf(t, sourcetest.Rules(t, nil), kind, obj).Annotations[c.key]; got != c.want {
			t.Errorf("%s is passed on to %s: %t, want %t", c.key, c.kind, got, c.want)
		}
	}
}

func TestOnlyThePlatformsOwnPullSecretIsLeftOut(t *testing.T) {
	kind := kinds.Kind{ID: kinds.ServiceAccounts, GVK: schema.GroupVersionKind{Version: "v1", Kind: "ServiceAccount"}}
	account := kind.Build(kinds.Content{}, kinds.MergedFields{PullSecrets: []string{"mirror", "ci-dockercfg-x7k2p", "registry"}})
	account.SetLabels(map[string]string{v1alpha1.LabelRole: "ci"})
	account.SetAnnotations(map[string]string{
		"openshift.io/internal-registry-pull-secret-ref": "ci-dockercfg-x7k2p", "example.com/pull-secret-ref": "registry", "configsync.gke.io/manager": "mirror",
	})
	copied := templateOf(t, sourcetest.Rules(t, nil), kind, account)
	if recorded := copied.Annotations[v1alpha1.AnnotationSetPullSecrets]; !slices.Equal(copied.PullSecrets, []string{"mirror", "registry"}) || recorded != "mirror,registry" {
		t.Errorf("the copies list %q, and record %q", copied.PullSecrets, recorded)
	}
}
