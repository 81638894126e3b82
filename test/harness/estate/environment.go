package estate

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// KubeconfigName is the Secret with the member's kubeconfig, which differs from run to run.
const KubeconfigName = "eu-kubeconfig"

// Kinds is the value of --kinds that the controller of an Environment needs.
const Kinds = "secrets,configmaps,serviceaccounts,widgets.example.com"

// Environment is a hub with all that it talks to: a member, a Vault and a custom kind.
type Environment struct {
	*harness.Garden
	Member *harness.Cluster
	// MemberProxy is the proxy through which the hub reaches the member.
	MemberProxy *harness.Proxy
	Vault       *LeaseServer

	// since is when ForgetRequests was called.
	since time.Time
}

// NewEnvironment prepares the member, the Vault and the custom kind for a hub whose controller has not started yet. The hub will
// act in the member as the user of login.
func NewEnvironment(hub *harness.Garden, member *harness.Cluster, login *rest.Config) *Environment {
	hub.T.Helper()
	w := &Environment{Garden: hub, Member: member, MemberProxy: harness.NewProxy(hub.T, login), Vault: newLeaseServer(hub.T)}
	w.AlsoWritesThrough(w.MemberProxy)
	w.InstallCRD("example.com", "Widget", "")
	w.Member.InstallCRD("example.com", "Widget", "")
	w.Create(harness.Secret(harness.GardenNamespace, KubeconfigName, "kubeconfig="+w.KubeconfigFor(w.MemberProxy.Config)))
	return w
}

// VaultSecret returns a VaultSecret in the garden that reads a credential from the Environment's Vault.
func (w *Environment) VaultSecret(name, path string) *v1alpha1.VaultSecret {
	return &v1alpha1.VaultSecret{
		ObjectMeta: metav1.ObjectMeta{Namespace: harness.GardenNamespace, Name: name},
		Spec: v1alpha1.VaultSecretSpec{
			Address: w.Vault.URL, Path: path,
			Auth: v1alpha1.VaultAuth{TokenSecretRef: &v1alpha1.VaultKeyRef{Name: "vault-token"}},
		},
	}
}

// ForgetRequests makes the checks that follow ignore the requests that earlier controllers sent to the member and to Vault.
func (w *Environment) ForgetRequests() {
	w.since = time.Now()
	w.Vault.forget()
}

// AwaitTakeover waits until a new controller has looked at everything that an earlier controller left in the Environment.
func (w *Environment) AwaitTakeover() {
	w.T.Helper()
	w.AwaitReady(append(Tenants, "abroad")...)
	w.AwaitTrue("the stored lease to be looked up", func() bool { return w.Vault.Count("lookup", LongLeasePath+"/1") > 0 })
	// An earlier controller may have written the objects' status. The gauges can only come from the new controller.
	w.AwaitTrue("the member to be reached and the copies to be counted", func() bool {
		metrics := w.Controller.Metrics()
		return metrics.Sum("allotment_member_ready") == 1 && metrics.Sum("allotment_copies_current") > 0
	})
}
