package cli_test

import (
	"testing"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/allotment-dev/allotment/test/harness"
)

// The story uses a ServiceAccount's token as the ID token. While that token is valid, the issuer is never asked.
func TestKubeconfigWithAnOIDCProviderWorksAsInKubectl(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	g.Create(
		harness.ServiceAccount(harness.GardenNamespace, "person"),
		harness.ClusterRoleBinding("system:serviceaccount:garden:person", "cluster-admin"), harness.Tenant("acme"),
	)
	g.AwaitReady("acme")
	user := g.AsServiceAccount(harness.GardenNamespace, "person")
	config, err := clientcmd.LoadFromFile(user.Kubeconfig)
	g.Must(err)
	for name, login := range config.AuthInfos {
		config.AuthInfos[name] = &clientcmdapi.AuthInfo{AuthProvider: &clientcmdapi.AuthProviderConfig{
			Name: "oidc", Config: map[string]string{"idp-issuer-url": g.Config.Host, "client-id": "kubernetes", "id-token": login.Token},
		}}
	}
	g.Must(clientcmd.WriteToFile(*config, user.Kubeconfig))

	g.AwaitTrue("kubectl to work", func() bool { return user.Kubectl("get", "tenants").ExitCode == 0 })
	harness.AssertContains(t, user.Allotment("tree").OK(), "acme")
}
