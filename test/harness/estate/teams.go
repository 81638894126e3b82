package estate

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func studioChild(name, cpus string) *v1alpha1.Tenant {
	return harness.TenantWith(name, v1alpha1.TenantSpec{Parent: "studio", Quota: harness.Quota("requests.cpu=" + cpus), DeletionPolicy: v1alpha1.DeletionPolicyRetain})
}

func expiredPreview() *v1alpha1.Subtenant {
	return harness.SubtenantWith("studio", "lapsed", v1alpha1.SubtenantSpec{TTL: harness.Duration(time.Second)})
}

// BuildTeams adds a retained namespace that still counts towards a budget, a preview that has expired, and a tenant with copies in
// members only. The hub needs Kubernetes' quota controller.
func (w *Environment) BuildTeams() {
	w.T.Helper()
	retired, preview := studioChild("retired", "4"), expiredPreview()
	w.Create(
		harness.TenantWith("studio", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}, Quota: harness.Quota("requests.cpu=10"), MaxSubtenants: 1}), retired,
		harness.TenantWith("remote", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{"registry"}, MemberSelector: &metav1.LabelSelector{}, MembersOnly: new(true)}),
	)
	w.AwaitQuota("retired", "requests.cpu=4")
	w.AwaitReady("studio", "retired", "remote")
	w.Delete(retired)
	w.Create(preview)
	w.AwaitSubtenant(preview, v1alpha1.ReasonExpired)
	// A longer TTL does not bring an expired preview back. After this edit, only the preview's status shows that it has expired.
	w.Edit(preview, func() { preview.Spec.TTL.Duration = time.Hour })
	w.AwaitSubtenant(preview, v1alpha1.ReasonExpired)
	w.Allowing(harness.GarbageCollection).AwaitGone(harness.Namespace("tenant-studio--lapsed"))
	w.AwaitQuiet()
}

// AssertTeamsGoOn checks the objects of BuildTeams. Call AssertManaged first, since this function expects its rotation of the
// registry Secret.
func (w *Environment) AssertTeamsGoOn() {
	w.T.Helper()
	w.Create(studioChild("hopeful", "7"))
	harness.AssertContains(w.T, w.AwaitReason("hopeful", v1alpha1.ReasonQuotaShort), "has 6 free")
	w.AwaitQuota("retired", "requests.cpu=4")

	w.Member.AwaitData("tenant-remote", "registry", "token=second", "ca=public")
	w.AwaitCopies("remote")
	w.AwaitSubtenant(expiredPreview(), v1alpha1.ReasonExpired)
	if w.Exists(harness.Tenant("studio--lapsed")) {
		w.T.Error("the preview that had expired is back")
	}
}
