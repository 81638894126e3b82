package kinds

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Keys returns the keys of a Secret or ConfigMap, sorted.
func (c Content) Keys() []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(c.Binary)), maps.Keys(c.Text))
	slices.Sort(keys)
	return keys
}

// Select returns only the given keys, which map new names to old ones.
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

// Redact removes the content's values from a message that somebody else wrote,
// such as an admission webhook's refusal.
func (c Content) Redact(message string) string {
	// Shorter values turn up in any sentence, and blanking them would give them away.
	const shortest = 4
	values := slices.Collect(maps.Values(c.Text))
	for _, value := range c.Binary {
		values = append(values, string(value), base64.StdEncoding.EncodeToString(value))
	}
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for _, value := range values {
		if value = strings.TrimSpace(value); len(value) >= shortest {
			message = strings.ReplaceAll(message, value, "[redacted]")
		}
	}
	// A generated password may be only a part of a value, such as a URL, and be quoted by itself.
	return longWord.ReplaceAllStringFunc(message, func(word string) string {
		if slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, word) }) {
			return "[redacted]"
		}
		return word
	})
}

var longWord = regexp.MustCompile(`[0-9A-Za-z]{32,}`)

// NeverCopied says what the object is, if it is one that belongs to its namespace alone.
func (id ID) NeverCopied(name string, c Content, labels map[string]string) string {
	switch {
	case c.Type == corev1.SecretTypeServiceAccountToken:
		return "a service-account token"
	case c.Type == corev1.SecretTypeBootstrapToken:
		return "a bootstrap token"
	case c.Type == v1alpha1.SecretTypeRotation, c.Type == v1alpha1.SecretTypeHistory:
		return "one of Allotment's own records"
	case strings.HasPrefix(string(c.Type), "helm.sh/release"),
		id.HasKeys() && labels["owner"] == "helm" && strings.HasPrefix(name, "sh.helm.release."):
		return "a Helm release record"
	case id == ConfigMaps && name == "kube-root-ca.crt":
		return "the cluster's CA bundle, which Kubernetes puts in every namespace,"
	default:
		return ""
	}
}

// Redact is Content.Redact for the values of a Secret or ConfigMap. For any other object it changes nothing.
func Redact(message string, obj runtime.Object) string {
	switch o := obj.(type) {
	case *corev1.Secret:
		return Content{Binary: o.Data}.Redact(message)
	case *corev1.ConfigMap:
		return Content{Binary: o.BinaryData, Text: o.Data}.Redact(message)
	default:
		return message
	}
}
