package kinds

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

var uncopyable = map[ID]string{
	"services":               "the server gives each its own addresses",
	"persistentvolumeclaims": "each is bound to its own volume",
	"pods":                   "they run, and cannot be updated",
	"jobs.batch":             "they run, and cannot be updated",
	"events":                 "they describe other objects",
	"events.events.k8s.io":   "they describe other objects",
}

// Refusal says why objects of this kind cannot be copied, if they cannot.
func (id ID) Refusal() error {
	if why, ok := uncopyable[id]; ok {
		return fmt.Errorf("%s cannot be copied: %s", id, why)
	}
	if id.GroupResource().Group == v1alpha1.GroupVersion.Group {
		return fmt.Errorf("%s cannot be copied: they are Allotment's own", id)
	}
	return nil
}

// NeverCopied describes an object that must not leave its namespace, as in "a bootstrap token". It returns "" for any
// other object.
func (id ID) NeverCopied(name string, c Content, labels map[string]string) string {
	switch {
	case c.Type == corev1.SecretTypeServiceAccountToken:
		return "a service-account token"
	case c.Type == corev1.SecretTypeBootstrapToken:
		return "a bootstrap token"
	case IsRecord(c.Type):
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

// IsRecord says whether Secrets of a type are among those that Allotment keeps for itself.
func IsRecord(t corev1.SecretType) bool {
	return t == v1alpha1.SecretTypeRotation || t == v1alpha1.SecretTypeHistory || t == v1alpha1.SecretTypeDigests
}
