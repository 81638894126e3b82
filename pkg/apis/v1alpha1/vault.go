package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// VaultSecret reads a path in Vault or OpenBao into a Secret of the same name.
// It is honoured in the garden only, where that Secret can be a source like any other.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=allotment
// +kubebuilder:subresource:status
// +kubebuilder:validation:XValidation:rule="size(self.metadata.name) <= 240 && !self.metadata.name.endsWith('.vault-lease')",message="the name must have at most 240 characters and not end in .vault-lease"
// +kubebuilder:printcolumn:name=Path,type=string,JSONPath=`.spec.path`
// +kubebuilder:printcolumn:name=Engine,type=string,JSONPath=`.status.engine`
// +kubebuilder:printcolumn:name=Version,type=integer,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name=Expires,type=string,JSONPath=`.status.leaseExpiresAt`
// +kubebuilder:printcolumn:name=Ready,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name=Reason,type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name=Age,type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name=Message,type=string,priority=1,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
type VaultSecret struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// What to read, from where, and as whom.
	Spec VaultSecretSpec `json:"spec"`
	// What Allotment last read.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status VaultSecretStatus `json:"status,omitzero"`
}

// VaultSecretSpec says what to read, from where, and as whom.
//
// +kubebuilder:validation:XValidation:rule="has(self.vaultNamespace) || !has(oldSelf.vaultNamespace) || size(oldSelf.vaultNamespace) == 0 || oldSelf.vaultNamespace == '/'",message="vaultNamespace cannot be removed, since the path would name another secret; for the root namespace, set it to /"
// +kubebuilder:validation:XValidation:rule="has(self.revokeDelay) || !has(oldSelf.revokeDelay) || duration(oldSelf.revokeDelay) <= duration('2m')",message="revokeDelay cannot be removed, since a lease could be revoked while it is in use; set it to 2m or less"
// +kubebuilder:validation:XValidation:rule="has(self.revokeWhenUnused) || !has(oldSelf.revokeWhenUnused) || !oldSelf.revokeWhenUnused",message="revokeWhenUnused cannot be removed, since a lease could be revoked while it is in use; set it to false"
type VaultSecretSpec struct {
	// Vault's URL, such as https://vault.example:8200. Plain http is accepted for loopback only. That
	// holds for redirects too.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	Address string `json:"address"`
	// Permits plain http to a host other than loopback. Tokens and values then travel in the clear.
	// +optional
	AllowInsecureHTTP bool `json:"allowInsecureHTTP,omitempty"`
	// A Secret in the garden with PEM certificates to trust in place of the system's. The key defaults to
	// "ca.crt".
	// +optional
	CASecretRef *VaultKeyRef `json:"caSecretRef,omitempty"`
	// The Vault namespace in which to log in and read. Once set, it can be changed but not removed; "/" is the root.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	VaultNamespace string `json:"vaultNamespace,omitempty"`
	// How to log in. It names exactly one method.
	Auth VaultAuth `json:"auth"`
	// The path as typed for `vault kv get`, or a dynamic one such as database/creds/app.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Path string `json:"path"`
	// How often to read the path again. For a lease, how often to check that Vault still has it.
	// +optional
	// +kubebuilder:default="1m"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s')",message="must be a duration of at least 1s, such as 90s or 1h"
	RefreshInterval *metav1.Duration `json:"refreshInterval,omitempty"`
	// How long to wait for each login, read, renewal or revocation.
	// +optional
	// +kubebuilder:default="10s"
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('2m')",message="must be a duration from 1s to 2m"
	Timeout *metav1.Duration `json:"timeout,omitempty"`
	// How long a replaced lease stays valid after its successor has reached every copy. Absent means the
	// time that a kubelet may take to refresh a volume: 2m, or --reload-delay if that is more. With
	// revokeWhenUnused, absent means 0s. A value over 2m can be lowered, but not removed.
	// +optional
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('0s')",message="must be a duration, such as 2m"
	RevokeDelay *metav1.Duration `json:"revokeDelay,omitempty"`
	// Keeps a replaced lease valid until no pod may still use it, as far as its TTL allows. revokeDelay
	// then counts from there. The controller needs --restart-workloads (the chart's restarts.enabled) for
	// that. Without it the lease runs out, and the status says why. To turn it off, set it to false.
	// +optional
	RevokeWhenUnused bool `json:"revokeWhenUnused,omitempty"`
	// The Secret's type, labels and annotations, and the form of its values. Keys that others add to the
	// Secret's metadata stay.
	// +optional
	Template VaultTemplate `json:"template,omitzero"`
}

// VaultAuth names one way to log in.
// +kubebuilder:validation:ExactlyOneOf=tokenSecretRef;appRole;kubernetes
type VaultAuth struct {
	// A Secret in the garden with a Vault token. The key defaults to "token".
	// +optional
	TokenSecretRef *VaultKeyRef `json:"tokenSecretRef,omitempty"`
	// Vault's AppRole method.
	// +optional
	AppRole *VaultAppRole `json:"appRole,omitempty"`
	// Vault's Kubernetes method.
	// +optional
	Kubernetes *VaultKubernetesAuth `json:"kubernetes,omitempty"`
}

// VaultAppRole logs in with a role ID and a secret ID.
type VaultAppRole struct {
	// Where the method is mounted.
	// +optional
	// +kubebuilder:default=approle
	// +kubebuilder:validation:MaxLength=1024
	Mount string `json:"mount,omitempty"`
	// The role ID.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	RoleID string `json:"roleID"`
	// A Secret in the garden with the secret ID. The key defaults to "secret-id".
	SecretIDSecretRef VaultKeyRef `json:"secretIDSecretRef"`
}

// VaultKubernetesAuth logs in with a short-lived token of a ServiceAccount in the garden.
type VaultKubernetesAuth struct {
	// Where the method is mounted.
	// +optional
	// +kubebuilder:default=kubernetes
	// +kubebuilder:validation:MaxLength=1024
	Mount string `json:"mount,omitempty"`
	// The role in Vault.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=1024
	Role string `json:"role"`
	// A ServiceAccount in the garden, other than the controller's own.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	ServiceAccountName string `json:"serviceAccountName"`
	// The token's audience, which must be the role's. With the default the
	// token is of no use against the Kubernetes API.
	// +optional
	// +kubebuilder:default=vault
	// +kubebuilder:validation:MaxLength=1024
	Audience string `json:"audience,omitempty"`
}

// VaultKeyRef names one key of a Secret in the garden.
type VaultKeyRef struct {
	// The Secret's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	Name string `json:"name"`
	// The key in the Secret. The field that holds this reference names the default.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}

// VaultTemplate is all of the Secret but its values, and says in which form it gets those.
type VaultTemplate struct {
	// The Secret's type. Absent means Opaque, but a Secret of another type becomes Opaque only if this says so.
	// +optional
	Type corev1.SecretType `json:"type,omitempty"`
	// The Secret's labels. The role label makes it a source.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`
	// The Secret's annotations, such as its audience.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
	// The keys whose values Vault holds in base64, such as a keystore. The Secret gets the decoded bytes.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=253
	DecodeBase64 []string `json:"decodeBase64,omitempty"`
	// Makes an image pull secret of a user name and a password. The key .dockerconfigjson takes the place
	// of those two. The Secret's type then defaults to kubernetes.io/dockerconfigjson.
	// +optional
	DockerConfig *VaultDockerConfig `json:"dockerConfig,omitempty"`
}

// VaultDockerConfig names a registry, and the keys in Vault that log in to it.
type VaultDockerConfig struct {
	// The registry, such as registry.example.com.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=2048
	Registry string `json:"registry"`
	// The key of the user name.
	// +optional
	// +kubebuilder:default=username
	// +kubebuilder:validation:MaxLength=253
	UsernameKey string `json:"usernameKey,omitempty"`
	// The key of the password.
	// +optional
	// +kubebuilder:default=password
	// +kubebuilder:validation:MaxLength=253
	PasswordKey string `json:"passwordKey,omitempty"`
}

// VaultSecretStatus describes what the Secret holds, even while Vault cannot be read.
type VaultSecretStatus struct {
	// The engine that answered: "kv-v1", "kv-v2", or another's type, such as "database".
	// +optional
	Engine string `json:"engine,omitempty"`
	// The version of the secret that was read, for KV version 2.
	// +optional
	Version int64 `json:"version,omitempty"`
	// When the credential ends unless it is renewed. That is the end of its lease or of its token,
	// whichever is first.
	// +optional
	LeaseExpiresAt *metav1.Time `json:"leaseExpiresAt,omitempty"`
	// The last value of the allotment.dev/refresh annotation that was carried out.
	// +optional
	ObservedRefresh string `json:"observedRefresh,omitempty"`
	// The generation that this status describes. It is -1 until Allotment has seen the object, so that deployment tools wait.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`
	// Ready is True when the Secret holds what Vault last gave. The reason is then Synced, or
	// TokenExpiring if the token in tokenSecretRef is near its end and cannot be renewed.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// VaultSecretList is a list of VaultSecrets.
// +kubebuilder:object:root=true
type VaultSecretList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []VaultSecret `json:"items"`
}
