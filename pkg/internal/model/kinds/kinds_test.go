package kinds

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

func kindOf(id ID) Kind {
	return Kind{ID: id, GVK: schema.GroupVersionKind{Version: "v1", Kind: "Any"}}
}

func decode(t *testing.T, kind Kind, fields string) Object {
	t.Helper()
	obj := kind.New()
	if !kind.ID.HasKeys() {
		fields = "apiVersion: v1, kind: Any, " + fields
	}
	if err := yaml.Unmarshal([]byte("{"+fields+"}"), obj); err != nil {
		t.Fatal(err)
	}
	return obj
}

func TestSumTellsEqualFromUpdateFromReplace(t *testing.T) {
	const equal, update, replace = "equal", "update", "replace"
	for _, c := range []struct {
		id               ID
		have, next, want string
	}{
		{Secrets, "data: {}, immutable: false", "metadata: {name: other}", equal},
		{Secrets, "data: {a: ''}", "data: {}", update},
		{Secrets, "type: Opaque", "type: example.com/other", replace},
		{ConfigMaps, "data: {a: bc}", "data: {ab: c}", update},
		{ConfigMaps, "data: {a: x}", "binaryData: {a: eA==}", update},
		{ConfigMaps, "data: {a: x}", "data: {a: x}, immutable: true", update},
		{ConfigMaps, "data: {a: x}, immutable: true", "data: {a: x}, immutable: true", equal},
		{ConfigMaps, "data: {a: x}, immutable: true", "data: {a: x}", replace},
		{ConfigMaps, "data: {a: x}, immutable: true", "data: {a: z}, immutable: true", replace},
		{Roles, "rules: null", "metadata: {name: other}", equal},
		{RoleBindings, "roleRef: {name: a}", "roleRef: {name: a}, subjects: [{name: ops}]", update},
		{RoleBindings, "roleRef: {name: a}", "roleRef: {name: b}", replace},
		{ResourceQuotas, "spec: {hard: {pods: '1'}}, status: {used: {pods: '1'}}", "spec: {hard: {pods: '1'}}", equal},
		{ResourceQuotas, "spec: {scopes: [A, B]}", "spec: {scopes: [B, A]}", update},
		{ResourceQuotas, "spec: {scopes: [A]}", "spec: {}", replace},
		{ServiceAccounts, "secrets: [{name: a}], imagePullSecrets: [{name: b}]", "secrets: []", equal},
		{"widgets.example.com", "secrets: [a]", "secrets: [b]", update},
	} {
		kind := kindOf(c.id)
		haveContent, _ := kind.Read(decode(t, kind, c.have))
		nextContent, _ := kind.Read(decode(t, kind, c.next))
		got := replace
		if have, next := c.id.Sum(haveContent), c.id.Sum(nextContent); have == next {
			got = equal
		} else if have.CanBecome(next) {
			got = update
		}
		if got != c.want {
			t.Errorf("%s from {%s} to {%s}: %s, want %s", c.id, c.have, c.next, got, c.want)
		}
	}
}

func TestBuildPutsBackWhatReadTookApart(t *testing.T) {
	for id, fields := range map[ID]string{
		Secrets:               "type: example.com/own, immutable: true, data: {a: AP8=}",
		ConfigMaps:            "data: {a: x}, binaryData: {b: AP8=}",
		ServiceAccounts:       "secrets: [{name: a}], imagePullSecrets: [{name: b}, {name: c}], automountServiceAccountToken: false",
		"widgets.example.com": "spec: {size: 3}, status: {ready: true}",
	} {
		kind := kindOf(id)
		built := kind.Build(kind.Read(decode(t, kind, fields+", metadata: {name: a, finalizers: [b]}")))
		if diff := cmp.Diff(decode(t, kind, fields), built); diff != "" {
			t.Errorf("%s (-want +got):\n%s", id, diff)
		}
	}
}

func TestSelectKeepsATypeOnlyWithItsRequiredKeys(t *testing.T) {
	for secretType, required := range map[corev1.SecretType][]string{
		corev1.SecretTypeTLS: {"tls.crt", "tls.key"}, corev1.SecretTypeDockerConfigJson: {".dockerconfigjson"},
		corev1.SecretTypeDockercfg: {".dockercfg"}, corev1.SecretTypeSSHAuth: {"ssh-privatekey"}, corev1.SecretTypeBasicAuth: {"password"},
	} {
		content, keys := Content{Type: secretType, Binary: map[string][]byte{"extra": nil}}, map[string]string{}
		for _, key := range required {
			content.Binary[key], keys[key] = []byte("x"), key
		}
		if cut := content.Select(keys); cut.Type != secretType || !cmp.Equal(cut.Keys(), required) {
			t.Errorf("%s with its keys is %s with %q", secretType, cut.Type, cut.Keys())
		}
		delete(keys, required[0])
		keys["renamed"] = required[0]
		if cut := content.Select(keys); cut.Type != corev1.SecretTypeOpaque || string(cut.Binary["renamed"]) != "x" {
			t.Errorf("%s with a key renamed is %s with %q", secretType, cut.Type, cut.Keys())
		}
	}
}

func TestSelectKeepsTextAndBinaryDataApart(t *testing.T) {
	content := Content{Text: map[string]string{"a": "1", "cut": "2"}, Binary: map[string][]byte{"b": {0xff}}}
	want := Content{Text: map[string]string{"b": "1"}, Binary: map[string][]byte{"a": {0xff}}}
	if diff := cmp.Diff(want, content.Select(map[string]string{"a": "b", "b": "a"})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNeitherValuesNorDigestsArePrinted(t *testing.T) {
	content := Content{Binary: map[string][]byte{"short": []byte("hunter"), "long": []byte("hunter2-and-more\n"), "tiny": []byte("a")}}
	if got, want := content.Redact("a bad hunter2-and-more, or aHVudGVy"), "a bad [redacted], or [redacted]"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
	holder := struct{ Sum Sum }{Secrets.Sum(content)}
	if printed := fmt.Sprintf("%+v", holder); strings.ContainsAny(printed, "0123456789") {
		t.Errorf("the digest shows in %s", printed)
	}
}

func TestWhatIsNeverCopied(t *testing.T) {
	helm := map[string]string{"owner": "helm"}
	for _, c := range []struct {
		id         ID
		name       string
		secretType corev1.SecretType
		labels     map[string]string
		never      bool
	}{
		{Secrets, "a", corev1.SecretTypeServiceAccountToken, nil, true},
		{Secrets, "a", corev1.SecretTypeBootstrapToken, nil, true},
		{Secrets, "a", "helm.sh/release.v1", nil, true},
		{ConfigMaps, "sh.helm.release.v1.base.v1", "", helm, true},
		{ConfigMaps, "kube-root-ca.crt", "", nil, true},
		{ConfigMaps, "values", "", helm, false},
		{Secrets, "kube-root-ca.crt", corev1.SecretTypeOpaque, nil, false},
	} {
		if what := c.id.NeverCopied(c.name, Content{Type: c.secretType}, c.labels); (what != "") != c.never {
			t.Errorf("%+v is %q", c, what)
		}
	}
	for id, refused := range map[ID]bool{"services": true, "jobs.batch": true, "deliveries.allotment.dev": true, "services.serving.knative.dev": false, Roles: false} {
		if err := id.Refusal(); (err != nil) != refused {
			t.Errorf("%s: %v", id, err)
		}
	}
}
