package rotation_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/neighbours"
)

// followingKey returns a Deployment of the tenant shop that has restart-any, and reads one key of a Secret.
func followingKey(name, secret, key string) *appsv1.Deployment {
	d := harness.Labelled(standin.Deployment("tenant-shop", name), v1alpha1.LabelOnRotation+"="+v1alpha1.OnRotationRestartAny)
	readFromVolume(&d.Spec.Template.Spec, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: secret, Items: []corev1.KeyToPath{{Key: key, Path: key}}}})
	return d
}

// awaitRestart waits until a workload has been restarted, and runs with the Secret as it is now.
func (s story) awaitRestart(d *appsv1.Deployment, secret *corev1.Secret) {
	s.T.Helper()
	s.AwaitObject(d, "to be restarted", func() bool { return d.Generation > 1 })
	s.podCluster().awaitRunning(secret, d)
}

func TestTeamsExternalSecretRestartsOnlyTheReadersOfANewValue(t *testing.T) {
	s := newStory(t, withRestarts...)
	eso, cluster := neighbours.InstallExternalSecrets(s.Cluster), s.podCluster()
	createTenants(s.Garden, "shop")
	s.Apply(neighbours.ExternalSecretYAML("tenant-shop", "db", "", neighbours.ReadAll)).OK()
	db := eso.Refresh("tenant-shop", "db")
	password, user := followingKey("password", "db", "password"), followingKey("user", "db", "user")
	s.runOn(db, password, user)
	s.AwaitQuiet()

	t.Log("A forced refresh changes only metadata, and the store gains a key that nobody reads.")
	s.Kubectl("annotate", "externalsecret", "db", "-n", "tenant-shop", "force-sync=1").OK()
	eso.Refresh("tenant-shop", "db")
	eso.Store["db"]["host"] = harness.Value()
	db = eso.Refresh("tenant-shop", "db")
	s.sitOutTheDelay()
	cluster.assertRestarts(0, password, user)

	t.Log("The Secret is missing for a while, and is made again with the same values.")
	s.Delete(db)
	s.sitOutTheDelay()
	eso.Refresh("tenant-shop", "db")
	s.sitOutTheDelay()
	cluster.assertRestarts(0, password, user)

	t.Log("The store has a new password.")
	eso.Store["db"]["password"] = harness.Value()
	db = eso.Refresh("tenant-shop", "db")
	s.awaitRestart(password, db)
	cluster.letAMinutePass(password)
	cluster.assertRestarts(0, user)

	t.Log("It has a new user by the time that the Secret is made again.")
	s.Delete(db)
	eso.Store["db"]["user"] = harness.Value()
	db = eso.Refresh("tenant-shop", "db")
	s.awaitRestart(user, db)
	cluster.letAMinutePass(user)
	s.sitOutTheDelay()
	cluster.assertRestarts(1, password, user)
	s.AssertUnchanged(db)
}

func TestTeamsCertificateRestartsOnlyTheReadersOfANewValue(t *testing.T) {
	s := newStory(t, withRestarts...)
	certManager, cluster := neighbours.InstallCertManager(s.Cluster), s.podCluster()
	createTenants(s.Garden, "shop")
	s.Apply(neighbours.CertificateYAML("tenant-shop", "tls", "")).OK()
	tls := certManager.Issue("tenant-shop", "tls")
	server, client := followingKey("server", "tls", corev1.TLSCertKey), followingKey("client", "tls", "ca.crt")
	s.runOn(tls, server, client)
	s.AwaitQuiet()

	t.Log("While no controller runs, a new template is applied with all the data. That moves the time in managedFields.")
	s.Kill()
	s.Apply(neighbours.CertificateYAML("tenant-shop", "tls", "secretTemplate: {labels: {team: shop}}")).OK()
	certManager.FollowTemplate("tenant-shop", "tls")
	s.Start(withRestarts...)
	s.sitOutTheDelay()
	cluster.assertRestarts(0, server, client)

	t.Log("A renewal keeps the CA.")
	tls = certManager.Issue("tenant-shop", "tls")
	s.awaitRestart(server, tls)
	cluster.letAMinutePass(server)
	s.sitOutTheDelay()
	cluster.assertRestarts(1, server)

	t.Log("The Secret is deleted to force another. A temporary certificate, which has no CA, comes just before that.")
	s.Delete(tls)
	certManager.IssueTemporary("tenant-shop", "tls")
	tls = certManager.Issue("tenant-shop", "tls")
	s.awaitRestart(server, tls)
	cluster.letAMinutePass(server)
	s.sitOutTheDelay()
	cluster.assertRestarts(2, server)
	cluster.assertRestarts(0, client)
	s.AssertUnchanged(tls)
}
