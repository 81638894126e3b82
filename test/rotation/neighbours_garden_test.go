package rotation_test

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/neighbours"
)

var shopsSecrets = harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-shop"}

// runOn starts workloads well after a Secret was written, so that their pods certainly have its value.
func (s story) runOn(secret *corev1.Secret, workloads ...*appsv1.Deployment) {
	s.T.Helper()
	s.AwaitAged(time.Now(), 3*time.Second)
	for _, w := range workloads {
		s.Create(w)
	}
	for _, w := range workloads {
		s.AwaitObject(w, "to run on "+secret.Name, func() bool { return w.Status.AvailableReplicas == 1 })
	}
}

// assertCopyWrites checks how often the controller writes a Secret of the tenant shop because of an act.
func (s story) assertCopyWrites(want int, act func()) {
	s.T.Helper()
	if writes := s.RequestsDuring(act).Matching(shopsSecrets); len(writes) != want {
		s.T.Errorf("want %d writes of a copy, got:\n%s", want, writes)
	}
}

// assertLeftToItsWriter checks that the controller has never written a source, and that its copy has nothing by which
// the source's writer would find, claim or delete it.
func (s story) assertLeftToItsWriter(source *corev1.Secret) {
	s.T.Helper()
	s.AssertNoRequests(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: source.Namespace, Name: source.Name})
	copied := harness.CopyOf(source, "shop")
	s.Get(copied)
	s.AssertUnowned(copied)
	for _, marks := range []map[string]string{copied.Labels, copied.Annotations} {
		for key := range marks {
			if !strings.HasPrefix(key, v1alpha1.Prefix) && key != "force-sync" {
				s.T.Errorf("the copy has the mark %s", key)
			}
		}
	}
}

func TestSecretOfAnExternalSecretIsASource(t *testing.T) {
	s := newStory(t, withRestarts...)
	eso, api := neighbours.InstallExternalSecrets(s.Cluster), harness.Restarting(standin.Deployment("tenant-shop", "api", "db"))
	createTenants(s.Garden, "shop")
	// Without a template, the Secret gets all labels and annotations of the ExternalSecret, kubectl's among them.
	s.Apply(neighbours.ExternalSecretYAML("garden", "db", neighbours.Shared("allotment.dev/tenants: env=shop"), neighbours.ReadAll)).OK()
	db := eso.Refresh("garden", "db")
	s.AwaitCurrent(db, "shop")
	s.runOn(db, api)
	s.assertLeftToItsWriter(db)

	t.Log("A refresh with equal values sends nothing, since nobody has changed the Secret.")
	eso.Refresh("garden", "db")
	s.AssertUnchanged(db)

	t.Log("A forced refresh changes the Secret's annotations. The copy follows, and nothing is restarted.")
	s.assertCopyWrites(1, func() {
		s.Kubectl("annotate", "externalsecret", "db", "-n", "garden", "force-sync=1").OK()
		if db = eso.Refresh("garden", "db"); db.Annotations["force-sync"] != "1" {
			t.Errorf("the Secret has the annotations %v", db.Annotations)
		}
	})

	t.Log("Somebody deletes the Secret, and it is made again with the same values.")
	s.assertCopyWrites(0, func() {
		s.Delete(db)
		db = eso.Refresh("garden", "db")
	})
	s.awaitWorkloads(db, v1alpha1.DeliveryWorkloads{Wanted: 1, Current: 1})
	s.podCluster().assertRestarts(0, api)

	t.Log("The store has a new password.")
	s.assertCopyWrites(1, func() {
		eso.Store["db"]["password"] = harness.Value()
		db = eso.Refresh("garden", "db")
	})
	s.podCluster().awaitRunning(db, api)
	s.podCluster().assertRestarts(1, api)

	t.Log("It has another by the time that the Secret is made again. The copy is updated, and never missing.")
	s.podCluster().letAMinutePass(api)
	s.assertCopyWrites(1, func() {
		eso.Store["db"]["password"] = harness.Value()
		s.Delete(db)
		db = eso.Refresh("garden", "db")
	})
	s.podCluster().awaitRunning(db, api)
	s.podCluster().assertRestarts(2, api)
	s.assertLeftToItsWriter(db)
}

func TestSecretOfACertificateIsASource(t *testing.T) {
	s := newStory(t, withRestarts...)
	certManager := neighbours.InstallCertManager(s.Cluster)
	server, client := harness.Restarting(standin.Deployment("tenant-shop", "server", "tls")), harness.Restarting(standin.Deployment("tenant-shop", "client", "ca"))
	createTenants(s.Garden, "shop")
	const shares = `allotment.dev/tenants: env=shop, allotment.dev/tenants.ca: "*", allotment.dev/keys.ca: ca.crt, allotment.dev/rename.ca: ca`
	describe := func(annotations string) {
		s.Apply(neighbours.CertificateYAML("garden", "tls", "secretTemplate: {"+neighbours.Shared(annotations)+"}")).OK()
	}
	describe(shares)

	t.Log("A temporary certificate has no CA, so a source that shares that key waits for the real one.")
	certManager.IssueTemporary("garden", "tls")
	s.AwaitDelivery("garden", "secret.tls", v1alpha1.ReasonInvalidSource)
	s.AwaitCopies("shop")
	tls := certManager.Issue("garden", "tls")
	s.AwaitCopies("shop", "ca", "tls")
	s.runOn(tls, server, client)
	s.assertLeftToItsWriter(tls)

	t.Log("A new audience in the template is applied with all the data, and changes no copy.")
	s.assertCopyWrites(0, func() {
		describe(strings.Replace(shares, "env=shop", "env", 1))
		tls = certManager.FollowTemplate("garden", "tls")
	})
	s.awaitWorkloads(tls, v1alpha1.DeliveryWorkloads{Wanted: 2, Current: 2})
	s.podCluster().assertRestarts(0, server, client)

	t.Log("A renewal keeps the CA, and so does the issue that follows a deletion. The next key is never shared.")
	for i, before := range []func(){func() {}, func() { s.Delete(tls) }} {
		s.assertCopyWrites(1, func() {
			before()
			tls = certManager.Issue("garden", "tls")
		})
		s.podCluster().awaitRunning(tls, server)
		s.podCluster().assertRestarts(int64(i+1), server)
		s.podCluster().letAMinutePass(server)
	}
	s.podCluster().assertRestarts(0, client)

	t.Log("An issuer that stops giving its CA holds the source, and takes no copy away.")
	s.assertCopyWrites(0, func() {
		certManager.CA = ""
		certManager.Issue("garden", "tls")
		harness.AssertContains(t, harness.DeliveryMessage(s.AwaitDelivery("garden", "secret.tls", v1alpha1.ReasonInvalidSource)), `no key "ca.crt"`)
	})
	s.assertLeftToItsWriter(tls)
}

func TestMarksPutOnANeighboursSecretOutlastItsWrites(t *testing.T) {
	s := newStory(t)
	eso, certManager := neighbours.InstallExternalSecrets(s.Cluster), neighbours.InstallCertManager(s.Cluster)
	createTenants(s.Garden, "shop", "dev")
	s.Apply(neighbours.ExternalSecretYAML("garden", "db", "", neighbours.ReadAll) + neighbours.CertificateYAML("garden", "tls", "")).OK()
	for name, renew := range map[string]func() *corev1.Secret{
		"db": func() *corev1.Secret {
			eso.Store["db"]["password"] = harness.Value()
			return eso.Refresh("garden", "db")
		},
		"tls": func() *corev1.Secret { return certManager.Issue("garden", "tls") },
	} {
		first := renew()
		s.Annotate(first, v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationSoak+"=manual")
		s.Allotment("share", "secret/"+name, "--role", "shared", "--tenants", "env", "--yes").OK()
		s.AwaitCurrent(first, "dev", "shop")
		s.Allotment("wait", "secret/"+name).OK()

		t.Log("A renewal goes through the waves, and a promotion is not lost when the writer comes again.")
		second := renew()
		s.AwaitWave(second, 1, v1alpha1.ReasonAwaitingPromotion)
		assertKeepsValue(s.Garden, first, "shop")
		s.Allotment("promote", "secret/"+name, "--yes").OK()
		s.AwaitCurrent(second, "shop")
		s.assertLeftToItsWriter(second)
	}
}
