package kinds

import (
	"encoding/base64"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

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
		value = strings.TrimSpace(value)
		if len(value) >= shortest {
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
