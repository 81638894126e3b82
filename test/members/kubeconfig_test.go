package members

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUnusableMemberSaysWhyAndLosesNothing(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	good := paris.KubeconfigFor(paris.login)
	registry, secret := harness.Source("registry"), harness.WithRole(harness.Secret(harness.GardenNamespace, "paris-kubeconfig", "value="+good), "oops")
	hub.Create(registry, inEU("acme"), memberCluster("paris", "region=eu"))
	harness.AssertContains(t, awaitMember(hub, "paris", v1alpha1.ReasonKubeconfigNotFound), `"paris-kubeconfig"`)
	hub.AwaitReason("acme", v1alpha1.ReasonMemberNotReady)
	hub.AwaitCopies("acme", "registry")

	t.Log("Cluster API's key is found with no change to the MemberCluster, and the Secret is never copied.")
	hub.Create(secret)
	hub.AwaitReady("acme")
	hub.AwaitDelivery(harness.GardenNamespace, "secret.paris-kubeconfig", v1alpha1.ReasonInvalidSource)
	held := awaitNamespaceAndCopy(paris.Cluster, "acme", registry)

	wrongToken, wrongCA, noRights := rest.CopyConfig(paris.login), rest.CopyConfig(paris.login), paris.As("nobody").Config
	wrongToken.BearerToken, wrongCA.CAData = harness.Value(), hub.Config.CAData
	tokenFile := filepath.Join(t.TempDir(), "token")
	hub.Must(os.WriteFile(tokenFile, []byte(paris.login.BearerToken), 0o600))
	fromFile := strings.Replace(good, "token: "+paris.login.BearerToken, "tokenFile: "+tokenFile, 1)
	for _, bad := range []struct{ kubeconfig, reason, says string }{
		{"token: [" + harness.Value(), v1alpha1.ReasonKubeconfigInvalid, "parsed"},
		{paris.KubeconfigFor(wrongToken), v1alpha1.ReasonUnauthorized, "login"},
		{hub.KubeconfigFor(hub.Config), v1alpha1.ReasonMemberIsHub, "hub itself"},
		{paris.KubeconfigFor(noRights), v1alpha1.ReasonUnauthorized, "member-rbac"},
		{paris.KubeconfigFor(wrongCA), v1alpha1.ReasonUnreachable, "not trusted"},
		{fromFile, v1alpha1.ReasonKubeconfigRefused, "--allow-unsafe-kubeconfigs"},
	} {
		hub.Edit(secret, func() { secret.Data["value"] = []byte(bad.kubeconfig) })
		probeNow(hub, "paris")
		message := awaitMember(hub, "paris", bad.reason)
		harness.AssertContains(t, message, bad.says)
		if strings.Contains(message, harness.Canary) {
			t.Errorf("the status quotes the kubeconfig: %s", message)
		}
		hub.Rotate(registry)
		hub.AwaitCurrent(registry, "acme")
		hub.AwaitReason("acme", v1alpha1.ReasonMemberNotReady)
		paris.AssertUnchanged(held...)
	}
	hub.Restart("--allow-unsafe-kubeconfigs")
	awaitMember(hub, "paris", v1alpha1.ReasonConnected)
	paris.AwaitCurrent(registry, "acme")

	t.Log("The hub itself, and a cluster under a second name and address, are refused, whichever name sorts first.")
	hub.Create(
		kubeconfigSecret("hub", hub.KubeconfigFor(hub.Config)), memberCluster("hub", "region=eu"),
		kubeconfigSecret("alias", paris.KubeconfigFor(paris.proxy.Config)), memberCluster("alias"),
	)
	awaitMember(hub, "hub", v1alpha1.ReasonMemberIsHub)
	harness.AssertContains(t, awaitMember(hub, "alias", v1alpha1.ReasonDuplicateMember), `"paris"`)
	harness.AssertContains(t, hub.AwaitReason("acme", v1alpha1.ReasonMemberNotReady), `"hub"`)
	held = append(awaitNamespaceAndCopy(paris.Cluster, "acme", registry), awaitNamespaceAndCopy(hub.Cluster, "acme", registry)...)
	hub.Restart("--allow-unsafe-kubeconfigs")
	awaitReadyGauge(hub, 1, "member=paris")
	hub.Delete(memberCluster("hub"))
	hub.AwaitReady("acme")
	awaitMember(hub, "alias", v1alpha1.ReasonDuplicateMember)
	paris.AssertUnchanged(held[:2]...)
	hub.AssertUnchanged(held[2:]...)
	hub.AssertNoRequests(harness.Match{Verb: harness.Write, Name: "paris-kubeconfig"})
	paris.AwaitCopies("acme", "registry")
}
