// Package neighbour knows the objects of other projects whose controllers write a Secret from a template: External
// Secrets' ExternalSecret and cert-manager's Certificate. Such a controller puts back what its template has, so a command
// that changes a source's labels or annotations has to look at the template too.
package neighbour

import (
	"crypto/sha3"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Kind is a kind of object that has a template for a Secret.
type Kind struct {
	schema.GroupKind
	Plural string
	// Label is on every Secret that the controller has written.
	Label string
	// Template is the field that has the Secret's labels and annotations.
	Template string
	// managerPrefix starts the controller's names in managedFields.
	managerPrefix string
}

// CertificateManager is the name under which cert-manager writes a Certificate's Secret.
const CertificateManager = "cert-manager-certificates-issuing"

// These are the kinds that are known.
var (
	ExternalSecrets = Kind{
		GroupKind: schema.GroupKind{Group: "external-secrets.io", Kind: "ExternalSecret"}, Plural: "externalsecrets",
		Label: "reconcile.external-secrets.io/managed", Template: "spec.target.template.metadata", managerPrefix: "externalsecrets.external-secrets.io/",
	}
	Certificates = Kind{
		GroupKind: schema.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}, Plural: "certificates",
		Label: "controller.cert-manager.io/fao", Template: "spec.secretTemplate", managerPrefix: CertificateManager,
	}
)

// ExternalSecretManager returns the name under which External Secrets writes for one ExternalSecret.
func ExternalSecretManager(name string) string {
	const longest = 63
	if manager := ExternalSecrets.managerPrefix + name; len(manager) <= longest {
		return manager
	}
	return fmt.Sprintf("%ssha3/%x", ExternalSecrets.managerPrefix, sha3.Sum224([]byte(name)))
}

func (k Kind) wrote(entry metav1.ManagedFieldsEntry) bool {
	return strings.HasPrefix(entry.Manager, k.managerPrefix)
}

// Wrote says whether the controller of one of the kinds has made an entry of managedFields.
func Wrote(entry metav1.ManagedFieldsEntry) bool {
	return ExternalSecrets.wrote(entry) || Certificates.wrote(entry)
}
