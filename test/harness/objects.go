package harness

import (
	"crypto/rand"
	"fmt"
	"maps"
	"strings"
	"time"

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

// TenantWithRoles returns a Tenant that takes only these roles.
func TenantWithRoles(name string, roles ...string) *v1alpha1.Tenant {
	return TenantWith(name, v1alpha1.TenantSpec{Roles: append(v1alpha1.Roles{}, roles...)})
}

// Child returns a Tenant with a parent.
func Child(name, parent string) *v1alpha1.Tenant {
	return TenantWith(name, v1alpha1.TenantSpec{Parent: parent})
}

// Subtenant returns a Subtenant with no spec, in a tenant's namespace.
func Subtenant(parent, name string) *v1alpha1.Subtenant {
	return SubtenantWith(parent, name, v1alpha1.SubtenantSpec{})
}

// SubtenantWith returns a Subtenant with a spec.
func SubtenantWith(parent, name string, spec v1alpha1.SubtenantSpec) *v1alpha1.Subtenant {
	return &v1alpha1.Subtenant{ObjectMeta: metav1.ObjectMeta{Namespace: NamespaceOf(parent), Name: name}, Spec: spec}
}

// Delivery returns an empty Delivery with a name such as "secret.registry", to pass to Get or a wait.
func Delivery(namespace, name string) *v1alpha1.Delivery {
	return &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
}

// MemberCluster returns a MemberCluster whose kubeconfig is in the named Secret.
func MemberCluster(name, secret string) *v1alpha1.MemberCluster {
	return &v1alpha1.MemberCluster{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       v1alpha1.MemberClusterSpec{KubeconfigSecretRef: v1alpha1.KubeconfigSecretRef{Name: secret}},
	}
}

// ServiceAccount returns a ServiceAccount that lists the Secrets in imagePullSecrets.
func ServiceAccount(namespace, name string, pullSecrets ...string) *corev1.ServiceAccount {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	for _, secret := range pullSecrets {
		account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: secret})
	}
	return account
}

// Namespace returns a Namespace.
func Namespace(name string) *corev1.Namespace {
	return &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

// Secret returns a Secret with data written as "key=value".
func Secret(namespace, name string, data ...string) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: map[string][]byte{}}
	for key, value := range applyKeyValues(nil, data) {
		secret.Data[key] = []byte(value)
	}
	return secret
}

// ConfigMap returns a ConfigMap with data written as "key=value".
func ConfigMap(namespace, name string, data ...string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Data: applyKeyValues(nil, data)}
}

// Source returns a Secret in the garden whose role is its name. Without data,
// it has a new Value under the key "token".
func Source(name string, data ...string) *corev1.Secret {
	if len(data) == 0 {
		data = []string{"token=" + Value()}
	}
	return WithRole(Secret(GardenNamespace, name, data...), name)
}

// CopyOf returns an empty Secret with the name of a tenant's copy of source, to pass to Get or a wait.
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
	object.SetLabels(applyKeyValues(object.GetLabels(), changes))
	return object
}

// Annotated applies "key=value" and "key-" to object's annotations, and returns it.
func Annotated[T client.Object](object T, changes ...string) T {
	object.SetAnnotations(applyKeyValues(object.GetAnnotations(), changes))
	return object
}

func applyKeyValues(to map[string]string, changes []string) map[string]string {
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

// Unsetting sets the annotation allotment.dev/unset, which confirms that the named annotations or fields are left out of object on
// purpose. Without names, it removes that annotation. It returns object.
func Unsetting[T client.Object](object T, names ...string) T {
	if len(names) == 0 {
		return Annotated(object, v1alpha1.AnnotationUnset+"-")
	}
	return Annotated(object, v1alpha1.AnnotationUnset+"="+strings.Join(names, ","))
}

// RetainedTenant returns a Tenant whose namespace outlives it.
func RetainedTenant(name string) *v1alpha1.Tenant {
	return TenantWith(name, v1alpha1.TenantSpec{DeletionPolicy: v1alpha1.DeletionPolicyRetain})
}

// GroupAccess returns a spec.access that gives one group a ClusterRole.
func GroupAccess(role, group string) []v1alpha1.Access {
	return []v1alpha1.Access{{ClusterRole: role, Subjects: []v1alpha1.Subject{{Kind: rbacv1.GroupKind, Name: group}}}}
}

// AccessBinding returns an empty RoleBinding in a tenant's namespace, to pass to Get or a wait. It has the name of the binding
// that the controller makes for a ClusterRole in the spec.access of grantor, which is the tenant itself or an ancestor.
func AccessBinding(tenant, grantor, role string) *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Namespace: NamespaceOf(tenant), Name: "allotment:" + grantor + ":" + role}}
}

// PublishedSettings returns an empty ConfigMap with the name of the one in which the controller publishes its flags for the
// commands, to pass to Get or a wait.
func PublishedSettings() *corev1.ConfigMap {
	return ConfigMap(metav1.NamespacePublic, "allotment-settings")
}

// Duration returns d as a spec has it.
func Duration(d time.Duration) *metav1.Duration { return &metav1.Duration{Duration: d} }

// DerivedFrom returns the Secret that an operator such as External Secrets would make from
// an object. It has that object's name, labels and annotations, and the object as its owner.
func DerivedFrom(owner *corev1.ConfigMap) *corev1.Secret {
	secret := Secret(owner.Namespace, owner.Name, "password=theirs")
	secret.Labels, secret.Annotations = maps.Clone(owner.Labels), maps.Clone(owner.Annotations)
	secret.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(owner, corev1.SchemeGroupVersion.WithKind("ConfigMap"))}
	return secret
}
