// Package sourcetest builds sources and settings for unit tests.
package sourcetest

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Secrets is the kind Secret, shared by the garden and by tenants.
var Secrets = kinds.Kind{ID: kinds.Secrets, GVK: corev1.SchemeGroupVersion.WithKind("Secret"), Shared: true, FromTenants: true}

// Rules compiles the default settings, after change has edited them. change may be nil.
func Rules(tb testing.TB, change func(*settings.Settings)) *settings.Rules {
	tb.Helper()
	s := settings.Default()
	if change != nil {
		change(&s)
	}
	rules, err := settings.NewRules(s)
	if err != nil {
		tb.Fatal(err)
	}
	return rules
}

// Secret returns the garden's Secret "cert". Annotations are "key=value"; a key that starts with "/" gets our domain.
func Secret(annotations ...string) *corev1.Secret {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: "garden", Name: "cert", Labels: map[string]string{v1alpha1.LabelRole: "tls"}, Annotations: map[string]string{},
		},
		Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{"ca.crt": []byte("root"), "tls.crt": []byte("leaf"), "tls.key": []byte("private")},
	}
	for _, annotation := range annotations {
		key, value, _ := strings.Cut(annotation, "=")
		if strings.HasPrefix(key, "/") {
			key = v1alpha1.GroupVersion.Group + key
		}
		secret.Annotations[key] = value
	}
	return secret
}
