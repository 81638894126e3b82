package provision

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func TestNamespacesInMembersFollowTheOneInTheHub(t *testing.T) {
	const retain, remove = v1alpha1.DeletionPolicyRetain, v1alpha1.DeletionPolicyDelete
	owned := &tenancy.Namespace{Owners: []metav1.OwnerReference{{UID: "acme"}}}
	for name, c := range map[string]struct {
		spec, status v1alpha1.DeletionPolicy
		finalizer    string
		inHub        *tenancy.Namespace
		want         bool
	}{
		"owned":                    {inHub: owned, want: true},
		"not owned":                {status: remove, inHub: &tenancy.Namespace{}},
		"just switched to Retain":  {spec: retain, status: remove, inHub: owned},
		"deleted with orphaning":   {finalizer: metav1.FinalizerOrphanDependents, inHub: owned},
		"terminating":              {status: remove, inHub: &tenancy.Namespace{Terminating: true}, want: true},
		"gone":                     {status: remove, want: true},
		"retained, and since gone": {status: retain},
	} {
		tenant := &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{UID: "acme", Finalizers: []string{c.finalizer}}}
		tenant.Spec.DeletionPolicy, tenant.Status.DeletionPolicy = c.spec, c.status
		if TakesMembersAlong(tenant, c.inHub) != c.want {
			t.Errorf("%s: want %t", name, c.want)
		}
	}
}
