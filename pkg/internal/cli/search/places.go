package search

import (
	"errors"
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// kind is a kind that is searched.
type kind struct {
	schema.GroupVersionKind
	plural string
	// isCustom says that a cluster may lack it.
	isCustom bool
}

func (k kind) resource() schema.GroupVersionResource { return k.GroupVersion().WithResource(k.plural) }

func (k kind) id() kinds.ID { return kinds.ID(k.resource().GroupResource().String()) }

func builtIn(version schema.GroupVersion, name, plural string) kind {
	return kind{GroupVersionKind: version.WithKind(name), plural: plural}
}

var (
	// dataKinds are read first, so that each pod can be judged as it comes, and need not be kept.
	dataKinds = []kind{builtIn(corev1.SchemeGroupVersion, "Secret", "secrets"), builtIn(corev1.SchemeGroupVersion, "ConfigMap", "configmaps")}
	podKinds  = []kind{
		builtIn(corev1.SchemeGroupVersion, "Pod", "pods"),
		builtIn(appsv1.SchemeGroupVersion, "Deployment", "deployments"),
		builtIn(appsv1.SchemeGroupVersion, "ReplicaSet", "replicasets"),
		builtIn(appsv1.SchemeGroupVersion, "StatefulSet", "statefulsets"),
		builtIn(appsv1.SchemeGroupVersion, "DaemonSet", "daemonsets"),
		builtIn(batchv1.SchemeGroupVersion, "Job", "jobs"),
		builtIn(batchv1.SchemeGroupVersion, "CronJob", "cronjobs"),
		builtIn(corev1.SchemeGroupVersion, "ReplicationController", "replicationcontrollers"),
		{kinds.Rollout.GVK, kinds.Rollout.Resource().Resource, true},
	}
)

const annotationsField = "annotations"

// visitor is given each place in an object.
type visitor func(field, key string, data []byte)

func eachPlace(obj kinds.Object, visit visitor) error {
	// kubectl keeps the last manifest in an annotation, and that outlasts an edit of the field itself.
	eachEntry(annotationsField, obj.GetAnnotations(), visit)
	switch o := obj.(type) {
	case *corev1.Secret:
		eachEntry("data", o.Data, visit)
	case *corev1.ConfigMap:
		eachEntry("data", o.Data, visit)
		eachEntry("binaryData", o.BinaryData, visit)
	case *corev1.Pod:
		eachPlaceInPod(&o.Spec, visit)
	default:
		template, err := templateOf(obj)
		if err != nil {
			return err
		}
		eachEntry("template."+annotationsField, template.Annotations, visit)
		eachPlaceInPod(&template.Spec, visit)
	}
	return nil
}

func eachEntry[T string | []byte](field string, entries map[string]T, visit visitor) {
	for key, data := range entries {
		visit(field, key, []byte(data))
	}
}

var errNoTemplate = errors.New("its template is not that of a pod")

func templateOf(obj kinds.Object) (*corev1.PodTemplateSpec, error) {
	switch o := obj.(type) {
	case *appsv1.Deployment:
		return &o.Spec.Template, nil
	case *appsv1.ReplicaSet:
		return &o.Spec.Template, nil
	case *appsv1.StatefulSet:
		return &o.Spec.Template, nil
	case *appsv1.DaemonSet:
		return &o.Spec.Template, nil
	case *batchv1.Job:
		return &o.Spec.Template, nil
	case *batchv1.CronJob:
		return &o.Spec.JobTemplate.Spec.Template, nil
	case *corev1.ReplicationController:
		return new(ptr.Deref(o.Spec.Template, corev1.PodTemplateSpec{})), nil
	case *unstructured.Unstructured:
		// A Rollout that takes its template from a Deployment has none of its own.
		var rollout struct {
			Spec struct {
				Template corev1.PodTemplateSpec `json:"template"`
			} `json:"spec"`
		}
		// The converter's error may quote any value of the template.
		if runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &rollout) == nil {
			return &rollout.Spec.Template, nil
		}
	}
	return nil, errNoTemplate
}

func eachPlaceInPod(spec *corev1.PodSpec, visit visitor) {
	for i := range spec.InitContainers {
		eachPlaceInContainer("initContainers", &spec.InitContainers[i], visit)
	}
	for i := range spec.Containers {
		eachPlaceInContainer("containers", &spec.Containers[i], visit)
	}
	for i := range spec.EphemeralContainers {
		eachPlaceInContainer("ephemeralContainers", (*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon), visit)
	}
	for i := range spec.Volumes {
		if volume := &spec.Volumes[i]; volume.CSI != nil {
			eachEntry(fmt.Sprintf("volumes[%s].csi.volumeAttributes", volume.Name), volume.CSI.VolumeAttributes, visit)
		}
	}
}

func eachPlaceInContainer(list string, c *corev1.Container, visit visitor) {
	prefix := fmt.Sprintf("%s[%s].", list, c.Name)
	for _, variable := range c.Env {
		visit(prefix+"env", variable.Name, []byte(variable.Value))
	}
	words := func(field string, all []string) {
		for i, word := range all {
			visit(prefix+field, strconv.Itoa(i), []byte(word))
		}
	}
	words("command", c.Command)
	words("args", c.Args)
	// A database's probe often has the password on its command line, and a web server's has a token in a header.
	action := func(field string, exec *corev1.ExecAction, get *corev1.HTTPGetAction) {
		if exec != nil {
			words(field+".exec.command", exec.Command)
		}
		if get != nil {
			visit(prefix+field+".httpGet", "path", []byte(get.Path))
			for _, header := range get.HTTPHeaders {
				visit(prefix+field+".httpGet.httpHeaders", header.Name, []byte(header.Value))
			}
		}
	}
	for field, probe := range map[string]*corev1.Probe{"livenessProbe": c.LivenessProbe, "readinessProbe": c.ReadinessProbe, "startupProbe": c.StartupProbe} {
		if probe != nil {
			action(field, probe.Exec, probe.HTTPGet)
		}
	}
	hooks := ptr.Deref(c.Lifecycle, corev1.Lifecycle{})
	for field, hook := range map[string]*corev1.LifecycleHandler{"lifecycle.postStart": hooks.PostStart, "lifecycle.preStop": hooks.PreStop} {
		if hook != nil {
			action(field, hook.Exec, hook.HTTPGet)
		}
	}
}
