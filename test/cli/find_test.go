package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

// leaked starts with the canary, so the harness fails any command that prints it. It is also a valid name.
const leaked = harness.Canary + "leaked"

type findAnswer struct {
	Searched []struct {
		Name    string
		Aliases []string
	}
	Found  []findEntry
	Unread []findEntry
}

type findEntry struct {
	Cluster, Namespace, Kind, Name, Field, Key, Form string
	Pods                                             []struct{ Name string }
}

func (e findEntry) String() string {
	words := []string{e.Cluster, e.Namespace, e.Kind, e.Name, e.Field, e.Key, e.Form}
	for _, pod := range e.Pods {
		words = append(words, "@"+pod.Name)
	}
	return harness.CollapseSpaces(strings.Join(words, " "))
}

func find(c *harness.Cluster, value string, args ...string) harness.Result {
	c.T.Helper()
	return c.AllotmentWithInput(value+"\n", append([]string{"find", "--value-file=-"}, args...)...)
}

func assertEntries(t *testing.T, entries []findEntry, want ...string) {
	t.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, e.String())
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("the places differ (-want +got):\n%s", diff)
	}
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func inJSON(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

// helmRecord is what Helm stores under the key "release".
func helmRecord(manifest string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprintf(w, `{"name":"shop","manifest":%s}`, inJSON(strings.Repeat("# Source: shop\n", 20)+manifest))
	_ = w.Close()
	return inBase64(packed.String())
}

// workloadsWith returns a workload of each kind, whose one container has these fields.
func workloadsWith(fields string) string {
	template := `template: {metadata: {labels: {app: a}}, spec: {restartPolicy: %s, containers: [{name: app, image: app, ` + strings.ReplaceAll(fields, "%", "%%") + `}]}}`
	lasting, ending := fmt.Sprintf(template, "Always"), fmt.Sprintf(template, "Never")
	selecting := "selector: {matchLabels: {app: a}}, " + lasting
	var all strings.Builder
	for _, w := range [][3]string{
		{"apps/v1", "Deployment", selecting},
		{"apps/v1", "ReplicaSet", selecting},
		{"apps/v1", "StatefulSet", selecting},
		{"apps/v1", "DaemonSet", selecting},
		{"argoproj.io/v1alpha1", "Rollout", selecting},
		{"v1", "ReplicationController", lasting},
		{"batch/v1", "Job", ending},
		{"batch/v1", "CronJob", "schedule: '@daily', jobTemplate: {spec: {" + ending + "}}"},
	} {
		fmt.Fprintf(&all, "---\n{apiVersion: %s, kind: %s, metadata: {namespace: shop, name: a}, spec: {%s}}\n", w[0], w[1], w[2])
	}
	return all.String()
}

func TestFindNamesEveryPlaceOnAClusterWithoutAllotment(t *testing.T) {
	t.Parallel()
	const password = harness.Canary + `p@ss/w"ord`
	c := harness.NewFreshCluster(t, controlplane.Options{NoCRDs: true})
	c.Create(harness.Namespace("shop"), harness.Secret("shop", "near", "password="+password[:len(password)-1]+"e"))
	harness.AssertSays(t, find(c, password).OK(), "The value is nowhere in the", "objects searched in allotment.")

	c.InstallRollouts()
	c.AwaitTrue("Rollouts to be served", func() bool { return c.Kubectl("get", "rollouts").ExitCode == 0 })
	c.KubectlWithInput(workloadsWith(`args: [run, `+inJSON("--password="+password)+`]`), "create", "-f", "-").OK()
	c.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {namespace: shop, name: by-reference}, spec: {workloadRef: {name: a}}}`).OK()
	c.Apply(`{apiVersion: v1, kind: Secret, metadata: {namespace: shop, name: applied}, data: {old: ` + inBase64(password) + `}}`).OK()
	c.Kubectl("patch", "secret", "applied", "-n", "shop", "-p", `{"stringData": {"old": "changed"}}`).OK()
	settings := harness.ConfigMap("shop", "settings", "url=postgres://app:"+url.QueryEscape(password)+"@db", "other=1")
	settings.BinaryData = map[string][]byte{"store": []byte("\x00\xff" + password)}
	release := helmRecord("kind: Secret\ndata:\n  password: " + inBase64(password) + "\n")
	c.Create(
		harness.Annotated(harness.Secret("shop", "db", "password="+password, "user=app"), `config={"password":`+inJSON(password)+"}"),
		harness.Secret("shop", "pull", `.dockerconfigjson={"auths":{"r.example":{"auth":"`+inBase64("bot:"+password)+`"}}}`),
		harness.Labelled(harness.Secret("shop", "release.v1", "release="+release), "owner=helm"),
		harness.Annotated(harness.ConfigMap("shop", "release.v1", "release="+release), "note="+password), settings,
	)

	c.RunningPod("shop", "all-keys", "db", nil)
	finished := c.RunningPod("shop", "finished", "db", nil)
	finished.Status.Phase = corev1.PodSucceeded
	c.Must(c.Client.Status().Update(c.Context(), finished))
	c.Apply(`{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: one-key}, spec: {imagePullSecrets: [{name: pull}], containers: [{name: app, image: app, env: [
  {name: USER, valueFrom: {secretKeyRef: {name: db, key: user}}}, {name: URL, valueFrom: {configMapKeyRef: {name: settings, key: url}}}]}]}}`).OK()
	set := standin.StatefulSet("shop", "a")
	c.Get(set)
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "a-0"}, Spec: set.Spec.Template.Spec}
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "StatefulSet", Name: "a", UID: set.UID, Controller: new(true)}}
	pod.Spec.InitContainers = []corev1.Container{{Name: "init", Image: "app", Command: []string{password}}}
	pod.Spec.Containers[0].LivenessProbe = &corev1.Probe{ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"ping", "-p" + password}}}}
	c.Create(pod)
	pod.Spec.EphemeralContainers = []corev1.EphemeralContainer{{EphemeralContainerCommon: corev1.EphemeralContainerCommon{
		Name: "debug", Image: "app", Env: []corev1.EnvVar{{Name: "PASSWORD", Value: password}},
	}}}
	c.Must(c.Client.SubResource("ephemeralcontainers").Update(c.Context(), pod))

	proxy := harness.NewProxy(t, c.Config)
	answer := decode[findAnswer](t, assertExit(t, 1, find(c.Through(proxy.Config), password, "-o", "json")))
	want := []string{
		"allotment shop Secret db data password as it is @all-keys",
		"allotment shop Secret db annotations config JSON-escaped",
		"allotment shop Secret applied annotations kubectl.kubernetes.io/last-applied-configuration base64",
		"allotment shop Secret pull data .dockerconfigjson base64 @one-key",
		"allotment shop Secret release.v1 data release base64 > gzip > base64",
		"allotment shop ConfigMap release.v1 data release base64 > gzip > base64",
		"allotment shop ConfigMap release.v1 annotations note as it is",
		"allotment shop ConfigMap settings data url percent-encoded @one-key",
		"allotment shop ConfigMap settings binaryData store inside text",
		"allotment shop StatefulSet a containers[app].args 1 inside text @a-0",
		"allotment shop Pod a-0 containers[app].args 1 inside text @a-0",
		"allotment shop Pod a-0 containers[app].livenessProbe.exec.command 1 inside text @a-0",
		"allotment shop Pod a-0 initContainers[init].command 0 as it is @a-0",
		"allotment shop Pod a-0 ephemeralContainers[debug].env PASSWORD as it is @a-0",
	}
	for _, kind := range []string{"Deployment", "ReplicaSet", "DaemonSet", "Rollout", "ReplicationController", "Job", "CronJob"} {
		want = append(want, "allotment shop "+kind+" a containers[app].args 1 inside text")
	}
	assertEntries(t, answer.Found, want...)
	for _, request := range proxy.Requests(harness.Match{}) {
		if request.Verb != "get" && request.Verb != "list" {
			t.Errorf("find has sent %s", request)
		}
	}

	file := writeFile(t, filepath.Join(t.TempDir(), "old.txt"), "\uFEFF"+password+"\r\n")
	result := c.AllotmentWithRaceDetector("find", "--value-file", file)
	harness.AssertSays(t, assertExit(t, 1, result), "The value is in 21 places.", "allotment shop Secret db data[password] as it is all-keys", "Secret release.v1 Helm's record")
	assertOmits(t, result.Stderr, "error")
	harness.AssertSays(t, find(c, password, "-n", "default").OK(), "nowhere", "in the namespace default of allotment")
	harness.AssertSays(t, assertExit(t, 1, find(c, password+"  ")), "The value is in 21 places.")
	harness.AssertSays(t, find(c, "unheard ").Stderr, "note: the value starts or ends with a space")
	harness.AssertSays(t, find(c, "unheard ", "-o", "json").OK(), `"notes": [ "the value starts or ends with a space`)
	harness.AssertSays(t, assertExit(t, 2, find(c, password, "-n", "shpo")), "shpo everything: there is no such namespace")

	c.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {namespace: default, name: odd}, spec: {template: {spec: {containers: none}}}}`).OK()
	harness.AssertSays(t, assertExit(t, 2, find(c, password, "-n", "default")), "Rollout odd: its template is not that of a pod")
}

func TestFindSeesWhatHelmKeepsOfAnEarlierRelease(t *testing.T) {
	t.Parallel()
	c, chart := harness.NewCluster(t), t.TempDir()
	writeFile(t, filepath.Join(chart, "Chart.yaml"), "{apiVersion: v2, name: shop, version: 1.0.0}")
	// The value is put together in the template, so the record has it only in the manifest's base64.
	writeFile(t, filepath.Join(chart, "templates", "db.yaml"),
		"apiVersion: v1\nkind: Secret\nmetadata: {name: {{ .Release.Name }} }\ndata:\n  key: {{ print `"+harness.Canary+"` .Values.end | b64enc }}\n")
	c.Create(harness.Namespace("shop"))
	for _, driver := range []string{"secret", "configmap"} {
		for _, values := range []string{"end: leaked", "end: fresh"} {
			harness.Helm(t, append(c.Env(), "HELM_DRIVER="+driver), values, "upgrade", "--install", driver, chart, "--namespace=shop", "--values=-").OK()
		}
	}
	assertEntries(t, decode[findAnswer](t, assertExit(t, 1, find(c, leaked, "-o", "json"))).Found,
		"allotment shop Secret sh.helm.release.v1.secret.v1 data release base64 > gzip > base64",
		"allotment shop ConfigMap sh.helm.release.v1.configmap.v1 data release base64 > gzip > base64")
}

func TestFindNamesThePodsWhoseVolumesReadASecret(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Namespace("shop"), harness.Namespace("storage"), harness.Secret("storage", "share", "key="+leaked))
	c.AwaitPresent(harness.ServiceAccount("shop", "default"))
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "files"}, Spec: corev1.PersistentVolumeSpec{
		Capacity:    corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")},
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		ClaimRef:    &corev1.ObjectReference{Namespace: "shop", Name: "files"},
		PersistentVolumeSource: corev1.PersistentVolumeSource{CSI: &corev1.CSIPersistentVolumeSource{
			Driver: "files.example", VolumeHandle: "1", NodePublishSecretRef: &corev1.SecretReference{Namespace: "storage", Name: "share"},
		}},
	}}
	c.Create(volume)
	c.Edit(volume, func() { volume.Finalizers = nil })
	c.Apply(`{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: web},
  spec: {containers: [{name: app, image: app}], volumes: [{name: files, persistentVolumeClaim: {claimName: files}}]}}`).OK()
	harness.AssertSays(t, assertExit(t, 1, find(c, leaked)), "storage Secret share data[key] as it is shop/web")
}

func TestFindNeverPrintsTheValue(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	encoded := strings.TrimRight(inBase64(leaked), "=")
	c.Create(harness.Namespace(leaked), harness.Secret(leaked, leaked, leaked+"="+leaked, encoded+"="+leaked), harness.Secret(leaked, "x-"+leaked, "release="+helmRecord("")[:40]))
	c.RunningPod(leaked, leaked+"-0", leaked, nil)
	for _, args := range [][]string{{}, {"-o", "json"}, {"-o", "yaml"}, {"-n", leaked}, {"--context", leaked}, {"--kubeconfig", leaked}} {
		result := find(c, leaked, args...)
		assertExit(t, 2, result)
		harness.AssertContains(t, result.Stdout+result.Stderr, "[redacted]")
		assertOmits(t, result.Stdout+result.Stderr, encoded)
	}
	for args, want := range map[string]string{
		leaked:                                "the value is never an argument",
		"-x" + leaked:                         "a flag is unknown",
		"--value-file " + leaked:              "no such file or directory",
		"":                                    "there is no value to find",
		"--value-file -":                      "fewer than 8 bytes",
		"--all-contexts --token=1":            "[all-contexts token]",
		"--value-file - --all-contexts -o xy": "a flag is unknown or has no valid setting",
	} {
		result := c.AllotmentWithInput("1234567\n", append([]string{"find"}, strings.Fields(args)...)...)
		assertExit(t, 2, result)
		harness.AssertContains(t, result.Stderr, want)
	}
}

func TestFindLooksWhereAHurriedCleanUpLeavesTheValue(t *testing.T) {
	t.Parallel()
	c := harness.NewCluster(t)
	c.Create(harness.Namespace("shop"))
	c.Apply(strings.ReplaceAll(`{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: api}, spec: {selector: {matchLabels: {app: a}},
  template: {metadata: {labels: {app: a}, annotations: {note: VALUE}}, spec: {volumes: [{name: share, csi: {driver: smb, volumeAttributes: {password: VALUE}}}],
    containers: [{name: app, image: app, readinessProbe: {httpGet: {port: 80, path: "/ready?token=VALUE", httpHeaders: [{name: Authorization, value: Bearer VALUE}]}}}]}}}}`,
		"VALUE", leaked)).OK()
	var answer findAnswer
	c.Must(json.Unmarshal([]byte(find(c, inBase64(leaked), "-A", "-o", "json").Stdout), &answer))
	var places []string
	for _, e := range answer.Found {
		places = append(places, e.Field+" "+e.Key)
	}
	if diff := cmp.Diff([]string{
		"annotations " + corev1.LastAppliedConfigAnnotation, "containers[app].readinessProbe.httpGet path", "containers[app].readinessProbe.httpGet.httpHeaders Authorization",
		"template.annotations note", "volumes[share].csi.volumeAttributes password",
	}, places); diff != "" {
		t.Errorf("the places differ (-want +got):\n%s", diff)
	}
	find(c, leaked, "--value-file=-").Fails("more than once")
}
