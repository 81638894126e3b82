package kinds

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Keys returns the keys of a Secret or ConfigMap, sorted.
func (c Content) Keys() []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(c.Binary)), maps.Keys(c.Text))
	slices.Sort(keys)
	return keys
}

// Select returns content with only some keys. keys maps each key of the result to the key that it is taken from. A
// Secret becomes Opaque if it loses a key that its type demands.
func (c Content) Select(keys map[string]string) Content {
	cut := Content{Type: c.Type, Immutable: c.Immutable, Binary: map[string][]byte{}, Text: map[string]string{}}
	for name, old := range keys {
		if value, ok := c.Binary[old]; ok {
			cut.Binary[name] = value
		} else {
			cut.Text[name] = c.Text[old]
		}
	}
	if !cut.fitsType() {
		cut.Type = corev1.SecretTypeOpaque
	}
	return cut
}

func (c Content) fitsType() bool {
	has := func(key string) bool { _, ok := c.Binary[key]; return ok }
	switch c.Type {
	case corev1.SecretTypeTLS:
		return has(corev1.TLSCertKey) && has(corev1.TLSPrivateKeyKey)
	case corev1.SecretTypeDockerConfigJson:
		return has(corev1.DockerConfigJsonKey)
	case corev1.SecretTypeDockercfg:
		return has(corev1.DockerConfigKey)
	case corev1.SecretTypeSSHAuth:
		return has(corev1.SSHAuthPrivateKey)
	case corev1.SecretTypeBasicAuth:
		return has(corev1.BasicAuthUsernameKey) || has(corev1.BasicAuthPasswordKey)
	default:
		return true
	}
}
