package members

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestAccessIsWithdrawnInAMemberThatAPausedTenantHasLeft(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	acme := inEU("acme")
	acme.Spec.Access = []v1alpha1.Access{{ClusterRole: "admin", Subjects: []v1alpha1.Subject{{Kind: "User", Name: "kim"}, {Kind: "User", Name: "pat"}}}}
	hub.Create(harness.Source("registry"), acme)
	hub.AwaitReady("acme")

	hub.Annotate(acme, v1alpha1.AnnotationPaused+"=true")
	hub.Edit(acme, func() {
		acme.Spec.MemberSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"region": "us"}}
		acme.Spec.Access[0].Subjects = acme.Spec.Access[0].Subjects[:1]
	})
	binding := harness.AccessBinding("acme", "acme", "admin")
	paris.AwaitObject(binding, "to have kim alone", func() bool { return len(binding.Subjects) == 1 && binding.Subjects[0].Name == "kim" })
	hub.Edit(acme, func() { acme.Spec.Access = nil })
	paris.AwaitGone(binding)
	paris.AwaitCopies("acme", "registry")

	hub.Annotate(acme, v1alpha1.AnnotationPaused+"-")
	paris.AwaitCopies("acme")
}

func TestRevokedCopyAndAccessThatFinalizersKeepInAMemberAreEmptied(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	db, acme := harness.Source("db"), inEU("acme")
	acme.Spec.Access = harness.GroupAccess("admin", "web")
	hub.Create(db, acme)
	access := harness.AccessBinding("acme", "acme", "admin")
	paris.AddFinalizer(harness.CopyOf(db, "acme"), access)

	hub.Edit(acme, func() { harness.Unsetting(acme, "memberSelector").Spec.MemberSelector = nil })
	paris.AwaitEmptied(harness.CopyOf(db, "acme"))
	paris.AwaitObject(access, "to bind nobody", func() bool { return len(access.Subjects) == 0 })
}
