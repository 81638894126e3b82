package rotation

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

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

func TestWhatAPodCannotStartWithout(t *testing.T) {
	named := func(name string) corev1.LocalObjectReference { return corev1.LocalObjectReference{Name: name} }
	variable := func(name, key string, optional bool) corev1.EnvVar {
		return corev1.EnvVar{ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: named(name), Key: key, Optional: &optional}}}
	}
	volume := func(name string, items ...corev1.KeyToPath) corev1.Volume {
		return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: named(name), Items: items}}}
	}
	got := NeedsOf(&corev1.PodSpec{
		InitContainers: []corev1.Container{{Env: []corev1.EnvVar{variable("db", "user", false), variable("db", "port", true), variable("extra", "a", true)}}},
		Containers: []corev1.Container{{
			Env: []corev1.EnvVar{variable("db", "password", false)}, EnvFrom: []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: named("db")}}},
			VolumeMounts: []corev1.VolumeMount{{Name: "items"}, {Name: "part", SubPath: "file"}},
		}},
		Volumes: []corev1.Volume{volume("items", corev1.KeyToPath{Key: "level"}), volume("part"), volume("unmounted")},
	})
	want := []Need{{secret("db"), []string{"user", "password"}}, {configMap("items"), []string{"level"}}, {configMap("part"), nil}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
