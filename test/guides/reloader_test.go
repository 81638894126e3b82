package guides_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// reloaderSteps returns a function that types one of the manual's steps from Reloader, counted from 1.
func reloaderSteps(c *harness.Cluster) func(step int) string {
	c.T.Helper()
	harness.RequireProgram(c.T, "jq")
	page, err := os.ReadFile("../../docs/guides/from-reloader.md")
	root, errRoot := filepath.Abs("../..")
	dir := c.T.TempDir()
	c.Must(errors.Join(err, errRoot, os.Symlink(root+"/examples", dir+"/examples")))
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) != 4 {
		c.T.Fatalf("the manual has %d blocks of commands, and the test follows 4", len(blocks))
	}
	return func(step int) string {
		c.T.Helper()
		typed := strings.TrimSpace(blocks[step-1][1])
		// Helm need not be on the PATH.
		if args, isHelm := strings.CutPrefix(typed, "helm "); isHelm {
			return harness.Helm(c.T, c.Env(), "", strings.Fields(strings.Replace(args, "charts/allotment", chart, 1))...).OK()
		}
		return c.Shell("cd '" + dir + "'\n" + typed).OK()
	}
}

// reloaded returns a Deployment that reads the Secrets db and mail and the ConfigMap flags. In its annotations, "…" stands
// for Reloader's domain, as in the manual.
func reloaded(name string, annotations ...string) *appsv1.Deployment {
	d := standin.Deployment("shop", name, "db", "mail")
	d.Spec.Template.Spec.Volumes = []corev1.Volume{{Name: "flags", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		Sources: []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "flags"}}}},
	}}}}
	for _, annotation := range annotations {
		harness.Annotated(d, strings.Replace(annotation, "…", "reloader.stakater.com", 1))
	}
	return d
}

func TestManualsMigrationFromReloaderKeepsWhatRestartsEachWorkload(t *testing.T) {
	t.Parallel()
	c, withoutRestarts := clusterWithPods(t, "")
	follow := reloaderSteps(c)
	db := harness.Annotated(harness.Secret("shop", "db", "token=first"), "reloader.stakater.com/match=true")
	reloader := standin.Deployment("default", "reloader-reloader")
	c.Create(harness.Namespace("shop"), db, harness.Secret("shop", "mail", "token=first"), harness.ConfigMap("shop", "flags", "beta=off"), reloader)
	c.Create(harness.Annotated(harness.Secret("shop", "noisy", "token=first"), "reloader.stakater.com/ignore=true"))

	onTemplate, withNoisy := reloaded("on-template"), reloaded("with-noisy", "configmap.…/reload=flags", "secret.…/reload=noisy")
	onTemplate.Spec.Template.Annotations = map[string]string{"configmap.reloader.stakater.com/auto": "true"}
	withNoisy.Spec.Template.Spec.Containers = standin.Template("with-noisy", "noisy").Spec.Containers
	const unlabelled = "no label"
	// Each workload has what it must ignore afterwards.
	workloads := map[*appsv1.Deployment]string{
		reloaded("auto", "…/auto=true"):                                     "",
		reloaded("named", "secret.…/reload=ma.*, elsewhere"):                "secret/db,configmap/flags",
		reloaded("excluding", "…/auto=true", "secrets.exclude.…/reload=db"): "secret/db",
		reloaded("searching", "…/search=true"):                              "secret/mail,configmap/flags",
		onTemplate:                                                          "secret/db,secret/mail",
		withNoisy:                                                           "secret/noisy",
		reloaded("off", "…/auto=false"):                                     unlabelled,
	}
	c.AwaitAged(time.Now(), 3*time.Second)
	for d := range workloads {
		c.Create(d)
	}
	c.Kubectl("create", "cronjob", "report", "-n", "shop", "--image=app", "--schedule=0 0 29 2 *").OK()
	c.Kubectl("annotate", "cronjob", "report", "-n", "shop", "reloader.stakater.com/auto=true").OK()
	c.Kubectl("wait", "deployments", "--all", "-n", "shop", "--for=condition=Available").OK()

	follow(1)
	withoutRestarts.Stop()
	deployment := harness.ControllerDeployment()
	c.Get(deployment)
	g := c.StartPod(harness.Binary(t), deployment)
	follow(2)
	c.AwaitObject(reloader, "to be stopped", func() bool { return *reloader.Spec.Replicas == 0 })

	t.Log("A password changes while nobody restarts anything.")
	c.AwaitAged(time.Now(), time.Second)
	c.Rotate(db)
	harness.AssertSays(t, follow(3), `deployment named -n shop: is not restarted for "secret/elsewhere"`, "cronjob report -n shop: is left out")
	follow(4)
	restarted := func(d *appsv1.Deployment) bool {
		return d.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor] != ""
	}
	for d := range workloads {
		if d.Name == "auto" || d.Name == "searching" {
			c.AwaitObject(d, "to be restarted", func() bool { return restarted(d) })
		}
	}
	g.AwaitQuiet()
	for d, want := range workloads {
		c.Get(d)
		got := d.Annotations[v1alpha1.AnnotationIgnoreChanges]
		if d.Labels[v1alpha1.LabelOnRotation] != v1alpha1.OnRotationRestartAny {
			got = unlabelled
		}
		if got != want || restarted(d) != (d.Name == "auto" || d.Name == "searching") {
			t.Errorf("%s ignores %q, want %q; restarted: %t", d.Name, got, want, restarted(d))
		}
	}

	t.Log("A second run finds nothing more to do.")
	follow(3)
	if again := follow(4); again != "" {
		t.Errorf("it printed:\n%s", again)
	}
}
