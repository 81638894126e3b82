package members

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// newClusterThatTrusts starts a cluster that grants tokens for an hour at most, and that also takes tokens which the returned
// signer has signed. Kubernetes issues none for less than ten minutes, so a story ages a token by signing it anew.
func newClusterThatTrusts(t *testing.T) (*harness.Cluster, jose.Signer) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	harness.Must(t, err)
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	harness.Must(t, err)
	file := filepath.Join(t.TempDir(), "story.pub")
	harness.Must(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public}), 0o600))
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: key}, nil)
	harness.Must(t, err)
	flags := []string{"--service-account-key-file=" + file, "--service-account-max-token-expiration=1h"}
	return harness.NewFreshCluster(t, controlplane.Options{APIServerFlags: flags}), signer
}

// storedToken returns the token in the hub's kubeconfig for paris.
func storedToken(hub *harness.Garden) string {
	hub.T.Helper()
	secret := kubeconfigSecret("paris", "")
	hub.Get(secret)
	login, err := clientcmd.RESTConfigFromKubeConfig(secret.Data["kubeconfig"])
	hub.Must(err)
	return login.BearerToken
}

func storeToken(hub *harness.Garden, token string) {
	hub.T.Helper()
	secret, old := kubeconfigSecret("paris", ""), storedToken(hub)
	hub.Edit(secret, func() {
		secret.Data["kubeconfig"] = []byte(strings.Replace(string(secret.Data["kubeconfig"]), old, token, 1))
	})
	probeNow(hub, "paris")
}

// ageToken replaces the hub's token with one that has only so much of its hour left, and returns that.
func ageToken(hub *harness.Garden, signer jose.Signer, left time.Duration) string {
	hub.T.Helper()
	signed, err := jwt.ParseSigned(storedToken(hub), []jose.SignatureAlgorithm{jose.RS256, jose.ES256})
	hub.Must(err)
	var claims map[string]any
	hub.Must(signed.UnsafeClaimsWithoutVerification(&claims))
	end := time.Now().Add(left)
	claims["iat"], claims["nbf"], claims["exp"] = end.Add(-time.Hour).Unix(), end.Add(-time.Hour).Unix(), end.Unix()
	aged, err := jwt.Signed(signer).Claims(claims).Serialize()
	hub.Must(err)
	storeToken(hub, aged)
	return aged
}

// awaitTokenCondition waits until paris's condition TokenRenewed has the reason, and returns its message.
func awaitTokenCondition(hub *harness.Garden, reason string) (message string) {
	hub.T.Helper()
	m := memberCluster("paris")
	hub.AwaitObject(m, "to say "+reason, func() bool {
		c := meta.FindStatusCondition(m.Status.Conditions, v1alpha1.ConditionTokenRenewed)
		if c != nil {
			message = c.Message
		}
		return c != nil && c.Reason == reason
	})
	return message
}

func awaitRenewal(hub *harness.Garden, old string) {
	hub.T.Helper()
	hub.AwaitTrue("a new token", func() bool { return storedToken(hub) != old })
	awaitTokenCondition(hub, v1alpha1.ReasonTokenCurrent)
}

func TestBoundTokenIsRenewedAndSaysWhenItCannotBe(t *testing.T) {
	inParallel(t)
	paris, signer := newClusterThatTrusts(t)
	hub := harness.NewCluster(t).Garden()
	hub.Start()
	admin := withParisContext(hub.Cluster, paris)
	joinParis(admin, "--token-ttl=5m").Fails("--token-ttl", "10m")
	joinParis(admin, "--token-ttl=-1h").Fails("--token-ttl")
	joinParis(admin, "--token-ttl=24h", "--dry-run").OK()
	assertAbsent(paris, harness.Namespace(accountNamespace))

	t.Log("The server grants less than was asked. A later run keeps the choice, and the token.")
	joined := joinParis(admin, "--token-ttl=24h")
	joined.OK()
	harness.AssertContains(t, joined.Stderr, "only 1h0m0s", "every 20m0s")
	if out := joinParis(admin).OK(); strings.Contains(out, "created") || strings.Contains(out, "updated") {
		t.Errorf("the second run wrote:\n%s", out)
	}
	assertAbsent(paris, permanentToken())
	registry := harness.Source("registry")
	hub.Create(registry, inEU("acme"))
	paris.AwaitCurrent(registry, "acme")

	t.Log("A token that is due by the hour that it got is renewed.")
	awaitRenewal(hub, ageToken(hub, signer, 35*time.Minute))

	t.Log("The leader dies between getting a token and storing it.")
	storing := harness.Match{Verb: "update", Resource: "secrets", Name: "paris-kubeconfig"}
	stalled := hub.Proxy.Stall(storing)
	aged := ageToken(hub, signer, 35*time.Minute)
	hub.AwaitHits(stalled, 1)
	hub.Kill()
	hub.AwaitTrue("the dead leader's write to end", func() bool { return hub.Proxy.InFlight(storing) == 0 })
	stalled.Lift()
	if storedToken(hub) != aged {
		t.Fatal("the dead leader has stored its token")
	}
	hub.Start()
	awaitRenewal(hub, aged)

	t.Log("A renewal that fails shows while the member still gets its copies.")
	refusal := hub.Proxy.Fail(storing, http.StatusForbidden)
	aged = ageToken(hub, signer, 35*time.Minute)
	harness.AssertContains(t, awaitTokenCondition(hub, v1alpha1.ReasonTokenExpiring), "cannot be stored")
	refusal.Lift()
	awaitRenewal(hub, aged)
	paris.Delete(&rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Namespace: accountNamespace, Name: "allotment-hub-renewal"}})
	ageToken(hub, signer, 35*time.Minute)
	harness.AssertContains(t, awaitTokenCondition(hub, v1alpha1.ReasonTokenExpiring), "serviceaccounts/token", "allotment join paris")
	harness.AssertContains(t, awaitMember(hub, "paris", v1alpha1.ReasonConnected), "The hub's token ends at")
	hub.AwaitEvent("paris", v1alpha1.ReasonTokenExpiring)
	hub.Rotate(registry)
	paris.AwaitCurrent(registry, "acme")

	t.Log("The token has ended, as after a long outage. The command in the status mends that.")
	ageToken(hub, signer, -5*time.Minute)
	message := awaitMember(hub, "paris", v1alpha1.ReasonTokenExpired)
	admin.Shell(strings.Replace(hub.QuotedCommand(message), "CONTEXT", "paris", 1)).OK()
	awaitTokenCondition(hub, v1alpha1.ReasonTokenCurrent)
	assertAbsent(paris, permanentToken())
	hub.Rotate(registry)
	paris.AwaitCurrent(registry, "acme")
}

func TestMemberSwitchesBetweenTokensWithoutAnOutage(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t)
	hub.Start()
	admin := withParisContext(hub.Cluster, paris)
	joinParis(admin).OK()
	registry := harness.Source("registry")
	hub.Create(registry, inEU("acme"))
	paris.AwaitCurrent(registry, "acme")
	statuses := func() int {
		return len(hub.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "tenants/status"}))
	}
	hub.AwaitReady("acme")
	hub.AwaitQuiet()
	before := statuses()

	t.Log("A switch that stops before its end says so, and a run without the flag finishes it.")
	joinParis(admin, "--token-ttl=1h", "--timeout=1s").Fails("the same command finishes the rest")
	paris.AwaitPresent(permanentToken())
	saysUnfinished := func() bool {
		return strings.Contains(awaitMember(hub, "paris", v1alpha1.ReasonConnected), "permanent token")
	}
	hub.AwaitTrue("the status to name the permanent token", saysUnfinished)
	harness.AssertSays(t, joinParis(admin).OK(), "allotment-hub-token deleted")
	assertAbsent(paris, permanentToken())
	probeNow(hub, "paris")
	hub.AwaitTrue("the status to be plain again", func() bool { return !saysUnfinished() })

	t.Log("The member goes back to a permanent token.")
	joinParis(admin, "--token-ttl=0").OK()
	var secrets corev1.SecretList
	paris.List(&secrets, client.InNamespace(accountNamespace))
	if len(secrets.Items) != 1 || string(secrets.Items[0].Data["token"]) != storedToken(hub) {
		t.Errorf("the member has %d Secrets, want only the permanent token that the hub uses", len(secrets.Items))
	}
	m := memberCluster("paris")
	hub.AwaitObject(m, "to have only Ready", func() bool { return len(m.Status.Conditions) == 1 })
	if statuses() != before {
		t.Error("the Tenant's status has changed")
	}
	hub.Rotate(registry)
	paris.AwaitCurrent(registry, "acme")
}

func TestAnybodysNewTokenIsTakenWithoutReadingTheMemberAgain(t *testing.T) {
	inParallel(t)
	hub := harness.NewCluster(t).Garden()
	paris := newMember(hub, "paris")
	hub.Start()
	join(hub, paris)
	registry := harness.Source("registry")
	hub.Create(registry, inEU("acme"))
	hub.AwaitReady("acme")
	hub.AwaitQuiet()

	before := len(paris.proxy.Requests(harness.Match{}))
	since := func(match harness.Match) harness.Requests {
		return paris.proxy.Requests(harness.Match{})[before:].Matching(match)
	}
	storeToken(hub, harness.Value())
	hub.AwaitTrue("two probes", func() bool { return len(since(harness.Match{Resource: "/version"})) >= 2 })
	if extra := slices.Concat(since(harness.Match{Verb: "list"}), since(harness.Match{Verb: harness.Write})); len(extra) > 0 {
		t.Errorf("the new token has cost:\n%s", extra)
	}
}

func TestHubDoesNotGetTheAdministratorsRoute(t *testing.T) {
	inParallel(t)
	hub, paris := harness.NewCluster(t).Garden(), harness.NewCluster(t)
	hub.Start()
	// The administrator comes through a front whose certificate has a name that the API server's lacks.
	front := harness.NewProxy(t, paris.Config)
	admin := withParisContext(hub.Cluster, paris.Through(front.Config))
	config, err := clientcmd.LoadFromFile(admin.Kubeconfig)
	hub.Must(err)
	route := config.Clusters["paris"]
	route.TLSServerName, route.CertificateAuthorityData = "example.com", slices.Concat(route.CertificateAuthorityData, paris.Config.CAData)
	hub.Must(clientcmd.WriteToFile(*config, admin.Kubeconfig))

	joined := joinParis(admin, "--member-server="+paris.Config.Host, "--timeout=20s")
	joined.OK()
	harness.AssertContains(t, joined.Stderr, "tls-server-name")
}
