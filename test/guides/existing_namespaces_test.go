package guides_test

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func bringExistingNamespaces(r reader) {
	if len(r.guide.steps) > 10 {
		r.T.Errorf("the guide takes %d commands", len(r.guide.steps))
	}
	r.AddMember("paris", r.paris.AdmitHub(r.Allotment("member-rbac", "--restart-workloads").OK()))
	r.Kubectl("wait", "membercluster/paris", "--for=condition=Ready").OK()
	var workloads []*appsv1.StatefulSet
	for team := range strings.FieldsSeq("ads api auth blog cart chat data docs feed mail maps ml pay search shop web") {
		for _, env := range []string{"dev", "staging", "prod"} {
			r.Create(harness.Labelled(harness.Namespace(team+"-"+env), "team="+team, "env="+env))
			r.paris.Create(harness.Labelled(harness.Namespace(team+"-"+env), "team="+team))
		}
		workload := harness.Restarting(standin.StatefulSet(team+"-prod", "store"))
		r.Create(workload)
		workloads = append(workloads, workload)
	}
	for _, workload := range workloads {
		r.AwaitObject(workload, "to run", func() bool { return workload.Status.AvailableReplicas == 1 })
	}
	r.followGuide()

	var namespaces corev1.NamespaceList
	for _, cluster := range []*harness.Cluster{r.Cluster, r.paris} {
		cluster.List(&namespaces, client.HasLabels{v1alpha1.LabelTenant, "team"})
		if len(namespaces.Items) != 48 {
			r.T.Errorf("%d namespaces have a Tenant", len(namespaces.Items))
		}
		cluster.AwaitCopiesIn("web-prod", "db", "pull")
	}
	for _, workload := range workloads {
		r.AssertUnchanged(workload)
	}
}
