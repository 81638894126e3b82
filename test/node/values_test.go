//go:build long

package node_test

import (
	"errors"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// These stories ask which value a pod has, for each way of reading one.

const (
	// shop is the one tenant of a story without waves.
	shop = "shop"
	// renamed is the key that one story moves the value to.
	renamed = "passphrase"
	// pastReload is longer than the two minutes after which a pod that reloads counts as current.
	pastReload = 150 * time.Second
)

func variables(s story) {
	app := s.app(shop, "api", v1alpha1.OnRotationRestart, s.byVariable)
	s.share(shop)
	s.deploy(app)
	s.rotate("")
	s.awaitUnused(app)
	s.assertRestarts(app, 1)
}

// The file changes, but nothing says that the program reads it again.
func volumeWithoutReload(s story) {
	app := s.app(shop, "api", "", s.byVolume)
	s.share(shop)
	s.deploy(app)
	s.rotate("")
	s.awaitValue(app, s.value())
	s.assertNotCurrent(app)

	// The command waits for the rollout, which may take longer than the harness lets a command run. So ignore its exit code: the
	// checks below show whether it worked.
	s.Allotment("restart", "secret/"+s.name, "--yes", "--timeout=60s")
	s.assertRestarts(app, 1)
	s.awaitUnused(app)
}

// The workload's label says that it reloads, but the kubelet never updates a subPath mount.
func subPath(s story) {
	app := s.app(shop, "api", v1alpha1.OnRotationReload, s.bySubPath)
	s.share(shop)
	s.deploy(app)
	s.assertStuck(app, s.rotate(""))

	s.Delete(&s.podsOf(app)[0])
	s.awaitUnused(app)
}

func reload(s story) {
	plain, projected := s.app(shop, "plain", v1alpha1.OnRotationReload, s.byVolume), s.app(shop, "projected", v1alpha1.OnRotationReload, s.byProjection)
	s.share(shop)
	s.Create(s.settings(shop))
	s.deploy(plain, projected)
	s.rotate("")
	s.awaitUnused(plain, projected)
	s.assertRestarts(plain, 0)
	s.assertRestarts(projected, 0)
}

func renamedKey(s story) {
	app := s.app(shop, "api", v1alpha1.OnRotationReload, s.byRequiredKey)
	s.share(shop)
	s.deploy(app)
	old := s.value()
	s.Edit(s.source, func() { s.source.Data = map[string][]byte{renamed: []byte(harness.Value())} })
	s.assertStuck(app, old)
}

func missingSource(s story) {
	app := s.app(shop, "api", v1alpha1.OnRotationReload, s.byProjection)
	s.share(shop)
	s.Create(s.settings(shop))
	s.deploy(app)
	s.Delete(s.settings(shop))
	s.assertStuck(app, s.rotate(""))
}

func immutableCopy(s story) {
	app := s.app(shop, "api", v1alpha1.OnRotationRestart, s.byVariable)
	s.source.Immutable = new(true)
	s.share(shop)
	// Allotment does not call even the first pod current, since its node is older than the copy.
	s.start(app)
	s.Must(s.checkValue(app, s.value()))

	s.T.Log("The rolling restart hands the old value on to the new pod.")
	old, first := s.value(), s.podsOf(app)[0].UID
	s.Delete(s.source)
	s.source.ResourceVersion, s.source.UID, s.source.Data[key] = "", "", []byte(harness.Value())
	s.Create(s.source)
	s.until("the pod to be replaced", func() error {
		s.assertNotCurrent(app)
		pods := s.podsOf(app)
		if len(pods) != 1 || pods[0].UID == first {
			return errors.New("the first pod is still there")
		}
		return allReady(pods)
	})
	s.Must(s.checkValue(app, old))
	s.assertNotCurrent(app)

	s.T.Log("Stopping all its users sheds it.")
	s.Edit(app, func() { app.Spec.Replicas = new(int32(0)) })
	s.awaitUnused()
	s.Edit(app, func() { app.Spec.Replicas = new(int32(1)) })
	s.awaitValue(app, s.value())
}

// assertStuck checks that an app keeps the old value for longer than a reload takes, and that Allotment never calls it current.
func (s story) assertStuck(app *appsv1.Deployment, old string) {
	s.T.Helper()
	s.awaitDelivered()
	s.throughout(pastReload, func() { s.assertNotCurrent(app) })
	s.Must(s.checkValue(app, old))
}

// assertRestarts checks how often an app was restarted. It reads the generation, which counts every change of the spec.
func (s story) assertRestarts(app *appsv1.Deployment, want int64) {
	s.T.Helper()
	s.Get(app)
	if app.Generation-1 != want {
		s.T.Fatalf("%s was changed %d times, want %d", app.Name, app.Generation-1, want)
	}
}

// The team's own Secret, which is no source, changes its metadata and then its value.
func ownSecret(s story) {
	app := s.app(shop, "api", v1alpha1.OnRotationRestartAny, s.byVariable)
	s.source = harness.Secret(app.Namespace, s.name, key+"="+harness.Value())
	s.Create(harness.Namespace(app.Namespace), s.source)
	s.start(app)
	s.awaitValue(app, s.value())
	s.Label(s.source, "team=shop")
	s.AwaitAged(time.Now(), restartDelay+restartDelay/2)
	s.assertRestarts(app, 0)

	s.rotate("")
	s.until("Allotment to call the workload current", func() error {
		if said := s.Allotment("who", "secret/"+s.name, "--namespace", app.Namespace).OK(); !strings.Contains(said, "1 current, 0 old, 0 unknown") {
			return errors.New(said)
		}
		return nil
	})
	s.awaitValue(app, s.value())
	s.assertRestarts(app, 1)
}
