package simulate

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

type appliedObject struct {
	kind   kinds.Kind
	object kinds.Object
}

// SetObject adds or replaces an object of a kind that is copied, in the hub.
func (s *Simulation) SetObject(kind kinds.Kind, obj kinds.Object) {
	hub := s.HubView()
	hub.Forget(object.KeyOf(kind.ID, obj))
	s.PutObject(hub, kind, obj, world.ReadObject(kind, obj))
	s.Stage(kind, obj)
	s.applied = append(s.applied, appliedObject{kind, obj})
}

// SetSubtenant adds or replaces a Subtenant.
func (s *Simulation) SetSubtenant(sub *v1alpha1.Subtenant) {
	s.forgetSubtenant(sub.Namespace, sub.Name)
	if sub.DeletionTimestamp == nil {
		renewed, _ := expiry.WithRenewal(sub, s.now)
		s.subtenants = append(s.subtenants, renewed)
	}
}

func (s *Simulation) forgetSubtenant(namespace, name string) {
	s.subtenants = slices.DeleteFunc(s.subtenants, func(sub *v1alpha1.Subtenant) bool { return sub.Namespace == namespace && sub.Name == name })
}

// SetServerFields gives a new object a UID and a creation time, as the API server would.
func SetServerFields(obj metav1.Object) {
	obj.SetUID(uuid.NewUUID())
	obj.SetCreationTimestamp(metav1.Now())
}

// CreateTenant adds a copy of a new Tenant, and returns that copy.
func (s *Simulation) CreateTenant(t *v1alpha1.Tenant) *v1alpha1.Tenant {
	created := t.DeepCopy()
	SetServerFields(created)
	s.World.Tree.SetTenant(created)
	return created
}

// NoteNewKeys records the keys that the change adds to a Secret or ConfigMap. Nobody was being denied such a key, so
// a copy that gains it does not count as a widening.
func (s *Simulation) NoteNewKeys(key object.Key, added sets.Set[string]) { s.newKeys[key] = added }
