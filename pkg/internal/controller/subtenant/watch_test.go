package subtenant

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

func TestTrimKeepsOnlyTheFieldsInUse(t *testing.T) {
	want := &v1alpha1.Subtenant{
		ObjectMeta: metav1.ObjectMeta{Namespace: "tenant-acme", Name: "pr", UID: "u", ResourceVersion: "7", Generation: 2, CreationTimestamp: metav1.Now()},
		Spec:       v1alpha1.SubtenantSpec{Roles: []string{"db"}}, Status: v1alpha1.SubtenantStatus{ObservedGeneration: 1},
	}
	whole := want.DeepCopy()
	whole.Labels, whole.Annotations = map[string]string{"a": "b"}, map[string]string{"c": "d"}
	whole.Finalizers, whole.ManagedFields = []string{"e"}, []metav1.ManagedFieldsEntry{{Manager: "f"}}
	if got, _ := trim(whole); !equality.Semantic.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSubtenantCountsUntilItHasItsNamespace(t *testing.T) {
	sub := &v1alpha1.Subtenant{}
	_, bare := trim(sub)
	sub.Spec.Roles = []string{"db"}
	_, withRole := trim(sub)
	condition.SetReady(&sub.Status.Conditions, 1, condition.Condition{Reason: v1alpha1.ReasonLimitReached, Message: "no room"})
	_, refused := trim(sub)
	sub.Status.Namespace = "tenant-acme--pr"
	if _, made := trim(sub); bare == 0 || withRole <= bare || refused != withRole || made != 0 {
		t.Errorf("it counts %d bare, %d with a role, %d when refused and %d when made", bare, withRole, refused, made)
	}
}

func TestRefusalsAreFoundByTheirTeamsNamespaces(t *testing.T) {
	var r refusals
	note := func(key cache.Key, parent, reason string) {
		r.note(key, provision.SubtenantStep{Parent: &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: parent}}, Problem: condition.Condition{Reason: reason}})
	}
	assertFinds := func(namespace string, want ...cache.Key) {
		t.Helper()
		if got := r.of(namespace); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", namespace, got, want)
		}
	}
	nested, other := cache.Key{Namespace: "tenant-acme--dev", Name: "pr"}, cache.Key{Namespace: "tenant-globex", Name: "pr"}
	note(nested, "acme--dev", v1alpha1.ReasonLimitReached)
	note(other, "globex", v1alpha1.ReasonLimitReached)
	note(cache.Key{Namespace: "tenant-acme", Name: "odd"}, "acme", v1alpha1.ReasonNamespaceConflict)
	assertFinds("tenant-acme--old", nested)
	assertFinds("earlier-prefix-globex--old", other)
	assertFinds("tenant-acme2--old")

	note(nested, "acme--dev", "")
	r.note(other, provision.SubtenantStep{})
	assertFinds("tenant-acme--old")
	if len(r.teams)+len(r.byTeam) != 0 {
		t.Errorf("with no refusal left, it remembers %v and %v", r.teams, r.byTeam)
	}
}
