package rotation

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Use is one way in which a pod reads a Secret or ConfigMap.
type Use struct {
	object.Name
	Reading
	// Keys are the keys that it reads. It is nil if it reads all.
	Keys []string
	// Needs is what the kubelet must find before it rebuilds the volumes that have the files.
	Needs []Need
}

// Reading says when a pod reads an object.
type Reading struct {
	// Once says that it is read only as the pod or a container starts: as a variable, through a subPath, by an init
	// container, or to mount a storage volume.
	Once bool
	// Variable says that it is read into variables.
	Variable bool
	// Required says that the pod cannot start without it.
	Required bool
	// Pull says that it is in imagePullSecrets. Those are read anew for each pull, unless the kubelet has an immutable one.
	Pull bool
	// ByNode says that the node reads it, for a mount that its pods share and that outlasts each of them.
	ByNode bool
	// ByClaim says that the PersistentVolume of one of its claims names it.
	ByClaim bool
}

// Need is a required source of a volume, with its required keys.
type Need struct {
	object.Name
	Keys []string
}

// Reads says whether the pod reads any of some keys. nil stands for keys that are unknown.
func (u Use) Reads(keys sets.Set[string]) bool {
	return keys == nil || (u.Keys == nil && keys.Len() > 0) || keys.HasAny(u.Keys...)
}

type uses []Use

// add merges the references that read one object in the same way.
func (all *uses) add(use Use) {
	i := slices.IndexFunc(*all, func(other Use) bool { return other.Name == use.Name && other.Reading == use.Reading })
	if i < 0 {
		*all = append(*all, use)
		return
	}
	merged := &(*all)[i]
	merged.Needs = slices.Concat(merged.Needs, use.Needs)
	if merged.Keys == nil || use.Keys == nil {
		merged.Keys = nil
	} else {
		merged.Keys = slices.Concat(merged.Keys, use.Keys)
	}
}

func secret(name string) object.Name { return object.Name{Kind: kinds.Secrets, Name: name} }

func configMap(name string) object.Name { return object.Name{Kind: kinds.ConfigMaps, Name: name} }

func asVariables(name object.Name, optional *bool, keys ...string) Use {
	return Use{Name: name, Reading: Reading{Once: true, Variable: true, Required: !ptr.Deref(optional, false)}, Keys: keys}
}

// mounts is how the containers of a pod see one volume.
type mounts struct {
	// once says that some container does not see updates of the files.
	once bool
	// subPaths are the parts of the volume that are mounted. whole says that some container may see all of it.
	subPaths []string
	whole    bool
}

// UsesOf returns every reference of a pod to a Secret or ConfigMap. Those of its claims are in UsesOfVolume.
func UsesOf(spec *corev1.PodSpec) []Use {
	all, mounted := uses{}, map[string]mounts{}
	addContainer := func(env []corev1.EnvVar, from []corev1.EnvFromSource, volumes []corev1.VolumeMount, ends bool) {
		all.addEnv(env, from)
		for _, mount := range volumes {
			m := mounted[mount.Name]
			m.once = m.once || ends || mount.SubPath != "" || mount.SubPathExpr != ""
			m.whole = m.whole || mount.SubPath == ""
			m.subPaths = append(m.subPaths, path.Clean(mount.SubPath))
			mounted[mount.Name] = m
		}
	}
	for i := range spec.InitContainers {
		// What an init container has made from a file stays when the file changes. Only a sidecar goes on running.
		c := &spec.InitContainers[i]
		addContainer(c.Env, c.EnvFrom, c.VolumeMounts, ptr.Deref(c.RestartPolicy, "") != corev1.ContainerRestartPolicyAlways)
	}
	for i := range spec.Containers {
		c := &spec.Containers[i]
		addContainer(c.Env, c.EnvFrom, c.VolumeMounts, false)
	}
	for i := range spec.EphemeralContainers {
		c := &spec.EphemeralContainers[i]
		addContainer(c.Env, c.EnvFrom, c.VolumeMounts, true)
	}
	for i := range spec.Volumes {
		volume := &spec.Volumes[i]
		all.addFiles(projectionsOf(volume), mounted[volume.Name])
		if name := credentialOf(volume); name != "" {
			all.add(Use{Name: secret(name), Reading: Reading{Once: true, Required: true, ByNode: volume.ISCSI != nil || volume.RBD != nil}})
		}
	}
	for _, ref := range spec.ImagePullSecrets {
		all.add(Use{Name: secret(ref.Name), Reading: Reading{Once: true, Pull: true}})
	}
	return all
}

func (all *uses) addEnv(env []corev1.EnvVar, from []corev1.EnvFromSource) {
	for _, variable := range env {
		if ref := variable.ValueFrom; ref != nil && ref.SecretKeyRef != nil {
			all.add(asVariables(secret(ref.SecretKeyRef.Name), ref.SecretKeyRef.Optional, ref.SecretKeyRef.Key))
		} else if ref != nil && ref.ConfigMapKeyRef != nil {
			all.add(asVariables(configMap(ref.ConfigMapKeyRef.Name), ref.ConfigMapKeyRef.Optional, ref.ConfigMapKeyRef.Key))
		}
	}
	for _, ref := range from {
		if ref.SecretRef != nil {
			all.add(asVariables(secret(ref.SecretRef.Name), ref.SecretRef.Optional))
		} else if ref.ConfigMapRef != nil {
			all.add(asVariables(configMap(ref.ConfigMapRef.Name), ref.ConfigMapRef.Optional))
		}
	}
}

// projection is one source of the files in a volume.
type projection struct {
	name     object.Name
	items    []corev1.KeyToPath
	optional *bool
}

func projectionsOf(volume *corev1.Volume) (all []projection) {
	switch {
	case volume.Secret != nil:
		return []projection{{secret(volume.Secret.SecretName), volume.Secret.Items, volume.Secret.Optional}}
	case volume.ConfigMap != nil:
		return []projection{{configMap(volume.ConfigMap.Name), volume.ConfigMap.Items, volume.ConfigMap.Optional}}
	case volume.Projected != nil:
		for _, ref := range volume.Projected.Sources {
			if ref.Secret != nil {
				all = append(all, projection{secret(ref.Secret.Name), ref.Secret.Items, ref.Secret.Optional})
			} else if ref.ConfigMap != nil {
				all = append(all, projection{configMap(ref.ConfigMap.Name), ref.ConfigMap.Items, ref.ConfigMap.Optional})
			}
		}
	}
	return all
}

func (all *uses) addFiles(sources []projection, m mounts) {
	needs := needsOfVolume(sources)
	for _, p := range sources {
		all.add(Use{Name: p.name, Reading: Reading{Once: m.once, Required: !ptr.Deref(p.optional, false)}, Keys: p.keysSeen(m), Needs: needs})
	}
}

func (p projection) keys(chosen func(file string) bool) (keys []string) {
	for _, item := range p.items {
		if chosen(path.Clean(item.Path)) {
			keys = append(keys, item.Key)
		}
	}
	return keys
}

// keysSeen returns the keys whose files a container can open, or nil if that may be any.
func (p projection) keysSeen(m mounts) []string {
	// The kubelet keeps all files once more in a directory whose name starts with dots.
	anyFile := m.whole || len(m.subPaths) == 0 || slices.ContainsFunc(m.subPaths, func(sub string) bool { return sub == "." || strings.HasPrefix(sub, "..") })
	if len(p.items) == 0 && !anyFile {
		return m.subPaths
	}
	return p.keys(func(file string) bool {
		return anyFile || slices.ContainsFunc(m.subPaths, func(sub string) bool { return file == sub || strings.HasPrefix(file, sub+"/") })
	})
}
