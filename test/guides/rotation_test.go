package guides_test

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

// watchPods plays the programs in the tenants' pods until stop is called. Each reads what it needs once, when its pod first
// runs. check is called again and again with what all running pods have read. stop returns how many pods there have been.
func watchPods[T any](c *harness.Cluster, read func(namespace string) T, check func(running []T) error) (stop func() int) {
	ctx, cancel := context.WithCancel(c.Context())
	held, done := map[types.UID]T{}, make(chan struct{})
	look := func() {
		var pods corev1.PodList
		c.List(&pods, client.MatchingLabels{"app": "api"})
		var running []T
		for _, pod := range pods.Items {
			if _, known := held[pod.UID]; !known {
				held[pod.UID] = read(pod.Namespace)
			}
			running = append(running, held[pod.UID])
		}
		if err := check(running); err != nil {
			c.T.Error(err)
			cancel()
		}
	}
	look()
	go func() {
		defer close(done)
		wait.Until(look, 100*time.Millisecond, ctx.Done())
	}()
	return func() int {
		cancel()
		<-done
		look()
		return len(held)
	}
}

func TestRotatingPerTenantPasswords(t *testing.T) {
	t.Parallel()
	db, guide := vaults.StartPostgres(t), readGuide(t, "tenant-passwords.md")
	guide.shellSetup = db.ShellSetup()
	c, controller := clusterWithPods(t)
	c.Apply(guide.blocks("yaml")[0]).OK()
	c.Create(harness.Folder("teams", ""), harness.Child("blog", "teams"), harness.Child("shop", "teams"))
	c.AwaitReady("blog", "shop")
	c.Allotment("wait", "secret/db").OK()
	login := func(namespace string) *corev1.Secret {
		copied := harness.Secret(namespace, "db")
		c.Get(copied)
		return copied
	}
	first := map[string]*corev1.Secret{"blog": login("tenant-blog"), "shop": login("tenant-shop")}
	for tenant, copied := range first {
		_, err := db.Exec(fmt.Sprintf(`CREATE ROLE %s; CREATE ROLE "%s" LOGIN PASSWORD '%s' IN ROLE %[1]s`, tenant, copied.Data["username"], copied.Data["password"]))
		c.Must(err)
	}
	deploy(c, exampleApp(t))

	// A pod may start at any moment, so the copies must work too.
	stop := watchPods(c, login, func(running []*corev1.Secret) (err error) {
		for _, credential := range append(running, login("tenant-blog"), login("tenant-shop")) {
			err = errors.Join(err, db.LogIn(credential))
		}
		return err
	})
	guide.follow(c, controller)
	if pods := stop(); pods != 4 {
		t.Errorf("there have been %d pods, want two before and two after", pods)
	}
	for tenant, copied := range first {
		if db.LogIn(copied) == nil {
			t.Errorf("the old password of %s still works", tenant)
		}
	}
}

// newCertificate returns a server's certificate and key, and the CA that has signed it.
func newCertificate(t *testing.T) (certificate, key, ca []byte) {
	t.Helper()
	chain, key, err := certutil.GenerateSelfSignedCertKey("example.com", nil, nil)
	harness.Must(t, err)
	leaf, ca := pem.Decode(chain)
	return pem.EncodeToMemory(leaf), key, ca
}

const appWithCertificates = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers: [{name: api, image: api, volumeMounts: [{name: ca, mountPath: /ca}, {name: tls, mountPath: /tls}]}]
      volumes: [{name: ca, configMap: {name: ca}}, {name: tls, secret: {secretName: tls}}]`

func TestRollingOverACA(t *testing.T) {
	t.Parallel()
	oldCertificate, oldKey, oldCA := newCertificate(t)
	certificate, key, ca := newCertificate(t)
	guide := readGuide(t, "ca-rollover.md")
	guide.files = map[string][]byte{"old-ca.pem": oldCA, "new-ca.pem": ca, "new.crt": certificate, "new.key": key}
	c, controller := clusterWithPods(t)
	tls := harness.Source("tls", "tls.crt="+string(oldCertificate), "tls.key="+string(oldKey))
	tls.Type = corev1.SecretTypeTLS
	c.Create(tls, harness.WithRole(harness.ConfigMap(harness.GardenNamespace, "ca", "ca.pem="+string(oldCA)), "ca"), harness.Tenant("blog"), harness.Tenant("shop"))
	c.AwaitReady("blog", "shop")
	c.Allotment("wait", "secret/tls").OK()
	c.Allotment("wait", "configmap/ca").OK()
	deploy(c, appWithCertificates)

	type files struct{ trusted, served []byte }
	var last []files
	stop := watchPods(c, func(namespace string) files {
		bundle, secret := harness.ConfigMap(namespace, "ca"), harness.Secret(namespace, "tls")
		c.Get(bundle)
		c.Get(secret)
		return files{[]byte(bundle.Data["ca.pem"]), secret.Data["tls.crt"]}
	}, func(running []files) error {
		last = running
		for _, caller := range running {
			roots, rootsErr := certutil.NewPoolFromBytes(caller.trusted)
			for _, server := range running {
				served, err := certutil.ParseCertsPEM(server.served)
				if err := errors.Join(rootsErr, err); err != nil {
					return err
				}
				if _, err := served[0].Verify(x509.VerifyOptions{Roots: roots}); err != nil {
					return fmt.Errorf("one pod does not trust another: %w", err)
				}
			}
		}
		return nil
	})
	guide.follow(c, controller)
	stop()
	if len(last) != 2 || slices.ContainsFunc(last, func(f files) bool { return !bytes.Equal(f.trusted, ca) || !bytes.Equal(f.served, certificate) }) {
		t.Errorf("of %d pods, not all trust the new CA alone and serve its certificate", len(last))
	}
}
