package guides_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestBringYourExistingNamespaces(t *testing.T) {
	t.Parallel()
	guide := readGuide(t, "existing-namespaces.md")
	if len(guide.steps) > 10 {
		t.Errorf("the guide takes %d commands", len(guide.steps))
	}
	paris, c := harness.NewCluster(t), harness.NewFreshCluster(t, controlplane.Options{})
	controller := install(c, readGuide(t, "production.md").blocks("yaml")[0])
	c.AddMember("paris", paris.AdmitHub(c.Allotment("member-rbac", "--restart-workloads").OK()))
	c.Kubectl("wait", "membercluster/paris", "--for=condition=Ready").OK()
	c.Create(harness.Annotated(harness.Source("pull"), v1alpha1.AnnotationTenants+"=*"), harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=env=prod"))
	var workloads []client.Object
	for team := range strings.FieldsSeq("ads api auth blog cart chat data docs feed mail maps ml pay search shop web") {
		for _, env := range []string{"dev", "staging", "prod"} {
			c.Create(harness.Labelled(harness.Namespace(team+"-"+env), "team="+team, "env="+env))
			paris.Create(harness.Namespace(team + "-" + env))
		}
		workload := harness.Restarting(standin.StatefulSet(team+"-prod", "store", "own"))
		c.Create(workload)
		workloads = append(workloads, workload)
	}
	guide.follow(c, controller)

	var namespaces corev1.NamespaceList
	for _, cluster := range []*harness.Cluster{c, paris} {
		cluster.List(&namespaces, client.HasLabels{v1alpha1.LabelTenant})
		if len(namespaces.Items) != 48 {
			t.Errorf("%d namespaces have a Tenant", len(namespaces.Items))
		}
		cluster.AwaitCopiesIn("web-prod", "db", "pull")
	}
	c.AssertUnchanged(workloads...)
}
