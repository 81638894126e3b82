package cli_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// trial is one run of a command, in a garden that many runs share. Each trial has its id in the names of its objects. The table of
// commands writes that id as "@".
type trial struct {
	*harness.Garden
	id string
}

func (s trial) withID(text string) string { return strings.ReplaceAll(text, "@", s.id) }

// tenant creates a Tenant that this trial's sources select, and waits for it.
func (s trial) tenant(name string, spec v1alpha1.TenantSpec) *v1alpha1.Tenant {
	s.T.Helper()
	spec.Parent = s.withID(spec.Parent)
	tenant := harness.Labelled(harness.TenantWith(s.withID(name), spec), s.withID("stage=@"))
	s.Create(tenant)
	s.AwaitReady(tenant.Name)
	return tenant
}

// selfMade creates a Subtenant in a team's namespace, and waits for its Tenant.
func (s trial) selfMade(team, name string) {
	s.T.Helper()
	s.Create(harness.Subtenant(s.withID(team), name))
	s.AwaitReady(s.withID(team) + "--" + name)
}

// share makes an object a source for this trial's tenants.
func (s trial) share(object client.Object, annotations ...string) client.Object {
	s.T.Helper()
	object.SetName(s.withID(object.GetName()))
	object.SetNamespace(s.withID(object.GetNamespace()))
	s.Create(harness.Annotated(harness.WithRole(object, "base"), append(annotations, s.withID("allotment.dev/tenants=stage=@"))...))
	return object
}

// awaitState waits until state returns the lines in want, in any order.
func (s trial) awaitState(when string, want []string) {
	s.T.Helper()
	want = slices.Sorted(slices.Values(want))
	s.Await("the state "+when, func() error {
		if got := s.state(); !slices.Equal(got, want) {
			return fmt.Errorf("it is\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
		}
		return nil
	})
}

// state has a line for each Tenant, Subtenant, StatefulSet and Delivery with waves, and for each namespace that is not being deleted.
func (s trial) state() (lines []string) {
	s.T.Helper()
	add := func(words ...string) {
		if line := harness.CollapseSpaces(strings.Join(words, " ")); strings.Contains(line, s.id) {
			lines = append(lines, strings.ReplaceAll(line, s.id, "@"))
		}
	}
	var tenants v1alpha1.TenantList
	s.List(&tenants)
	for _, t := range tenants.Items {
		add("Tenant", t.Name, string(t.Spec.DeletionPolicy), ownerAndFinalizers(&t))
	}
	var subtenants v1alpha1.SubtenantList
	s.List(&subtenants)
	for _, sub := range subtenants.Items {
		if sub.Status.Renewal != nil {
			sub.Name += " renewed"
		}
		add("Subtenant", sub.Namespace+"/"+sub.Name)
	}
	var deliveries v1alpha1.DeliveryList
	s.List(&deliveries)
	for _, d := range deliveries.Items {
		if d.Status.Wave != nil {
			add("Delivery", d.Name, fmt.Sprint("in wave ", d.Status.Wave.Open))
		}
	}
	var members v1alpha1.MemberClusterList
	s.List(&members)
	for _, m := range members.Items {
		add("MemberCluster", m.Name)
	}
	var secrets corev1.SecretList
	s.List(&secrets, client.InNamespace(harness.GardenNamespace))
	for _, secret := range secrets.Items {
		if secret.Annotations[v1alpha1.AnnotationClusterUID] != "" {
			add("kubeconfig", secret.Name)
		} else if secret.Type == v1alpha1.SecretTypeHistory && bytes.Contains(secret.Data["history.json"], []byte(s.id+"paris")) {
			add("former member", s.id+"paris")
		}
	}
	var stores appsv1.StatefulSetList
	s.List(&stores)
	for _, store := range stores.Items {
		add("StatefulSet", store.Namespace+"/"+store.Name, fmt.Sprint("at generation ", store.Generation))
	}
	var namespaces corev1.NamespaceList
	s.List(&namespaces)
	for _, ns := range namespaces.Items {
		if strings.Contains(ns.Name, s.id) && ns.DeletionTimestamp == nil {
			add(ns.Name, "for", ns.Labels[v1alpha1.LabelTenant], ownerAndFinalizers(&ns), strings.Join(s.contents(ns.Name), " "))
		}
	}
	slices.Sort(lines)
	return lines
}

// ownerAndFinalizers lists an object's finalizers, and the word "owned" if it has an owner.
func ownerAndFinalizers(object client.Object) string {
	words := slices.Clone(object.GetFinalizers())
	if len(object.GetOwnerReferences()) > 0 {
		words = append(words, "owned")
	}
	return strings.Join(words, " ")
}

// contents lists the trial's objects in a namespace. A copy has the prefix "copy:", any other object "plain:", and an entry of
// imagePullSecrets "pull:".
func (s trial) contents(namespace string) (words []string) {
	s.T.Helper()
	for _, kind := range []schema.GroupVersionKind{
		{Version: "v1", Kind: "SecretList"}, {Version: "v1", Kind: "ConfigMapList"}, {Group: "rbac.authorization.k8s.io", Version: "v1", Kind: "RoleBindingList"},
	} {
		var list metav1.PartialObjectMetadataList
		list.SetGroupVersionKind(kind)
		s.List(&list, client.InNamespace(namespace))
		for _, item := range list.Items {
			if item.Labels[v1alpha1.LabelCopy] != "" {
				words = append(words, "copy:"+item.Name)
			} else if strings.Contains(item.Name, s.id) {
				words = append(words, "plain:"+item.Name)
			}
		}
	}
	var accounts corev1.ServiceAccountList
	s.List(&accounts, client.InNamespace(namespace))
	for _, account := range accounts.Items {
		for _, secret := range account.ImagePullSecrets {
			words = append(words, "pull:"+secret.Name)
		}
	}
	return words
}

// awaitPullSecrets waits until the default ServiceAccount of each tenant lists a pull secret.
func (s trial) awaitPullSecrets(tenants ...string) {
	s.T.Helper()
	for _, tenant := range tenants {
		account := defaultAccount(s.withID(tenant))
		s.AwaitObject(account, "to list a pull secret", func() bool { return len(account.ImagePullSecrets) > 0 })
	}
}
