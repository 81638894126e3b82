package harness

import (
	"crypto/rand"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// GardenNamespace is the garden of a controller with default flags.
const GardenNamespace = "garden"

// Canary starts every Value. A test fails if the controller or a command prints it.
const Canary = "confidential-"

// Value returns a new secret value.
func Value() string { return Canary + rand.Text() }

// NamespaceOf returns a tenant's namespace under the default prefix.
func NamespaceOf(tenant string) string { return "tenant-" + tenant }

// Tenant returns a Tenant with no spec.
func Tenant(name string) *v1alpha1.Tenant { return TenantWith(name, v1alpha1.TenantSpec{}) }

// TenantWith returns a Tenant with a spec.
func TenantWith(name string, spec v1alpha1.TenantSpec) *v1alpha1.Tenant {
	return &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec}
}

// Child returns a Tenant with a parent.
func Child(name, parent string) *v1alpha1.Tenant {
	return TenantWith(name, v1alpha1.TenantSpec{Parent: parent})
}

// Namespace returns a Namespace.
func Namespace(name string) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

// Secret returns a Secret with data written as "key=value".
func Secret(namespace, name string, data ...string) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string][]byte{}}
	for key, value := range apply(nil, data) {
		secret.Data[key] = []byte(value)
	}
	return secret
}

// ConfigMap returns a ConfigMap with data written as "key=value".
func ConfigMap(namespace, name string, data ...string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: apply(nil, data)}
}

// Source returns a Secret in the garden whose role is its name. Without data,
// it has a new Value under the key "token".
func Source(name string, data ...string) *corev1.Secret {
	if len(data) == 0 {
		data = []string{"token=" + Value()}
	}
	return WithRole(Secret(GardenNamespace, name, data...), name)
}

// CopyOf returns what Get needs to read a tenant's copy of source.
func CopyOf(source *corev1.Secret, tenant string) *corev1.Secret {
	return Secret(NamespaceOf(tenant), source.Name)
}

// ClusterRoleBinding returns a binding that gives a user a ClusterRole everywhere.
func ClusterRoleBinding(user, role string) *rbacv1.ClusterRoleBinding {
	return &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: "test:" + user + ":" + role},
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	}
}

// In puts object in a namespace, and returns it.
func In[T client.Object](namespace string, object T) T {
	object.SetNamespace(namespace)
	return object
}

// WithRole gives object the role label, and returns it.
func WithRole[T client.Object](object T, role string) T {
	return Labelled(object, v1alpha1.LabelRole+"="+role)
}

// Labelled applies "key=value" and "key-" to object's labels, and returns it.
func Labelled[T client.Object](object T, changes ...string) T {
	object.SetLabels(apply(object.GetLabels(), changes))
	return object
}

// Annotated applies "key=value" and "key-" to object's annotations, and returns it.
func Annotated[T client.Object](object T, changes ...string) T {
	object.SetAnnotations(apply(object.GetAnnotations(), changes))
	return object
}

func apply(to map[string]string, changes []string) map[string]string {
	result := map[string]string{}
	maps.Copy(result, to)
	for _, change := range changes {
		if key, value, ok := strings.Cut(change, "="); ok {
			result[key] = value
		} else if key, ok := strings.CutSuffix(change, "-"); ok {
			delete(result, key)
		} else {
			panic(fmt.Sprintf("%q is neither key=value nor key-", change))
		}
	}
	return result
}

func describe(object client.Object) string {
	return fmt.Sprintf("%T %s", object, strings.TrimPrefix(client.ObjectKeyFromObject(object).String(), "/"))
}
