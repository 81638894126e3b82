package main

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	garden  = "garden"
	dataKey = "value"
	// benchmarkWriters is how many Tenants or sources the benchmark itself writes at once.
	benchmarkWriters = 16
	passwordBytes    = 32
)

var benchmarkBegan = time.Now().UTC().Truncate(time.Second)

// source is one version of a Secret in the garden. Its index, version and certificate determine its content.
type source struct {
	Index, Version, KiB int
	// Tenant is its only recipient. If that is empty, it is for all.
	Tenant string `json:",omitempty"`
	// PullSecret asks for its copies to be listed in every ServiceAccount of their namespaces.
	PullSecret bool `json:",omitempty"`
	// Token ends the content with a token, which is replaced by the tenant's name.
	Token bool `json:",omitempty"`
	// TokenUnset confirms that the token is gone on purpose. Without that, the source would be held.
	TokenUnset bool `json:",omitempty"`
	// Required makes the source reach the hub's namespace too, for a tenant that is in members only.
	Required bool `json:",omitempty"`
	// Certificate is the PEM with which the content begins. A source that has one also has a max-age and an expires-at.
	Certificate string `json:",omitempty"`
}

// advance makes the source's next version, which renews its certificate.
func (s *source) advance() {
	s.Version++
	if s.Certificate != "" {
		s.certify()
	}
}

func (s *source) certify() { s.Certificate = certificate.PEM(benchmarkBegan, s.certificateEnd()) }

// certificateEnd is a day later for each version, so that every rotation moves the expiry in the Delivery.
func (s source) certificateEnd() time.Time { return benchmarkBegan.AddDate(0, 0, 60+s.Version) }

// annotations returns the contender's own annotations, and those that say how the source is shared.
func (s source) annotations(own map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, own)
	if s.Tenant != "" {
		all[v1alpha1.AnnotationTenants] = v1alpha1.LabelTenant + "=" + s.Tenant
	}
	if s.Token {
		all[v1alpha1.AnnotationSubstitute] = token + "=tenant"
	}
	if s.TokenUnset {
		all[v1alpha1.AnnotationUnset] = "substitute"
	}
	if s.Required {
		all[v1alpha1.AnnotationRequired] = "true"
	}
	if s.PullSecret {
		all[v1alpha1.AnnotationImagePullSecretFor] = "*"
	}
	if s.Certificate != "" {
		all[v1alpha1.AnnotationMaxAge] = "90d"
		all[v1alpha1.AnnotationExpiresAt] = s.certificateEnd().AddDate(0, 1, 0).Format(time.DateOnly)
	}
	return all
}

// recipients returns the source's own tenant if it has one, and otherwise all that are given.
func (s source) recipients(all []string) []string {
	if s.Tenant != "" {
		return []string{s.Tenant}
	}
	return all
}

func (s source) name() string { return fmt.Sprintf("secret-%03d", s.Index) }

// content is random, as keys are, so that nothing gains by compressing it.
func (s source) content() []byte {
	var seed [32]byte
	copy(seed[:], fmt.Sprint(s.Index, " ", s.Version))
	data := make([]byte, max(s.KiB<<10, passwordBytes, len(s.Certificate)))
	_, _ = rand.NewChaCha8(seed).Read(data) // It cannot fail.
	copy(data, s.Certificate)
	if s.Token {
		// Only text is searched for tokens.
		data = base64.StdEncoding.AppendEncode(nil, data)[:len(data)]
		copy(data[len(data)-len(token):], token)
	}
	return data
}

func newSecret(namespace, name string, content []byte) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Data:       map[string][]byte{dataKey: content},
	}
}

func newNamespace(name string, labels map[string]string) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}
}

// tenantRange is the numbered tenants from From up to, but not including, To.
type tenantRange struct{ From, To int }

func (s tenantRange) len() int { return s.To - s.From }

func (s tenantRange) names() (names []string) {
	for i := s.From; i < s.To; i++ {
		names = append(names, tenantName(i))
	}
	return names
}

func tenantName(i int) string { return fmt.Sprintf("t%05d", i) }
