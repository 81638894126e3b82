package chaos

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file covers folders: what a pause of one holds, the checks that one has no namespace, and the random changes. A
// folder is in the chains of the tenants below it, so the checks on those tenants cover what it passes down.

// folderNames are the folders that stand among the tenants. A name is either always a folder's, or never.
var folderNames = []string{"d0", "d1", "d2"}

func isFolder(name string) bool {
	return slices.Contains(folderNames, name) || slices.Contains(budgetedFolders, name)
}

// paused says whether the chain's last tenant is paused, by its own annotation or by that of a folder above it.
func (chain tenantChain) paused() bool {
	return slices.ContainsFunc(chain, func(t *v1alpha1.Tenant) bool {
		return paused(t.ObjectMeta) && (t.Spec.Folder || t == chain.last())
	})
}

// judgeNamespaceOfFolder judges any version of a namespace. The run never makes one for a folder.
func (h *history) judgeNamespaceOfFolder(ref objectRef, ns *corev1.Namespace) {
	if ns != nil && (isFolder(tenantOf(ns.Name)) || isFolder(ns.Labels[v1alpha1.LabelTenant])) {
		h.report(ruleFolders, "the %s has the namespace %s\n%s", ref.cluster, ns.Name, h.timeline(ref))
	}
}

// checkFolder checks what a folder's status says in place of a namespace. The guard reads protection from there.
func (s *settledCheck) checkFolder(t *v1alpha1.Tenant) {
	s.expect(t.Status.Namespace == "", "the folder %s says that it has the namespace %s", t.Name, t.Status.Namespace)
	protected, known := s.now.protection(t.Name)
	s.expect(!known || protected == t.Status.Protected, "the folder %s has the status %+v, though protected is %t", t.Name, t.Status, protected)
}

func (r *run) createFolder(name string) {
	t := harness.TenantWith(name, v1alpha1.TenantSpec{
		Folder: true, Parent: r.anyParent(name), Roles: r.anyRoles(), DeniedRoles: r.anyDeniedRoles(), Protected: r.anyProtection(),
		MemberSelector: r.anyMemberSelector(), Access: r.anyAccess(),
		NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: pick(r, nil, map[string]string{inheritedLabel: name})},
	})
	detail := label(t, pick(r, "tier=gold", "tier=tin", "tier-"))
	r.create(t, fmt.Sprintf("a folder, parent %q, %s, protected %s, %s, namespace labels %v, %s, %s",
		t.Spec.Parent, describeAdmitted(t), describeProtection(t), detail, t.Spec.NamespaceMetadata.Labels, describeMembers(t), describeAccess(t)))
}

// changeFolder makes, deletes, pauses or resumes a folder. The changes to Tenants move and edit folders too.
func (r *run) changeFolder() {
	t := harness.Tenant(pick(r, r.mutable.folders...))
	switch {
	case !r.read(t):
		r.createFolder(t.Name)
	case r.oneIn(4):
		r.deleteInAnyWay(t)
	default:
		r.edit(t, func() string { return r.pauseOrResume(t) })
	}
}

// pauseOrResume favours resuming, since little can be judged below a folder that is paused.
func (r *run) pauseOrResume(folder *v1alpha1.Tenant) string {
	if !paused(folder.ObjectMeta) && r.oneIn(2) {
		return annotate(folder, v1alpha1.AnnotationPaused+"=true")
	}
	return annotate(folder, v1alpha1.AnnotationPaused+"-")
}
