package standin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// podReader builds a pod's variables and volumes. It shares no code with the product's reading of a pod, since tests
// compare the two.
type podReader struct {
	cache *secretCache
	key   string
	pod   *corev1.Pod
}

// content is what a volume, or a pod's environment, holds, and the Secrets that it was built from.
type content struct {
	// secrets has the whole data of each Secret, by name.
	secrets map[string]map[string][]byte
	// values has only the keys that were asked for, by path or by the variable's name.
	values map[string][]byte
}

func newContent() content {
	return content{secrets: map[string]map[string][]byte{}, values: map[string][]byte{}}
}

// variables builds the pod's environment. It fails if a Secret or a key that is not optional is missing.
func (r podReader) variables(ctx context.Context) (content, error) {
	all := newContent()
	var errs []error
	for _, c := range slices.Concat(r.pod.Spec.InitContainers, r.pod.Spec.Containers) {
		for _, from := range c.EnvFrom {
			if ref := from.SecretRef; ref != nil {
				errs = append(errs, r.addSecret(ctx, all, c.Name+"/"+from.Prefix, ref.Name, nil, ref.Optional))
			}
		}
		for _, env := range c.Env {
			if ref := ptr.Deref(env.ValueFrom, corev1.EnvVarSource{}).SecretKeyRef; ref != nil {
				errs = append(errs, r.addSecret(ctx, all, c.Name+"/", ref.Name, []corev1.KeyToPath{{Key: ref.Key, Path: env.Name}}, ref.Optional))
			}
		}
	}
	return all, errors.Join(errs...)
}

// partsOf returns the sources of a volume, or nothing if no Secret is among them.
func partsOf(volume corev1.Volume) []corev1.VolumeProjection {
	if s := volume.Secret; s != nil {
		return []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: s.SecretName}, Items: s.Items, Optional: s.Optional}}}
	}
	if p := volume.Projected; p != nil && slices.ContainsFunc(p.Sources, func(part corev1.VolumeProjection) bool { return part.Secret != nil }) {
		return p.Sources
	}
	return nil
}

// volume builds one volume. It fails if any source or key that is not optional is missing, since a kubelet writes all
// of a volume or none of it.
func (r podReader) volume(ctx context.Context, volume corev1.Volume) (content, error) {
	all := newContent()
	var errs []error
	for _, part := range partsOf(volume) {
		if s := part.Secret; s != nil {
			errs = append(errs, r.addSecret(ctx, all, volume.Name+"/", s.Name, s.Items, s.Optional))
		}
		if m := part.ConfigMap; m != nil {
			errs = append(errs, r.addConfigMap(ctx, all, volume.Name+"/", m))
		}
	}
	return all, errors.Join(errs...)
}

func (r podReader) addSecret(ctx context.Context, to content, prefix, name string, items []corev1.KeyToPath, optional *bool) error {
	secret, err := r.cache.get(ctx, r.key, types.NamespacedName{Namespace: r.pod.Namespace, Name: name})
	if err != nil {
		return unlessOptional(err, optional)
	}
	to.secrets[name] = secret.Data
	return to.add(prefix, secret.Data, items, optional)
}

func (r podReader) addConfigMap(ctx context.Context, to content, prefix string, part *corev1.ConfigMapProjection) error {
	found, err := r.cache.core.ConfigMaps(r.pod.Namespace).Get(ctx, part.Name, metav1.GetOptions{})
	if err != nil {
		return unlessOptional(err, part.Optional)
	}
	data := map[string][]byte{}
	maps.Copy(data, found.BinaryData)
	for key, value := range found.Data {
		data[key] = []byte(value)
	}
	return to.add(prefix, data, part.Items, part.Optional)
}

// add takes the items from data, or every key if there are no items.
func (c content) add(prefix string, data map[string][]byte, items []corev1.KeyToPath, optional *bool) error {
	if len(items) == 0 {
		for key, value := range data {
			c.values[prefix+key] = value
		}
	}
	for _, item := range items {
		if value, found := data[item.Key]; found {
			c.values[prefix+item.Path] = value
		} else if !ptr.Deref(optional, false) {
			return fmt.Errorf("the key %q is missing", item.Key)
		}
	}
	return nil
}

func unlessOptional(err error, optional *bool) error {
	if apierrors.IsNotFound(err) && ptr.Deref(optional, false) {
		return nil
	}
	return err
}
