package world

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// Account is what image-pull-secret-for needs of a ServiceAccount.
type Account struct {
	UID         types.UID
	Version     string
	PullSecrets []string
	// Added are the entries that Allotment put in PullSecrets.
	Added []string
	// Source says that the ServiceAccount is marked as a source, which is never written.
	Source bool
}

// ReadAccount keeps what planning needs of a ServiceAccount.
func ReadAccount(rules *settings.Rules, obj *corev1.ServiceAccount) *Account {
	a := &Account{
		UID: obj.UID, Version: obj.ResourceVersion, Added: object.ListIn(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets),
		// Only the labels are judged here. The planner checks later whether this namespace may share ServiceAccounts.
		Source: source.Classify(rules, kinds.Kind{Shared: true, FromTenants: true}, obj) == source.Marked,
	}
	for _, secret := range obj.ImagePullSecrets {
		a.PullSecrets = append(a.PullSecrets, secret.Name)
	}
	return a
}

// Size is about how many bytes the account's lists take in memory.
func (a *Account) Size() int {
	// Each entry that we added is in an index too.
	return kinds.MergedFields{PullSecrets: a.PullSecrets}.Size() + 4*kinds.MergedFields{PullSecrets: a.Added}.Size()
}

// Object returns the ServiceAccount as far as it is known, to be the base of a patch.
func (a *Account) Object(namespace, name string) *corev1.ServiceAccount {
	obj := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{
		Namespace: namespace, Name: name, UID: a.UID, ResourceVersion: a.Version, Annotations: map[string]string{},
	}}
	SetPullSecrets(obj, a.PullSecrets, a.Added)
	return obj
}

// SetPullSecrets gives a ServiceAccount its imagePullSecrets, and notes which of them Allotment has added.
func SetPullSecrets(obj *corev1.ServiceAccount, pullSecrets, added []string) {
	delete(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets)
	object.SetList(obj.Annotations, v1alpha1.AnnotationAddedPullSecrets, added)
	obj.ImagePullSecrets = nil
	for _, name := range pullSecrets {
		obj.ImagePullSecrets = append(obj.ImagePullSecrets, corev1.LocalObjectReference{Name: name})
	}
}
