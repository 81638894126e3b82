package rotation

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func restarted() corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{v1alpha1.AnnotationRestartedFor: world.StampOf(now).String()}}}
}

func deployment(generation int64, replicas, updated, available int32, progress string) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Generation: generation},
		Spec:       appsv1.DeploymentSpec{Replicas: new(int32(2)), ProgressDeadlineSeconds: new(int32(3600)), Template: restarted()},
		Status: appsv1.DeploymentStatus{ObservedGeneration: 1, Replicas: replicas, UpdatedReplicas: updated, AvailableReplicas: available, Conditions: []appsv1.DeploymentCondition{
			{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue}, {Type: appsv1.DeploymentProgressing, Reason: progress, LastUpdateTime: metav1.NewTime(now), LastTransitionTime: metav1.NewTime(now)},
		}},
	}
}

func TestHowARolloutStands(t *testing.T) {
	stuck := &appsv1.StatefulSet{Spec: appsv1.StatefulSetSpec{Template: restarted()}}
	untimed := deployment(1, 2, 2, 0, "NewReplicaSetAvailable")
	untimed.Status.Conditions[1].LastUpdateTime = metav1.NewTime(now.Add(-time.Minute))
	for name, c := range map[string]struct {
		object          kinds.Object
		after           time.Duration
		rolling, failed bool
	}{
		"done":                            {deployment(1, 2, 2, 2, "NewReplicaSetAvailable"), 0, false, false},
		"done, and then it lost a pod":    {deployment(1, 2, 2, 1, "NewReplicaSetAvailable"), 0, false, false},
		"the patch is not observed":       {deployment(2, 2, 2, 2, "NewReplicaSetAvailable"), 0, true, false},
		"old pods keep it available":      {deployment(1, 4, 2, 2, "ReplicaSetUpdated"), 20 * time.Minute, true, false},
		"past its deadline":               {deployment(1, 3, 1, 2, "ProgressDeadlineExceeded"), 0, false, true},
		"the failure is an earlier one's": {deployment(2, 3, 1, 2, "ProgressDeadlineExceeded"), 0, true, false},
		"Recreate waits for the old pods": {deployment(1, 0, 0, 0, "NewReplicaSetAvailable"), 0, true, false},
		"and they never stop":             {deployment(1, 0, 0, 0, "NewReplicaSetAvailable"), time.Hour, false, true},
		"the finish is an earlier one's":  {untimed, 0, true, false},
		"and no pod turns ready":          {untimed, time.Hour, false, true},
		"a StatefulSet in time":           {stuck, 9 * time.Minute, true, false},
		"a StatefulSet after ten minutes": {stuck, 10 * time.Minute, false, true},
	} {
		w, at := ReadWorkload(c.object, now), now.Add(c.after)
		if w.Restarting(at) != c.rolling || w.Failed(at) != c.failed {
			t.Errorf("%s: rolling is %t, and failed %t", name, w.Restarting(at), w.Failed(at))
		}
	}
}

func TestDeadlineCountsFromTheLastProgress(t *testing.T) {
	var w *Workload
	for updated := range int32(5) {
		at := now.Add(time.Duration(updated) * 9 * time.Minute)
		next := ReadWorkload(&appsv1.DaemonSet{Spec: appsv1.DaemonSetSpec{Template: restarted()}, Status: appsv1.DaemonSetStatus{DesiredNumberScheduled: 9, UpdatedNumberScheduled: min(updated, 2)}}, at)
		next.Remember(w, at)
		if w = next; w.Failed(at) != (updated == 4) {
			t.Errorf("after %s, failed is %t", at.Sub(now), w.Failed(at))
		}
	}
	if patient := ReadWorkload(deployment(1, 3, 1, 2, "ReplicaSetUpdated"), now); !patient.HasSlot(now.Add(9*time.Minute)) || patient.HasSlot(now.Add(10*time.Minute)) {
		t.Error("a rollout with an hour's deadline should keep its slot for ten minutes")
	}
}

func TestNewRolloutDoesNotHideAnOldIllness(t *testing.T) {
	failed, again, healed := ReadWorkload(deployment(1, 3, 1, 2, "ProgressDeadlineExceeded"), now), ReadWorkload(deployment(1, 3, 1, 2, "ReplicaSetUpdated"), now), ReadWorkload(deployment(1, 2, 2, 2, ""), now)
	again.Remember(failed, now)
	healed.Remember(again, now)
	if !again.UnwellSince.Equal(now) || !healed.UnwellSince.IsZero() {
		t.Errorf("it is unwell since %s, and then since %s", again.UnwellSince, healed.UnwellSince)
	}
}

func TestPacing(t *testing.T) {
	rules, stamp := sourcetest.Rules(t, func(s *settings.Settings) { s.MaxConcurrentRestarts = 4 }), world.StampOf(now)
	hasty := sourcetest.Rules(t, func(s *settings.Settings) { s.RestartDelay.Duration = 0 })
	never, recently := &Workload{}, &Workload{RestartedAt: now.Add(-time.Second)}
	got := []time.Duration{never.DueAt(rules, stamp).Sub(now), never.DueAt(hasty, stamp).Sub(now), recently.DueAt(rules, stamp).Sub(now)}
	if !slices.Equal(got, []time.Duration{10 * time.Second, 2 * time.Second, 59 * time.Second}) {
		t.Errorf("the restarts are due after %v", got)
	}
	rolling := sets.New("tenant-a--x", "tenant-a--y", "tenant-b")
	for namespace, want := range map[string]bool{"tenant-a": false, "tenant-b": false, "tenant-b--x": false, "tenant-c": true} {
		if HasRoom(rules, rolling, namespace) != want {
			t.Errorf("want room for %s: %t", namespace, want)
		}
	}
	if HasRoom(rules, rolling.Insert("tenant-d"), "tenant-c") {
		t.Error("there is room for a fifth")
	}
}

// describe gives each reference as "name keys flags".
func describe(uses []Use) (all []string) {
	for _, use := range uses {
		words := []string{use.Name.Name, cmp.Or(strings.Join(use.Keys, "+"), "*")}
		for word, set := range map[string]bool{"once": use.Once, "optional": !use.Required, "pull": use.Pull, "node": use.ByNode} {
			if set {
				words = append(words, word)
			}
		}
		slices.Sort(words[2:])
		all = append(all, strings.Join(words, " "))
	}
	return all
}

func TestWhatAPodUses(t *testing.T) {
	var spec corev1.PodSpec
	if err := yaml.UnmarshalStrict([]byte(`
imagePullSecrets: [{name: pull}]
initContainers:
- {name: setup, volumeMounts: [{name: a, mountPath: /a}]}
- {name: never, restartPolicy: Never, volumeMounts: [{name: never, mountPath: /n}]}
- {name: sidecar, restartPolicy: Always, volumeMounts: [{name: b, mountPath: /b}]}
containers:
- name: app
  env: [{name: A, valueFrom: {configMapKeyRef: {name: env, key: k, optional: true}}}, {name: B, valueFrom: {configMapKeyRef: {name: env, key: l, optional: true}}}]
  volumeMounts: [{name: c, mountPath: /c, subPathExpr: x}, {name: d, mountPath: /d, subPath: key}, {name: e, mountPath: /e, subPath: dir}]
ephemeralContainers: [{name: debug, envFrom: [{secretRef: {name: debug}}]}]
volumes:
- {name: a, secret: {secretName: setup}}
- {name: never, secret: {secretName: never}}
- {name: b, projected: {sources: [{secret: {name: live, items: [{key: k, path: p}]}}, {configMap: {name: live}}]}}
- {name: c, configMap: {name: sub}}
- {name: d, secret: {secretName: file}}
- {name: e, secret: {secretName: items, items: [{key: seen, path: dir/a}, {key: unseen, path: b}]}}`), &spec); err != nil {
		t.Fatal(err)
	}
	want := []string{"env k+l once optional", "debug * once", "setup * once", "never * once", "live k", "live *", "sub * once", "file key once", "items seen once", "pull * once optional pull"}
	if got := describe(UsesOf(&spec)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// nameSecrets fills in every field below a value that names a Secret, and counts them.
func nameSecrets(v reflect.Value) (n int) {
	for i := range v.NumField() {
		switch name, field := v.Type().Field(i).Name, v.Field(i); {
		case name == "SecretName":
			field.SetString("db")
			n++
		case strings.HasSuffix(name, "SecretRef"):
			field.Set(reflect.New(field.Type().Elem()))
			field.Elem().FieldByName("Name").SetString("db")
			n++
		}
	}
	return n
}

// The test goes by the API's own types, so it fails when Kubernetes gains a volume that can name a Secret.
func TestEveryVolumeThatCanNameASecretCounts(t *testing.T) {
	each := func(sources reflect.Value, uses func() int) (types int) {
		for i := range sources.NumField() {
			sources.SetZero()
			sources.Field(i).Set(reflect.New(sources.Field(i).Type().Elem()))
			if named := nameSecrets(sources.Field(i).Elem()); uses() < named {
				t.Errorf("%s names %d Secrets, and has %d uses", sources.Type().Field(i).Name, named, uses())
			} else if named > 0 {
				types++
			}
		}
		return types
	}
	spec, pv := &corev1.PodSpec{Volumes: make([]corev1.Volume, 1)}, &corev1.PersistentVolume{Spec: corev1.PersistentVolumeSpec{ClaimRef: &corev1.ObjectReference{}}}
	inPods := each(reflect.ValueOf(&spec.Volumes[0].VolumeSource).Elem(), func() int { return len(UsesOf(spec)) })
	inClaims := each(reflect.ValueOf(&pv.Spec.PersistentVolumeSource).Elem(), func() int { _, uses := UsesOfVolume(pv); return len(uses) })
	if inPods < 10 || inClaims < 9 {
		t.Errorf("only %d and %d types were tried", inPods, inClaims)
	}
}
