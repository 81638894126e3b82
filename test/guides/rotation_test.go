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

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

// watchPods plays the programs in the pods of an app until stop is called. Each reads what it needs once, when its pod first
// runs. check is called again and again with what all running pods have read. stop returns how many pods there have been.
func watchPods[T any](c *harness.Cluster, app string, read func(namespace string) T, check func(running []T) error) (stop func() int) {
	ctx, cancel := context.WithCancel(c.Context())
	held, done := map[types.UID]T{}, make(chan struct{})
	look := func() {
		var pods corev1.PodList
		c.List(&pods, client.MatchingLabels{"app": app})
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

func rotateTenantPasswords(r reader) {
	db := vaults.StartPostgres(r.T)
	r.guide.shellSetup = db.ShellSetup()
	r.Apply(r.guide.blocks("yaml")[0]).OK()
	r.Allotment("wait", "secret/orders-db").OK()
	login := func(namespace string) *corev1.Secret {
		copied := harness.Secret(namespace, "orders-db")
		r.Get(copied)
		return copied
	}
	first := map[string]*corev1.Secret{"blog-prod": login("blog-prod"), "shop": login("tenant-shop")}
	for tenant, copied := range first {
		_, err := db.Exec(fmt.Sprintf(`CREATE ROLE "%s"; CREATE ROLE "%s" LOGIN PASSWORD '%s' IN ROLE "%[1]s"`, tenant, copied.Data["username"], copied.Data["password"]))
		r.Must(err)
	}
	r.deploy(standin.Deployment("blog-prod", "orders", "orders-db"), standin.Deployment("tenant-shop", "orders", "orders-db"))

	// A pod may start at any moment, so the copies must work too.
	stop := watchPods(r.Cluster, "orders", login, func(running []*corev1.Secret) (err error) {
		for _, credential := range append(running, login("blog-prod"), login("tenant-shop")) {
			err = errors.Join(err, db.LogIn(credential))
		}
		return err
	})
	r.followGuide()
	if pods := stop(); pods != 4 {
		r.T.Errorf("there have been %d pods, want two before and two after", pods)
	}
	for tenant, copied := range first {
		if db.LogIn(copied) == nil {
			r.T.Errorf("the old password of %s still works", tenant)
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

// webServer returns a Deployment that mounts the ConfigMap ca and the Secret tls.
func webServer(namespace string) *appsv1.Deployment {
	d := standin.Deployment(namespace, "web")
	pod := &d.Spec.Template.Spec
	pod.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "ca", MountPath: "/ca"}, {Name: "tls", MountPath: "/tls"}}
	pod.Volumes = []corev1.Volume{
		{Name: "ca", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "ca"}}}},
		{Name: "tls", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "tls"}}},
	}
	return d
}

func rollOverACA(r reader) {
	oldCertificate, oldKey, oldCA := newCertificate(r.T)
	certificate, key, ca := newCertificate(r.T)
	r.guide.files = map[string][]byte{"old-ca.pem": oldCA, "new-ca.pem": ca, "new.crt": certificate, "new.key": key}
	// The sources come from `kubectl apply`, like the one in production.md. That is the case in which a later apply can strip their labels.
	const marks = "namespace: garden, labels: {allotment.dev/role: tls}, annotations: {allotment.dev/tenants: env=prod}"
	r.Apply(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: ca, %s}, data: {ca.pem: %q}}", marks, oldCA)).OK()
	r.Apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, metadata: {name: tls, %s}, stringData: {tls.crt: %q, tls.key: %q}}",
		marks, oldCertificate, oldKey)).OK()
	r.Allotment("wait", "secret/tls").OK()
	r.Allotment("wait", "configmap/ca").OK()
	r.deploy(webServer("blog-prod"), webServer("shop-prod"))

	type files struct{ trusted, served []byte }
	var last []files
	stop := watchPods(r.Cluster, "web", func(namespace string) files {
		bundle, secret := harness.ConfigMap(namespace, "ca"), harness.Secret(namespace, "tls")
		r.Get(bundle)
		r.Get(secret)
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
	r.followGuide()
	stop()
	if len(last) != 2 || slices.ContainsFunc(last, func(f files) bool { return !bytes.Equal(f.trusted, ca) || !bytes.Equal(f.served, certificate) }) {
		r.T.Errorf("of %d pods, not all trust the new CA alone and serve its certificate", len(last))
	}
}
