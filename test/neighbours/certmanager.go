package neighbours

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/test/harness"
)

const certManagerLabel = "controller.cert-manager.io/fao"

var certificateKind = schema.GroupVersionKind{Group: "cert-manager.io", Version: "v1", Kind: "Certificate"}

type certificateSpec struct {
	SecretName     string   `json:"secretName"`
	SecretTemplate metadata `json:"secretTemplate"`
	DNSNames       []string `json:"dnsNames"`
}

// CertManager stands in for that controller, with its default flags, and for an issuer. Its certificates and keys are
// random text.
type CertManager struct {
	c *harness.Cluster
	// CA is what the issuer gives as ca.crt. If it is empty, the Secret does not have that key.
	CA string
}

// InstallCertManager installs the CRD.
func InstallCertManager(c *harness.Cluster) *CertManager {
	c.T.Helper()
	c.InstallCRD(certificateKind.Group, certificateKind.Kind, "")
	return &CertManager{c, harness.Value()}
}

// Issue issues or renews a Certificate with a new key, and returns its Secret. Meanwhile the key waits in a Secret of
// its own, which has nothing of the template.
func (m *CertManager) Issue(namespace, name string) *corev1.Secret {
	m.c.T.Helper()
	certificate, _ := read[certificateSpec](m.c, certificateKind, namespace, name)
	next := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, GenerateName: name + "-",
			Labels:          map[string]string{certManagerLabel: "true", "cert-manager.io/next-private-key": "true"},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(certificate, certificateKind)},
		},
		Data: map[string][]byte{corev1.TLSPrivateKeyKey: []byte(harness.Value())},
	}
	m.c.Must(m.c.Client.Create(m.c.Context(), next, client.FieldOwner("cert-manager-certificates-key-manager")))
	defer m.c.Delete(next)
	data := map[string][]byte{corev1.TLSCertKey: []byte(harness.Value()), corev1.TLSPrivateKeyKey: next.Data[corev1.TLSPrivateKeyKey]}
	if m.CA != "" {
		data["ca.crt"] = []byte(m.CA)
	}
	return m.apply(namespace, name, data)
}

// IssueTemporary writes the certificate that a Certificate can ask to have until its issuer answers. It has no CA.
func (m *CertManager) IssueTemporary(namespace, name string) *corev1.Secret {
	m.c.T.Helper()
	return m.apply(namespace, name, map[string][]byte{corev1.TLSCertKey: []byte(harness.Value()), corev1.TLSPrivateKeyKey: []byte(harness.Value())})
}

// FollowTemplate brings the Secret's labels and annotations in line with the Certificate. It sends the data again too.
func (m *CertManager) FollowTemplate(namespace, name string) *corev1.Secret {
	m.c.T.Helper()
	_, spec := read[certificateSpec](m.c, certificateKind, namespace, name)
	live := emptySecret(namespace, spec.SecretName)
	m.c.Get(live)
	return m.apply(namespace, name, live.Data)
}

// apply is cert-manager's only write to a Certificate's Secret: a forced server-side apply of all that it sets.
func (m *CertManager) apply(namespace, name string, data map[string][]byte) *corev1.Secret {
	m.c.T.Helper()
	_, spec := read[certificateSpec](m.c, certificateKind, namespace, name)
	wanted := applycorev1.Secret(spec.SecretName, namespace).WithType(corev1.SecretTypeTLS).WithData(data).
		WithLabels(spec.SecretTemplate.Labels).WithLabels(map[string]string{certManagerLabel: "true"}).
		WithAnnotations(spec.SecretTemplate.Annotations).
		WithAnnotations(map[string]string{"cert-manager.io/certificate-name": name, "cert-manager.io/alt-names": strings.Join(spec.DNSNames, ",")})
	m.c.Must(m.c.Client.Apply(m.c.Context(), wanted, client.FieldOwner("cert-manager-certificates-issuing"), client.ForceOwnership))
	secret := emptySecret(namespace, spec.SecretName)
	m.c.Get(secret)
	return secret
}
