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
	for name, story := range map[string]func(bench){
		"crash-at-once": crashAtOnce, "late-crash": lateCrash, "no-restart": noRestart, "probe": probe,
		"missing-key": missingKey, "unread-key": unreadKey, "stuck-volumes": stuckVolumes,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			own := *c
			own.T = t
			own.Create(harness.Namespace(name))
			own.AwaitPresent(harness.ServiceAccount(name, "default"))
			story(bench{&own, node, name})
		})
	}
}

func TestContainerDoesNotStartBeforeItsSecretWasMade(t *testing.T) {
	c := harness.NewFreshCluster(t, controlplane.Options{})
	proxy := harness.NewProxy(t, c.Config)
	node, err := standin.Start(t.Context(), proxy.Config, 0)
	c.Must(err)
	b := bench{c, node, "slow"}
	c.Create(harness.Namespace(b.namespace))
	c.AwaitPresent(harness.ServiceAccount(b.namespace, "default"))

	slow, db, pod := proxy.Stall(harness.Match{Verb: "get", Resource: "secrets"}), b.secret("token=good"), b.pod("app", "db")
	c.Create(pod)
	c.AwaitHits(slow, 1)
	c.AwaitAged(time.Now(), time.Second)
	c.Create(db)
	slow.Lift()
	if started := b.await(pod, "to start", isReady).State.Running.StartedAt; started.Before(&db.CreationTimestamp) {
		t.Errorf("it started at %v, with a Secret from %v", started, db.CreationTimestamp)
	}
}

func crashAtOnce(b bench) {
	db, pod := b.secret("token="+standin.Bad), b.pod("app", "db")
	b.Create(db, pod)
	status := b.await(pod, "to back off", func(s corev1.ContainerStatus) bool {
		if s.Ready {
			b.T.Fatal("it is ready")
		}
		return s.RestartCount > 1 && waits(s, "CrashLoopBackOff")
	})
	b.assertExited(status)
	b.assertExited(b.await(pod, "to show its next exit", func(s corev1.ContainerStatus) bool { return s.State.Terminated != nil }))

	b.Edit(db, func() { db.Data["token"] = []byte("good") })
	b.assertExited(b.await(pod, "to recover", isReady))
	if got := string(b.process(pod).Secrets["db"]["token"]); got != "good" {
		b.T.Errorf("the restarted container has %q", got)
	}
}

func lateCrash(b bench) {
	pod := b.pod("app", "db")
	b.Create(b.secret("token="+standin.Late+"-1"), pod)
	b.await(pod, "to be ready", isReady)
	status := b.await(pod, "to be ready after its second crash", func(s corev1.ContainerStatus) bool { return s.Ready && s.RestartCount > 1 })
	b.assertExited(status)
	if last := status.LastTerminationState.Terminated; last.FinishedAt.Sub(last.StartedAt.Time) < standin.LateAfter {
		b.T.Errorf("it ran only from %v to %v", last.StartedAt, last.FinishedAt)
	}
}

func noRestart(b bench) {
	pod := b.pod("app", "db")
	pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	b.Create(b.secret("token="+standin.Bad), pod)
	b.await(pod, "to fail", func(s corev1.ContainerStatus) bool {
		return pod.Status.Phase == corev1.PodFailed && s.State.Terminated != nil
	})
}

func probe(b bench) {
	plain, probed, slow := b.pod("plain", "db"), b.pod("probed", "db"), b.pod("slow")
	for _, pod := range []*corev1.Pod{probed, slow} {
		pod.Spec.Containers[0].ReadinessProbe = &corev1.Probe{InitialDelaySeconds: 2, ProbeHandler: corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}}
	}
	b.Create(b.secret("token="+standin.Unready), plain, probed)
	b.await(plain, "to be ready", isReady)
	b.await(probed, "to run", func(s corev1.ContainerStatus) bool { return s.State.Running != nil })

	created := time.Now()
	b.Create(slow)
	if b.await(slow, "to be ready", isReady); time.Since(created) < 2*time.Second {
		b.T.Error("a pod was ready before its first probe")
	}
	if b.Get(probed); probed.Status.ContainerStatuses[0].Ready {
		b.T.Error("a pod is ready although its probe fails")
	}
}

func missingKey(b bench) {
	db, variable, file := b.secret("other=1"), b.reading("variable", "token"), b.pod("file")
	file.Spec.Volumes = []corev1.Volume{requiring("db", "token")}
	b.Create(db, variable, file)
	b.await(variable, "to wait", func(s corev1.ContainerStatus) bool { return waits(s, "CreateContainerConfigError") })
	b.await(file, "to wait", func(s corev1.ContainerStatus) bool { return waits(s, "ContainerCreating") })

	b.Edit(db, func() { db.Data["token"] = []byte("good") })
	for _, pod := range []*corev1.Pod{variable, file} {
		if status := b.await(pod, "to start", isReady); status.RestartCount != 0 {
			b.T.Errorf("waiting was counted as %d restarts", status.RestartCount)
		}
	}
}

func unreadKey(b bench) {
	pod := b.reading("app", "token")
	b.Create(b.secret("token=good", "other="+standin.Bad), pod)
	b.await(pod, "to be ready", isReady)
}

func stuckVolumes(b bench) {
	db, settings, pod := b.secret("token=old"), harness.ConfigMap(b.namespace, "settings", "a=1"), b.pod("app")
	pod.Spec.Volumes = []corev1.Volume{
		requiring("item", "token"),
		{Name: "whole", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db"}}},
		{Name: "projected", VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{
			{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}}},
			{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}},
		}}}},
	}
	b.Create(db, settings, pod)
	b.await(pod, "to be ready", isReady)
	awaitFile := func(path, want string) {
		b.AwaitTrue(path+" to be "+want, func() bool { return string(b.process(pod).Files[path]) == want })
	}

	b.Delete(settings)
	b.Edit(db, func() { db.Data = map[string][]byte{"renamed": []byte("new")} })
	awaitFile("whole/renamed", "new")
	if files := b.process(pod).Files; string(files["item/token"]) != "old" || string(files["projected/token"]) != "old" {
		b.T.Errorf("a volume that cannot be built was changed: %q", files)
	}

	b.Create(harness.ConfigMap(b.namespace, "settings"))
	b.Edit(db, func() { db.Data["token"] = []byte("new") })
	awaitFile("item/token", "new")
	awaitFile("projected/token", "new")
	if got := string(b.process(pod).Secrets["db"]["token"]); got != "old" {
		b.T.Errorf("the program has %q, although it has not started again", got)
	}
}

// bench is one story's namespace on the shared node.
type bench struct {
	*harness.Cluster
	node      *standin.Node
	namespace string
}

func (b bench) secret(data ...string) *corev1.Secret {
	return harness.Secret(b.namespace, "db", data...)
}

func (b bench) pod(name string, secrets ...string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: b.namespace, Name: name}, Spec: standin.Template(name, secrets...).Spec}
}

// reading returns a pod that has one key of db as a variable.
func (b bench) reading(name, key string) *corev1.Pod {
	pod := b.pod(name)
	pod.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "VALUE", ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "db"}, Key: key},
	}}}
	return pod
}

func requiring(volume, key string) corev1.Volume {
	return corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "db", Items: []corev1.KeyToPath{{Key: key, Path: key}}}}}
}

func (b bench) await(pod *corev1.Pod, what string, check func(corev1.ContainerStatus) bool) corev1.ContainerStatus {
	b.T.Helper()
	b.AwaitObject(pod, what, func() bool { return len(pod.Status.ContainerStatuses) > 0 && check(pod.Status.ContainerStatuses[0]) })
	return pod.Status.ContainerStatuses[0]
}

func (b bench) process(pod *corev1.Pod) standin.Process {
	b.T.Helper()
	for _, p := range b.node.Running() {
		if p.Namespace == pod.Namespace && p.Pod == pod.Name {
			return p
		}
	}
	b.T.Fatalf("%s does not run", pod.Name)
	return standin.Process{}
}

func (b bench) assertExited(status corev1.ContainerStatus) {
	b.T.Helper()
	if last := status.LastTerminationState.Terminated; last == nil || last.ExitCode == 0 || last.FinishedAt.IsZero() || status.RestartCount == 0 {
		b.T.Fatalf("the status shows no earlier exit: %+v", status)
	}
}

func isReady(s corev1.ContainerStatus) bool { return s.Ready }

func waits(s corev1.ContainerStatus, reason string) bool {
	return s.State.Waiting != nil && s.State.Waiting.Reason == reason
}
