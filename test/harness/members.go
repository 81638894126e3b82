package harness

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// AdmitHub prepares this cluster as a member. It applies the output of `allotment member-rbac`, and returns a login that has only
// those rights.
func (c *Cluster) AdmitHub(memberRBAC string) *rest.Config {
	c.T.Helper()
	c.Apply(memberRBAC).OK()
	account := c.AsServiceAccount("allotment-member", "allotment-hub")
	c.Await("the hub's rights", func() error { return account.Client.List(c.Context(), &corev1.NamespaceList{}) })
	return account.Config
}

// AddMember creates a MemberCluster in this hub for the cluster that login reaches. The Secret with the kubeconfig has the member's
// name.
func (c *Cluster) AddMember(name string, login *rest.Config) *v1alpha1.MemberCluster {
	c.T.Helper()
	member := MemberCluster(name, name)
	c.Create(Secret(GardenNamespace, name, "kubeconfig="+c.KubeconfigFor(login)), member)
	return member
}

// KubeconfigFor returns the text of a kubeconfig with which the hub logs in to a member.
func (c *Cluster) KubeconfigFor(login *rest.Config) string {
	c.T.Helper()
	text, err := controlplane.Kubeconfig(login)
	c.Must(err)
	return string(text)
}
