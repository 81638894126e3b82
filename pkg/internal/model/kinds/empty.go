package kinds

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Remains says what is left in an object that has been deleted, and that a finalizer keeps.
type Remains uint8

const (
	// Emptiable is content that gives something, and that an update can take away. Content that was not read counts as this.
	Emptiable Remains = iota
	// Emptied is content that gives nobody anything.
	Emptied
	// Immutable is content that the API server lets nobody change.
	Immutable
	// Needed is content of a kind that we cannot empty. The operator that finalizes it may need all of it.
	Needed
)

// leastData is what the API server demands of a Secret of each type. A type cannot be changed.
var leastData = map[corev1.SecretType]map[string][]byte{
	corev1.SecretTypeTLS:              {corev1.TLSCertKey: {}, corev1.TLSPrivateKeyKey: {}},
	corev1.SecretTypeDockerConfigJson: {corev1.DockerConfigJsonKey: []byte(`{"auths":{}}`)},
	corev1.SecretTypeDockercfg:        {corev1.DockerConfigKey: []byte("{}")},
	corev1.SecretTypeSSHAuth:          {corev1.SSHAuthPrivateKey: []byte("revoked")},
	corev1.SecretTypeBasicAuth:        {corev1.BasicAuthUsernameKey: {}},
}

// grants has, for the kinds that give rights, the field that does so.
var grants = map[ID]string{RoleBindings: "subjects", Roles: "rules"}

// Empty returns an object made by New without what it gives: its values, or its rights. Any other kind stays as it is.
func (k Kind) Empty(obj Object) Object {
	emptied := obj.DeepCopyObject().(Object)
	switch o := emptied.(type) {
	case *corev1.Secret:
		o.Data = maps.Clone(leastData[o.Type])
	case *corev1.ConfigMap:
		o.Data, o.BinaryData = nil, nil
	case *unstructured.Unstructured:
		delete(o.Object, grants[k.ID])
	}
	return emptied
}

// RemainsOf judges the content of an object made by New.
func (k Kind) RemainsOf(obj Object) Remains {
	if !k.ID.HasKeys() && grants[k.ID] == "" {
		return Needed
	}
	content, _ := k.Read(obj)
	switch emptied, _ := k.Read(k.Empty(obj)); {
	case k.ID.Sum(content) == k.ID.Sum(emptied):
		return Emptied
	case content.Immutable:
		return Immutable
	default:
		return Emptiable
	}
}
