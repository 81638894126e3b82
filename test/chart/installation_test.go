package chart

import (
	"net/http"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// installation is a cluster that Helm works on.
type installation struct{ *harness.Cluster }

// installed returns a cluster with the chart. Its CRDs were there first, as
// after `allotment crds`, so the garbage collector knows them from the start.
func installed(t *testing.T, values string) installation {
	t.Helper()
	in := installation{harness.NewFreshCluster(t, controlplane.Options{})}
	in.install(values, "--take-ownership")
	return in
}

func (in installation) helm(args ...string) harness.Result {
	in.T.Helper()
	return helm(in.T, in.Env(), "", args...)
}

// install installs or upgrades the release.
func (in installation) install(values string, flags ...string) {
	in.T.Helper()
	args := append([]string{"upgrade", "--install", release, chartDir, "--create-namespace", "--values=-"}, flags...)
	helm(in.T, in.Env(), values, args...).OK()
	in.Must(in.Plane.AwaitCRDs(in.Context()))
}

func (in installation) deployment() *appsv1.Deployment {
	in.T.Helper()
	deployment := &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: system, Name: "allotment"}}
	in.Get(deployment)
	return deployment
}

// pod is a controller that runs as the Deployment says, behind a proxy of its own.
type pod struct {
	*harness.Garden
}

// startPod starts a controller with the Deployment's arguments, environment and
// ServiceAccount. Only its addresses differ: they are on loopback.
func (in installation) startPod() pod {
	in.T.Helper()
	spec := in.deployment().Spec.Template.Spec
	account := in.AsServiceAccount(system, spec.ServiceAccountName)
	in.AwaitTrue("the controller's rights", func() bool { return may(account, "list", "allotment.dev", "tenants", "") })

	var env []string
	for _, variable := range spec.Containers[0].Env {
		env = append(env, variable.Name+"="+variable.Value)
	}
	proxy := harness.NewProxy(in.T, account.Config)
	controller := in.Through(proxy.Config).LaunchWith(env, spec.Containers[0].Args...)
	in.T.Cleanup(func() {
		refused := slices.DeleteFunc(proxy.Requests(harness.Match{}), func(r harness.Request) bool { return r.Status != http.StatusForbidden })
		if len(refused) > 0 {
			in.T.Errorf("the controller was forbidden:\n%s", refused)
		}
	})
	controller.AwaitReady()
	return pod{&harness.Garden{Cluster: in.Cluster, Proxy: proxy, Controller: controller}}
}

func (p pod) leads() bool {
	return p.Controller.Metrics().Sum("leader_election_master_status") == 1
}

// writesTo returns the pod's writes to the resources.
func (p pod) writesTo(resources ...string) (writes harness.Requests) {
	for _, resource := range resources {
		writes = append(writes, p.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: resource})...)
	}
	return writes
}

// may asks the API server what the cluster's user may do.
func may(user *harness.Cluster, verb, group, resource, namespace string) bool {
	user.T.Helper()
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: group, Resource: resource, Namespace: namespace},
	}}
	user.Create(review)
	return review.Status.Allowed
}
