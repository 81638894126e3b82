package world_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/decidetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func TestMemberSelectorIsInheritedWhereAbsent(t *testing.T) {
	region := func(name string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{"region": name}}
	}
	eu, us := cluster.Member("eu"), cluster.Member("us")
	misspelt := &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "region", Operator: "Within"}}}
	for name, c := range map[string]struct {
		root, leaf *metav1.LabelSelector
		want       []cluster.ID
		reason     string
	}{
		"none":                     {},
		"inherited":                {root: region("eu"), want: []cluster.ID{eu}},
		"the nearer wins":          {root: region("eu"), leaf: region("us"), want: []cluster.ID{us}},
		"empty means all":          {root: region("eu"), leaf: &metav1.LabelSelector{}, want: []cluster.ID{eu, us}},
		"misspelt never means all": {root: misspelt, reason: v1alpha1.ReasonMemberNotReady},
	} {
		t.Run(name, func(t *testing.T) {
			line := decidetest.LineOf(3)
			line[0].Spec.MemberSelector, line[2].Spec.MemberSelector = c.root, c.leaf
			w := decidetest.NewSimulation(line...).World
			for _, name := range []string{"eu", "us"} {
				w.Members[name] = world.NewMember(&v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: region(name).MatchLabels}})
			}
			chain, _ := w.Tree.Chain(w.Tree.Tenants["t3"])
			got, problem := w.MembersOf(chain)
			if diff := cmp.Diff(c.want, got, cmpopts.EquateComparable(cluster.ID{})); diff != "" || problem.Reason != c.reason {
				t.Errorf("got %+v and the members (-want +got):\n%s", problem, diff)
			}
		})
	}
}
