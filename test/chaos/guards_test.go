package chaos

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The chart's guards are on in the member, and come and go in the hub. The run's own changes may override them.

const (
	chartDir = root + "/charts/allotment"
	// controllerUser is whom the chart's guards take for the controller.
	controllerUser = "system:serviceaccount:allotment-system:allotment"
	intruderUser   = "intruder"
	// lastGuard is switched after the others, so that it shows when all have been.
	lastGuard = "name: allotment-namespaces\n"
)

func (r *run) installGuards(c cluster) {
	s := r.sites[c]
	args := []string{"template", "allotment", r.chart, "--kube-version=1.34.0", "--show-only=templates/guards/*.yaml", "--set=kinds={" + sharedKinds + "}"}
	if c == hub {
		args = append(args, "--namespace=allotment-system", "--set=restarts.enabled=true")
	} else {
		args = append(args, "--namespace="+hubsHome, "--set=serviceAccount.name=allotment-hub")
	}
	var policies, bindings []string
	for manifest := range strings.SplitSeq(harness.Helm(r.T, harness.Env(r.T), "", args...).OK(), "---\n") {
		switch {
		case !strings.Contains(manifest, "kind: ValidatingAdmissionPolicyBinding"):
			policies = append(policies, manifest)
		case strings.Contains(manifest, lastGuard):
			bindings = append(bindings, manifest)
		default:
			bindings = slices.Insert(bindings, 0, manifest)
		}
	}
	s.Apply(strings.Join(policies, "---\n")).OK()
	s.guardBindings = strings.Join(bindings, "---\n")

	all := []string{rbacv1.ResourceAll}
	s.Create(&rbacv1.ClusterRole{
		ObjectMeta: metav1.ObjectMeta{Name: intruderUser},
		Rules:      []rbacv1.PolicyRule{{APIGroups: all, Resources: all, Verbs: []string{"get", "create", "update", "delete"}}},
	}, harness.ClusterRoleBinding(intruderUser, intruderUser))
	s.intruder = s.As(intruderUser)
	r.setGuards(c, true)
}

// setGuards returns once the API server has taken the change in.
func (r *run) setGuards(c cluster, on bool) {
	s := r.sites[c]
	if r.guarded[c] = on; on {
		s.Apply(s.guardBindings).OK()
	} else {
		s.KubectlWithInput(s.guardBindings, "delete", "--ignore-not-found", "--wait=false", "--filename=-").OK()
	}
	s.Await("the guards to be switched", func() error {
		err := s.intruder.Client.Create(r.Context(), harness.Labelled(harness.Namespace("probe"), v1alpha1.LabelTenant+"=probe"), client.DryRunAll)
		switch {
		case on && err == nil:
			return fmt.Errorf("the %s still lets anyone label a namespace", c)
		case on && strings.Contains(err.Error(), "ValidatingAdmissionPolicy"):
			return nil
		default:
			return err
		}
	})
}

func (r *run) toggleGuards() {
	r.setGuards(hub, !r.guarded[hub])
	r.note("guards on: %t", r.guarded[hub])
}

// trespass tries what the guards must refuse. These are dry runs, which apply only to the version that was read.
func (r *run) trespass() {
	copied := r.existing(func(i *item) bool { return i.isCopy() && r.guarded[i.cluster] })
	if copied == nil {
		return
	}
	defer r.enter(copied.cluster)()
	intruder := r.sites[copied.cluster].intruder.Client
	judge := func(what string, object client.Object, err error) {
		if err == nil {
			r.witness.report(ruleGuards, "anyone may %s %s", what, r.describe(object))
		} else if apierrors.IsForbidden(err) {
			r.witness.count("refusals by guards")
		}
	}
	remove := func(object client.Object) {
		judge("delete", object, intruder.Delete(r.Context(), object, client.DryRunAll, client.Preconditions{ResourceVersion: new(object.GetResourceVersion())}))
	}
	object, ns, tenant := copied.object(), harness.Namespace(copied.namespace), harness.Tenant(tenantOf(copied.namespace))
	if r.read(object) && object.GetAnnotations()[v1alpha1.AnnotationID] == copied.path() {
		err := intruder.Delete(r.Context(), object, client.DryRunAll, client.Preconditions{ResourceVersion: new(object.GetResourceVersion())})
		// Anyone may help to empty a namespace that is being deleted.
		if r.read(ns) && isActive(ns) && ns.CreationTimestamp.Before(new(object.GetCreationTimestamp())) {
			judge("delete", object, err)
		}
		setValue(object, "extra", "trespass")
		judge("change", object, intruder.Update(r.Context(), object, client.DryRunAll))
	}
	if copied.cluster == hub && tenant.Name != "" && r.read(tenant) && tenant.Status.Protected && tenant.DeletionTimestamp == nil {
		remove(tenant)
	}
	if r.read(ns) && isActive(ns) && !isPlain(ns) {
		if labelledProtected(ns) {
			remove(ns)
		}
		label(ns, v1alpha1.LabelTenant+"-")
		judge("unlabel", ns, intruder.Update(r.Context(), ns, client.DryRunAll))
	}
}
