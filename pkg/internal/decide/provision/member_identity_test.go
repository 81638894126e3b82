package provision

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestCheckMemberIdentity(t *testing.T) {
	member := func(name string, createdAt int64, claimed string) *v1alpha1.MemberCluster {
		return &v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{
			Name: name, CreationTimestamp: metav1.Unix(createdAt, 0), Annotations: map[string]string{v1alpha1.AnnotationClusterUID: claimed},
		}}
	}
	for name, c := range map[string]struct {
		m, other       *v1alpha1.MemberCluster
		leadsTo, wants string
	}{
		"a cluster of its own":           {member("b", 1, ""), member("a", 1, "rome"), "paris", ""},
		"the hub":                        {member("b", 1, ""), member("a", 1, "rome"), "hub", v1alpha1.ReasonMemberIsHub},
		"a younger one has claimed it":   {member("b", 1, ""), member("a", 2, "paris"), "paris", v1alpha1.ReasonDuplicateMember},
		"both have, and it is older":     {member("b", 1, "paris"), member("a", 2, "paris"), "paris", ""},
		"both have, and it is younger":   {member("a", 2, "paris"), member("b", 1, "paris"), "paris", v1alpha1.ReasonDuplicateMember},
		"both have, and the name counts": {member("b", 1, "paris"), member("a", 1, "paris"), "paris", v1alpha1.ReasonDuplicateMember},
	} {
		if got := CheckMemberIdentity(c.m, c.leadsTo, "hub", []*v1alpha1.MemberCluster{c.m, c.other}); got.Reason != c.wants {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
