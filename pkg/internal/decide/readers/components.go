package readers

import (
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	// The API server puts this label on the bindings that it makes itself.
	bootstrapLabel, bootstrapValue = "kubernetes.io/bootstrapping", "rbac-defaults"
	// controllerPrefix and the name of a ServiceAccount in kube-system make the name of each built-in controller's binding.
	controllerPrefix = "system:controller:"
)

// componentOf has the subject that Kubernetes gives each of its other bindings for a component.
var componentOf = map[string]v1alpha1.Subject{
	"system:kube-controller-manager": {Kind: rbacv1.UserKind, Name: "system:kube-controller-manager"},
	"system:kube-scheduler":          {Kind: rbacv1.UserKind, Name: "system:kube-scheduler"},
	"system:volume-scheduler":        {Kind: rbacv1.UserKind, Name: "system:kube-scheduler"},
	"system:node-proxier":            {Kind: rbacv1.UserKind, Name: "system:kube-proxy"},
	"system:kube-dns":                {Kind: rbacv1.ServiceAccountKind, Namespace: metav1.NamespaceSystem, Name: "kube-dns"},
}

// isComponent says whether Kubernetes itself has put a subject in a binding, for one of its own programs. A name that
// starts with "system:" is not enough, since anyone's subject can be added to such a binding. No group is a component:
// people log in as system:masters.
func isComponent(binding metav1.Object, roleName string, subject v1alpha1.Subject) bool {
	isBuiltIn := binding.GetNamespace() == "" && binding.GetLabels()[bootstrapLabel] == bootstrapValue && binding.GetName() == roleName
	if !isBuiltIn {
		return false
	}
	if account, isController := strings.CutPrefix(roleName, controllerPrefix); isController {
		return subject == v1alpha1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: metav1.NamespaceSystem, Name: account}
	}
	return subject == componentOf[roleName]
}
