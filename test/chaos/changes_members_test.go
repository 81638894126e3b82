package chaos

import (
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func memberCluster() *v1alpha1.MemberCluster {
	return harness.MemberCluster(string(member), "member-kubeconfig")
}

// admitHub gives the hub the rights in the member that `allotment member-rbac` prints, and no others.
func (r *run) admitHub() {
	rights := r.command("member-rbac", "--kinds="+sharedKinds, "--budgets", "--restart-workloads").OK()
	r.toMember = harness.NewProxy(r.T, r.clusters[member].AdmitHub(rights))
}

func (r *run) addMember() {
	kubeconfig, err := controlplane.Kubeconfig(r.toMember.Config)
	r.Must(err)
	m := memberCluster()
	r.create(harness.Secret(garden, m.Spec.KubeconfigSecretRef.Name, "kubeconfig="+string(kubeconfig)), "")
	r.create(m, label(m, regionLabel+"=eu"))
}

// removeMember deletes the MemberCluster. Everything in the member stays as it is.
func (r *run) removeMember() {
	r.Await("the member to leave", func() error {
		m := memberCluster()
		err := r.Client.Get(r.Context(), client.ObjectKeyFromObject(m), m)
		if err == nil {
			r.remove(m)
			return errors.New("it is still there")
		}
		return client.IgnoreNotFound(err)
	})
}

// ensureMember adds the member again, unless it is there.
func (r *run) ensureMember() {
	r.AwaitTrue("the member to join", func() bool {
		there := r.read(memberCluster())
		if !there {
			r.addMember()
		}
		return there
	})
}

func (r *run) anyMemberSelector() *metav1.LabelSelector {
	in := func(region string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{regionLabel: region}}
	}
	return pick(r, nil, nil, nil, &metav1.LabelSelector{}, in("eu"), in("us"))
}

func (r *run) changeMembers() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		if r.oneIn(3) {
			t.Spec.MembersOnly = pick(r, nil, nil, new(true), new(false))
		} else {
			t.Spec.MemberSelector = r.anyMemberSelector()
		}
		return describeMembers(t)
	})
}

func describeMembers(t *v1alpha1.Tenant) string {
	text := "members=inherited"
	if t.Spec.MemberSelector != nil {
		text = fmt.Sprint("members=", t.Spec.MemberSelector.MatchLabels)
	}
	if t.Spec.MembersOnly != nil {
		text += fmt.Sprint(" only=", *t.Spec.MembersOnly)
	}
	return text
}

func (r *run) relabelMember() {
	m := memberCluster()
	r.edit(m, func() string { return label(m, regionLabel+"="+pick(r, "eu", "us")) })
}
