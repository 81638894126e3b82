package harness

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// NewQuotaCluster is NewCluster with Kubernetes' quota controller, without which ResourceQuotas are not enforced.
func NewQuotaCluster(t *testing.T) *Cluster {
	t.Helper()
	return NewCluster(t, controlplane.QuotaController)
}

// Quota returns the amounts that are written as "key=amount".
func Quota(amounts ...string) v1alpha1.Quota {
	quota := v1alpha1.Quota{}
	for key, amount := range applyKeyValues(nil, amounts) {
		quota[corev1.ResourceName(key)] = resource.MustParse(amount)
	}
	return quota
}

// QuotaOf returns an empty ResourceQuota with the name of a tenant's quota, to pass to Get or a wait.
func QuotaOf(tenant string) *corev1.ResourceQuota {
	return &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: NamespaceOf(tenant), Name: v1alpha1.QuotaName}}
}

// AwaitQuota waits until exactly these limits are in force in a tenant's namespace.
func (c *Cluster) AwaitQuota(tenant string, amounts ...string) {
	c.T.Helper()
	quota, want := QuotaOf(tenant), corev1.ResourceList(Quota(amounts...))
	c.AwaitObject(quota, fmt.Sprint("to enforce ", amounts), func() bool {
		return equality.Semantic.DeepEqual(quota.Spec.Hard, want) && equality.Semantic.DeepEqual(quota.Status.Hard, want)
	})
}

// PodRequesting returns a pod in a tenant's namespace that requests the given CPUs. No node runs it.
func PodRequesting(tenant, name, cpus string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: NamespaceOf(tenant), Name: name}, Spec: corev1.PodSpec{Containers: []corev1.Container{{
		Name: "app", Image: "app", Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpus)}},
	}}}}
}
