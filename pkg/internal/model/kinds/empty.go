package kinds

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Remains says what is left in an object that has been deleted, but that a finalizer keeps. Pods can still read such an
// object, so a revocation empties it if it can.
type Remains uint8

const (
	// Emptiable means that the object still has values or grants rights, and that an update can remove them. Content that
	// was not read counts as Emptiable.
	Emptiable Remains = iota
	// Emptied means that the object has no values and grants no rights any more.
	Emptied
	// Immutable means that the API server refuses any change to the content.
	Immutable
	// Needed means that we do not know how to empty this kind. The operator behind the finalizer may need all of it.
	Needed
)

// minimalData is the data that the API server demands of a Secret of each type. An update cannot change the type.
var minimalData = map[corev1.SecretType]map[string][]byte{
	corev1.SecretTypeTLS:              {corev1.TLSCertKey: {}, corev1.TLSPrivateKeyKey: {}},
	corev1.SecretTypeDockerConfigJson: {corev1.DockerConfigJsonKey: []byte(`{"auths":{}}`)},
	corev1.SecretTypeDockercfg:        {corev1.DockerConfigKey: []byte("{}")},
	corev1.SecretTypeSSHAuth:          {corev1.SSHAuthPrivateKey: []byte("revoked")},
	corev1.SecretTypeBasicAuth:        {corev1.BasicAuthUsernameKey: {}},
}

// grantingField names, for the RBAC kinds, the field that grants the rights.
var grantingField = map[ID]string{RoleBindings: "subjects", Roles: "rules"}

// Empty returns a copy of an object made by New, without its values or the rights that it grants. An object of any
// other kind than Secret, ConfigMap, Role or RoleBinding is returned unchanged.
func (k Kind) Empty(obj Object) Object {
	emptied := obj.DeepCopyObject().(Object)
	switch o := emptied.(type) {
	case *corev1.Secret:
		o.Data = maps.Clone(minimalData[o.Type])
	case *corev1.ConfigMap:
		o.Data, o.BinaryData = nil, nil
	case *unstructured.Unstructured:
		delete(o.Object, grantingField[k.ID])
	}
	return emptied
}

// RemainsOf says what is left in an object made by New.
func (k Kind) RemainsOf(obj Object) Remains {
	if !k.ID.HasKeys() && grantingField[k.ID] == "" {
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
