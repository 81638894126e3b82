package standin_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func TestNodeBehavesAsAKubelet(t *testing.T) {
	c := harness.NewFreshCluster(t, controlplane.Options{})
	node, err := standin.Start(t.Context(), c.Config, 0)
	c.Must(err)
	for name, story := range map[string]func(fixture){
		"crash-at-once": crashAtOnce, "late-crash": lateCrash, "no-restart": noRestart, "probe": probe,
		"missing-key": missingKey, "unread-key": unreadKey, "stuck-volumes": stuckVolumes,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			own := *c
			own.T = t
			own.Create(harness.Namespace(name))
			own.AwaitPresent(harness.ServiceAccount(name, "default"))
			story(fixture{&own, node, name})
		})
	}
}

func TestContainerDoesNotStartBeforeItsSecretWasMade(t *testing.T) {
	c := harness.NewFreshCluster(t, controlplane.Options{})
	proxy := harness.NewProxy(t, c.Config)
	node, err := standin.Start(t.Context(), proxy.Config, 0)
	c.Must(err)
	f := fixture{c, node, "slow"}
	c.Create(harness.Namespace(f.namespace))
	c.AwaitPresent(harness.ServiceAccount(f.namespace, "default"))

	slow := proxy.Stall(harness.Match{Verb: "get", Resource: "secrets"})
	db, pod := f.secret("token=good"), f.pod("app", "db")
	c.Create(pod)
	c.AwaitHits(slow, 1)
	c.AwaitAged(time.Now(), time.Second)
	c.Create(db)
	slow.Lift()
	if started := f.await(pod, "to start", isReady).State.Running.StartedAt; started.Before(&db.CreationTimestamp) {
		t.Errorf("it started at %v, with a Secret from %v", started, db.CreationTimestamp)
	}
}

func crashAtOnce(f fixture) {
	db, pod := f.secret("token="+standin.Bad), f.pod("app", "db")
	f.Create(db, pod)
	status := f.await(pod, "to back off", func(s corev1.ContainerStatus) bool {
		if s.Ready {
			f.T.Fatal("it is ready")
		}
		return s.RestartCount > 1 && isWaiting(s, "CrashLoopBackOff")
	})
	f.assertExited(status)
	f.assertExited(f.await(pod, "to show its next exit", func(s corev1.ContainerStatus) bool { return s.State.Terminated != nil }))

	f.Edit(db, func() { db.Data["token"] = []byte("good") })
	f.assertExited(f.await(pod, "to recover", isReady))
	if got := string(f.process(pod).Secrets["db"]["token"]); got != "good" {
		f.T.Errorf("the restarted container has %q", got)
	}
}

func lateCrash(f fixture) {
	pod := f.pod("app", "db")
	f.Create(f.secret("token="+standin.Late+"-1"), pod)
	f.await(pod, "to be ready", isReady)
	status := f.await(pod, "to be ready after its second crash", func(s corev1.ContainerStatus) bool { return s.Ready && s.RestartCount > 1 })
	f.assertExited(status)
	if last := status.LastTerminationState.Terminated; last.FinishedAt.Sub(last.StartedAt.Time) < standin.LateAfter {
		f.T.Errorf("it ran only from %v to %v", last.StartedAt, last.FinishedAt)
	}
}

func noRestart(f fixture) {
	pod := f.pod("app", "db")
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	f.Create(f.secret("token="+standin.Bad), pod)
	f.await(pod, "to fail", func(s corev1.ContainerStatus) bool {
		return pod.Status.Phase == corev1.PodFailed && s.State.Terminated != nil
	})
}

func probe(f fixture) {
	plain, probed, slow := f.pod("plain", "db"), f.pod("probed", "db"), f.pod("slow")
	for _, pod := range []*corev1.Pod{probed, slow} {
		pod.Spec.Containers[0].ReadinessProbe = &corev1.Probe{InitialDelaySeconds: 2, ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}}
	}
	f.Create(f.secret("token="+standin.Unready), plain, probed)
	f.await(plain, "to be ready", isReady)
	f.await(probed, "to run", func(s corev1.ContainerStatus) bool { return s.State.Running != nil })

	created := time.Now()
	f.Create(slow)
	f.await(slow, "to be ready", isReady)
	if time.Since(created) < 2*time.Second {
		f.T.Error("a pod was ready before its first probe")
	}
	f.Get(probed)
	if probed.Status.ContainerStatuses[0].Ready {
		f.T.Error("a pod is ready although its probe fails")
	}
}

func missingKey(f fixture) {
	db, variable, file := f.secret("other=1"), f.podReading("variable", "token"), f.pod("file")
	file.Spec.Volumes = []corev1.Volume{volumeRequiring("db", "token")}
	f.Create(db, variable, file)
	f.await(variable, "to wait", func(s corev1.ContainerStatus) bool { return isWaiting(s, "CreateContainerConfigError") })
	f.await(file, "to wait", func(s corev1.ContainerStatus) bool { return isWaiting(s, "ContainerCreating") })

	f.Edit(db, func() { db.Data["token"] = []byte("good") })
	for _, pod := range []*corev1.Pod{variable, file} {
		if status := f.await(pod, "to start", isReady); status.RestartCount != 0 {
			f.T.Errorf("waiting was counted as %d restarts", status.RestartCount)
		}
	}
}

func unreadKey(f fixture) {
	pod := f.podReading("app", "token")
	f.Create(f.secret("token=good", "other="+standin.Bad), pod)
	f.await(pod, "to be ready", isReady)
}

func stuckVolumes(f fixture) {
	db, settings, pod := f.secret("token=old"), harness.ConfigMap(f.namespace, "settings", "a=1"), f.pod("app")
	pod.Spec.Volumes = []corev1.Volume{
		volumeRequiring("item", "token"),
		{Name: "whole", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db"}}},
		{Name: "projected", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{
			{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}}},
			{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}},
		}}}},
	}
	f.Create(db, settings, pod)
	f.await(pod, "to be ready", isReady)
	awaitFile := func(path, want string) {
		f.AwaitTrue(path+" to be "+want, func() bool { return string(f.process(pod).Files[path]) == want })
	}

	f.Delete(settings)
	f.Edit(db, func() { db.Data = map[string][]byte{"renamed": []byte("new")} })
	awaitFile("whole/renamed", "new")
	if files := f.process(pod).Files; string(files["item/token"]) != "old" || string(files["projected/token"]) != "old" {
		f.T.Errorf("a volume that cannot be built was changed: %q", files)
	}

	f.Create(harness.ConfigMap(f.namespace, "settings"))
	f.Edit(db, func() { db.Data["token"] = []byte("new") })
	awaitFile("item/token", "new")
	awaitFile("projected/token", "new")
	if got := string(f.process(pod).Secrets["db"]["token"]); got != "old" {
		f.T.Errorf("the program has %q, although it has not started again", got)
	}
}

// fixture is one subtest's namespace on the shared node.
type fixture struct {
	*harness.Cluster
	node      *standin.Node
	namespace string
}

func (f fixture) secret(data ...string) *corev1.Secret {
	return harness.Secret(f.namespace, "db", data...)
}

func (f fixture) pod(name string, secrets ...string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: f.namespace, Name: name}, Spec: standin.Template(name, secrets...).Spec}
}

// podReading returns a pod that has one key of db as a variable.
func (f fixture) podReading(name, key string) *corev1.Pod {
	pod := f.pod(name)
	pod.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "VALUE", ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}, Key: key},
	}}}
	return pod
}

func volumeRequiring(volume, key string) corev1.Volume {
	return corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db", Items: []corev1.KeyToPath{{Key: key, Path: key}}}}}
}

func (f fixture) await(pod *corev1.Pod, what string, check func(corev1.ContainerStatus) bool) corev1.ContainerStatus {
	f.T.Helper()
	f.AwaitObject(pod, what, func() bool { return len(pod.Status.ContainerStatuses) > 0 && check(pod.Status.ContainerStatuses[0]) })
	return pod.Status.ContainerStatuses[0]
}

func (f fixture) process(pod *corev1.Pod) standin.Process {
	f.T.Helper()
	for _, p := range f.node.Running() {
		if p.Namespace == pod.Namespace && p.Pod == pod.Name {
			return p
		}
	}
	f.T.Fatalf("%s does not run", pod.Name)
	return standin.Process{}
}

func (f fixture) assertExited(status corev1.ContainerStatus) {
	f.T.Helper()
	if last := status.LastTerminationState.Terminated; last == nil || last.ExitCode == 0 || last.FinishedAt.IsZero() || status.RestartCount == 0 {
		f.T.Fatalf("the status shows no earlier exit: %+v", status)
	}
}

func isReady(s corev1.ContainerStatus) bool { return s.Ready }

func isWaiting(s corev1.ContainerStatus, reason string) bool {
	return s.State.Waiting != nil && s.State.Waiting.Reason == reason
}
