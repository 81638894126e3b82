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

// This file covers the chart's guards. They are always on in the member, and are switched on and off in the hub. The
// run itself is an administrator who may override them, so a second user tries what they must refuse.

const (
	chartDir = root + "/charts/allotment"
	// controllerUser is the user that the chart's guards treat as the controller.
	controllerUser   = "system:serviceaccount:allotment-system:allotment"
	unprivilegedUser = "intruder"
	// lastGuard is switched after the other guards. Once it has taken effect, all of them have.
	lastGuard = "name: allotment-namespaces\n"
)

func (r *run) installGuards(c clusterName) {
	s := r.clusters[c]
	args := []string{"template", "allotment", r.chart, "--kube-version=1.34.0", "--show-only=templates/guards/*.yaml", "--set=kinds={" + sharedKinds + "}"}
	if c == hub {
		args = append(args, "--namespace=allotment-system", "--set=restarts.enabled=true")
	} else {
		args = append(args, "--namespace="+hubAccountNamespace, "--set=serviceAccount.name=allotment-hub")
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
		ObjectMeta: metav1.ObjectMeta{Name: unprivilegedUser},
		Rules:      []rbacv1.PolicyRule{{APIGroups: all, Resources: all, Verbs: []string{"get", "create", "update", "delete"}}},
	}, harness.ClusterRoleBinding(unprivilegedUser, unprivilegedUser))
	s.unprivileged = s.As(unprivilegedUser)
	r.setGuards(c, true)
}

// setGuards switches the guards on or off, and returns once the API server acts on that.
func (r *run) setGuards(c clusterName, on bool) {
	s := r.clusters[c]
	r.guarded[c] = on
	if on {
		s.Apply(s.guardBindings).OK()
	} else {
		s.KubectlWithInput(s.guardBindings, "delete", "--ignore-not-found", "--wait=false", "--filename=-").OK()
	}
	s.Await("the guards to be switched", func() error {
		err := s.unprivileged.Client.Create(r.Context(), harness.Labelled(harness.Namespace("probe"), v1alpha1.LabelTenant+"=probe"), client.DryRunAll)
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
	r.logStep("guards on: %t", r.guarded[hub])
}

// tryGuardedWrites sends writes that the guards must refuse. They are dry runs, and are tied to the resourceVersion
// that was read, so that an object which has changed since is not judged.
func (r *run) tryGuardedWrites() {
	copied := r.pickExisting(func(v *objectVersion) bool { return v.isCopy() && r.guarded[v.cluster] })
	if copied == nil {
		return
	}
	defer r.useCluster(copied.cluster)()
	unprivileged := r.clusters[copied.cluster].unprivileged.Client
	judge := func(what string, object client.Object, err error) {
		if err == nil {
			r.monitor.report(ruleGuards, "anyone may %s %s", what, r.describe(object))
		} else if apierrors.IsForbidden(err) {
			r.monitor.count("refusals by guards")
		}
	}
	tryDelete := func(object client.Object) error {
		return unprivileged.Delete(r.Context(), object, client.DryRunAll, client.Preconditions{ResourceVersion: new(object.GetResourceVersion())})
	}
	object := copied.newObject()
	ns := harness.Namespace(copied.namespace)
	tenant := harness.Tenant(tenantOf(copied.namespace))
	if r.read(object) && object.GetAnnotations()[v1alpha1.AnnotationID] == copied.path() {
		err := tryDelete(object)
		// The guards let anyone delete a copy in a terminating namespace. So the answer counts only if the copy's
		// namespace is still the same one, and is active.
		if r.read(ns) && isActive(ns) && ns.CreationTimestamp.Before(new(object.GetCreationTimestamp())) {
			judge("delete", object, err)
		}
		setValue(object, "extra", "trespass")
		judge("change", object, unprivileged.Update(r.Context(), object, client.DryRunAll))
	}
	hasTenant := copied.cluster == hub && tenant.Name != "" && r.read(tenant)
	if hasTenant && tenant.Status.Protected && tenant.DeletionTimestamp == nil {
		judge("delete", tenant, tryDelete(tenant))
	}
	if r.read(ns) && isActive(ns) && !isPlain(ns) {
		if labelledProtected(ns) {
			judge("delete", ns, tryDelete(ns))
		}
		label(ns, v1alpha1.LabelTenant+"-")
		judge("unlabel", ns, unprivileged.Update(r.Context(), ns, client.DryRunAll))
	}
}
