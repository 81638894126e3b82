package vaultsecret

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// shape turns what Vault has given into the Secret's data, as the template asks. Its errors quote no value.
func shape(template v1alpha1.VaultTemplate, read map[string][]byte) (data map[string][]byte, err error) {
	data = maps.Clone(read)
	for _, key := range template.DecodeBase64 {
		key = vaultspec.Tidy(key)
		value, err := valueOf(read, key, "decodeBase64")
		if err != nil {
			return nil, err
		}
		if data[key], err = decodeBase64(value); err != nil {
			return nil, vault.Failf(v1alpha1.ReasonVaultInvalidKey, "the value of %q is not base64; correct it in Vault, or take it out of spec.template.decodeBase64", text.OneLine(key, 80))
		}
	}
	if template.DockerConfig != nil {
		err = makeDockerConfig(*template.DockerConfig, data)
	}
	return data, err
}

// decodeBase64 is lenient, since tools wrap base64 in lines and some leave the padding out.
func decodeBase64(value []byte) ([]byte, error) {
	return base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(string(value)), ""), "="))
}

func valueOf(data map[string][]byte, key, field string) ([]byte, error) {
	if value, found := data[key]; found {
		return value, nil
	}
	return nil, vault.Failf(v1alpha1.ReasonVaultInvalidKey, "Vault's answer has no key %q, which spec.template.%s names%s",
		text.OneLine(key, 80), field, text.OneLine(text.Suggest(key, slices.Collect(maps.Keys(data))), 300))
}

func makeDockerConfig(config v1alpha1.VaultDockerConfig, data map[string][]byte) error {
	userKey, passwordKey := cmp.Or(vaultspec.Tidy(config.UsernameKey), "username"), cmp.Or(vaultspec.Tidy(config.PasswordKey), "password")
	user, userErr := valueOf(data, userKey, "dockerConfig.usernameKey")
	password, passwordErr := valueOf(data, passwordKey, "dockerConfig.passwordKey")
	if err := cmp.Or(userErr, passwordErr); err != nil {
		return err
	}
	type login struct {
		Username string `json:"username"`
		Password string `json:"password"`
		Auth     []byte `json:"auth"`
	}
	// A value that was put into Vault from a file ends in a new line, which no registry expects.
	l := login{Username: strings.TrimRight(string(user), "\r\n"), Password: strings.TrimRight(string(password), "\r\n")}
	l.Auth = []byte(l.Username + ":" + l.Password)
	encoded, err := json.Marshal(map[string]map[string]login{"auths": {vaultspec.Tidy(config.Registry): l}}) //nolint:gosec // This is the Secret's value.
	delete(data, userKey)
	delete(data, passwordKey)
	data[corev1.DockerConfigJsonKey] = encoded
	return err
}

func checkData(data map[string][]byte) error {
	size, badKeys := 0, []string(nil)
	for key, value := range data {
		size += len(value)
		if len(validation.IsConfigMapKey(key)) > 0 {
			badKeys = append(badKeys, strconv.Quote(text.OneLine(key, 80)))
		}
	}
	switch {
	case len(data) == 0:
		return vault.Failf(v1alpha1.ReasonVaultEmpty, "Vault's answer has no keys; check spec.path")
	case len(badKeys) > 0:
		return vault.Failf(v1alpha1.ReasonVaultInvalidKey,
			"a Secret cannot have the key %s; rename it in Vault, with only letters, digits, '-', '_' and '.'", text.JoinFew(badKeys, ", "))
	case size > corev1.MaxSecretSize:
		return vault.Failf(v1alpha1.ReasonVaultTooLarge, "the values come to %d bytes, over the 1 MiB that a Secret can hold", size)
	default:
		return nil
	}
}

// dataFor returns what the Secret is to hold of Vault's answer, or why it cannot.
func dataFor(vs *v1alpha1.VaultSecret, read map[string][]byte) (map[string][]byte, error) {
	if len(read) == 0 {
		return nil, checkData(read)
	}
	data, err := shape(vs.Spec.Template, read)
	if err != nil {
		return nil, err
	}
	return data, checkData(data)
}
