package vault_test

import (
	"encoding/json"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestTemplateDecodesValuesAndMakesAPullSecret(t *testing.T) {
	s := newStory(t)
	password := harness.Value() + `"\`
	s.vault.Put("app", fields{"user": "robot", "password": password, "keystore": "AP/+\r\nAQ==\n"})
	vs := s.vaultSecret("app", "secret/app")
	vs.Spec.Template.DecodeBase64 = []string{"keystore"}
	vs.Spec.Template.DockerConfig = &v1alpha1.VaultDockerConfig{Registry: "registry.example.com", UsernameKey: "user"}
	s.Create(vs)
	copied := s.awaitShared(vs)
	var config struct {
		Auths map[string]struct {
			Username, Password string
			Auth               []byte
		}
	}
	s.Must(json.Unmarshal(copied.Data[corev1.DockerConfigJsonKey], &config))
	login := config.Auths["registry.example.com"]
	hasKeystore := string(copied.Data["keystore"]) == "\x00\xff\xfe\x01"
	hasLogin := login.Username == "robot" && login.Password == password && string(login.Auth) == "robot:"+password
	if copied.Type != corev1.SecretTypeDockerConfigJson || len(copied.Data) != 2 || !hasKeystore || !hasLogin {
		t.Errorf("the copy is %+v", copied)
	}

	s.vault.Put("app", fields{"user": "robot", "password": password, "keystore": harness.Value()})
	s.awaitReason(vs, v1alpha1.ReasonVaultInvalidKey, `"keystore" is not base64`)
	s.vault.Put("app", fields{"user": "robot", "pasword": password, "keystore": "AP/+AQ"})
	s.awaitReason(vs, v1alpha1.ReasonVaultInvalidKey, `no key "password"`, `did you mean "pasword"?`)
	s.AssertUnchanged(copied)
	s.Delete(vs)
}
