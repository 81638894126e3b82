package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// QuotaName is the name of the ResourceQuota that each namespace under a budget gets.
const QuotaName = "allotment"

// Quota has amounts by the keys of a ResourceQuota, such as requests.cpu.
//
// +kubebuilder:validation:MaxProperties=16
// +kubebuilder:validation:XValidation:rule=`self.all(k, k.matches('^((requests|limits)[.](cpu|memory|ephemeral-storage)|requests[.](storage|hugepages-[0-9]{1,4}[KMG]i)|pods|services([.](loadbalancers|nodeports))?|persistentvolumeclaims|replicationcontrollers|secrets|configmaps|resourcequotas|count/[a-z0-9][-a-z0-9.]{0,61}[a-z0-9]|requests[.][-a-z0-9.]{3,100}/[-A-Za-z0-9_.]{1,63}|[-a-z0-9.]{1,100}[.]storageclass[.]storage[.]k8s[.]io/(requests[.]storage|persistentvolumeclaims)|[-a-z0-9.]{1,100}[.]deviceclass[.]resource[.]k8s[.]io/devices)$'))`,message="a key is unknown; write requests.cpu, requests.memory, requests.storage, requests.ephemeral-storage, limits.cpu, limits.memory, limits.ephemeral-storage, pods, services, services.loadbalancers, services.nodeports, persistentvolumeclaims, count/deployments.apps, requests.nvidia.com/gpu, requests.hugepages-2Mi, CLASS.storageclass.storage.k8s.io/requests.storage or CLASS.deviceclass.resource.k8s.io/devices"
// +kubebuilder:validation:XValidation:rule=`self.all(k, !k.matches('^((count/)?(secrets|configmaps|resourcequotas)|count/(serviceaccounts|events([.]events[.]k8s[.]io)?|rolebindings[.]rbac[.]authorization[.]k8s[.]io|deliveries[.]allotment[.]dev))$'))`,message="a quota on Secrets, ConfigMaps, ServiceAccounts, RoleBindings, ResourceQuotas, Deliveries or Events would block what Allotment itself writes; leave that key out"
// +kubebuilder:validation:XValidation:rule=`self.all(k, k.matches('[.](cpu|memory|storage|ephemeral-storage|hugepages-[^/]*)$') || type(self[k]) == int || !self[k].matches('[.m]'))`,message="objects and devices are counted in whole numbers, as in pods: 20"
type Quota map[corev1.ResourceName]resource.Quantity

// QuotaStatus is what a tenant and all below it have of their budgets in the hub.
type QuotaStatus struct {
	QuotaAmounts `json:",inline"`
	// The same amounts for each member, since a budget applies in each cluster apart.
	// +optional
	// +listType=map
	// +listMapKey=name
	Members []MemberQuota `json:"members,omitempty"`
}

// QuotaAmounts sums up the ResourceQuotas of a subtree in one cluster.
type QuotaAmounts struct {
	// The limits. For a key in the tenant's own spec.quota it is their sum over the
	// subtree. For any other key it is the limit of the tenant's own namespace.
	// +optional
	Granted corev1.ResourceList `json:"granted,omitempty"`
	// What the subtree uses, for the keys in the tenant's own spec.quota.
	// +optional
	Used corev1.ResourceList `json:"used,omitempty"`
	// What a new share below the tenant could get, for the keys in the tenant's own spec.quota.
	// +optional
	Free corev1.ResourceList `json:"free,omitempty"`
}

// MemberQuota is a subtree's quota in one member.
type MemberQuota struct {
	// The MemberCluster's name.
	Name         string `json:"name"`
	QuotaAmounts `json:",inline"`
}
