package standin

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Template returns the template of pods that have the label app=name, and read the Secrets as variables.
func Template(name string, secrets ...string) corev1.PodTemplateSpec {
	container := corev1.Container{Name: "app", Image: "app"}
	for _, secret := range secrets {
		container.EnvFrom = append(container.EnvFrom, corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: secret}}})
	}
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": name}},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{container}},
	}
}

// Selector returns the selector for the pods of Template.
func Selector(name string) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: map[string]string{"app": name}}
}

// Deployment returns a Deployment with a single pod of Template.
func Deployment(namespace, name string, secrets ...string) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       appsv1.DeploymentSpec{Selector: Selector(name), Template: Template(name, secrets...)},
	}
}

// StatefulSet returns a StatefulSet with a single pod of Template.
func StatefulSet(namespace, name string, secrets ...string) *appsv1.StatefulSet {
	return &appsv1.StatefulSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       appsv1.StatefulSetSpec{Selector: Selector(name), Template: Template(name, secrets...)},
	}
}
