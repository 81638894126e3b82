//go:build long

package node_test

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/guest"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const (
	// An app has its value in this variable, or else in this file.
	variable, folder, file = "PASSWORD", "/secret", folder + "/" + key
	// idle is the script of a container that runs well until it is stopped.
	idle = "trap 'exit 0' TERM; sleep 1d & wait"
	// bad is the prefix of the values that make a container fail.
	bad = "bad-"
)

// app returns a Deployment with one idle pod and no probe. reads decides how the pod reads the value. An empty onRotation leaves
// the label out.
func (s story) app(env, name, onRotation string, reads func(*corev1.PodSpec)) *appsv1.Deployment {
	labels := map[string]string{"story": s.name, "app": name}
	app := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace(env), Name: name},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{
				Containers:                   []corev1.Container{{Name: "app", Image: guest.BusyBox, Args: []string{idle}}},
				AutomountServiceAccountToken: new(false),
			}},
		},
	}
	reads(&app.Spec.Template.Spec)
	if onRotation != "" {
		harness.Labelled(app, v1alpha1.LabelOnRotation+"="+onRotation)
	}
	return app
}

func containerOf(app *appsv1.Deployment) *corev1.Container {
	return &app.Spec.Template.Spec.Containers[0]
}

func (s story) reference() corev1.LocalObjectReference {
	return corev1.LocalObjectReference{Name: s.name}
}

func (s story) byVariable(spec *corev1.PodSpec) {
	spec.Containers[0].Env = []corev1.EnvVar{{Name: variable, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: s.reference(), Key: key}}}}
}

func (s story) byVolume(spec *corev1.PodSpec) {
	mount(spec, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: s.name}})
}

func (s story) byRequiredKey(spec *corev1.PodSpec) {
	s.byVolume(spec)
	spec.Volumes[0].Secret.Items = []corev1.KeyToPath{{Key: key, Path: key}}
}

func (s story) bySubPath(spec *corev1.PodSpec) {
	s.byVolume(spec)
	spec.Containers[0].VolumeMounts[0].MountPath, spec.Containers[0].VolumeMounts[0].SubPath = file, key
}

// byProjection also requires the ConfigMap that settings returns.
func (s story) byProjection(spec *corev1.PodSpec) {
	mount(spec, corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{
		{Secret: &corev1.SecretProjection{LocalObjectReference: s.reference()}},
		{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: corev1.LocalObjectReference{Name: "settings"}}},
	}}})
}

func (s story) settings(env string) *corev1.ConfigMap {
	return harness.ConfigMap(s.namespace(env), "settings", "colour=green")
}

func mount(spec *corev1.PodSpec, source corev1.VolumeSource) {
	spec.Volumes = []corev1.Volume{{Name: "secret", VolumeSource: source}}
	spec.Containers[0].VolumeMounts = []corev1.VolumeMount{{Name: "secret", MountPath: folder}}
}
