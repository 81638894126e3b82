package rotation

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Lack is a Secret or ConfigMap that is missing, or that lacks a required key. Why is empty if nothing is lacking.
type Lack struct {
	Of  object.Name
	Why string
}

// NeedsOf returns the Secrets and ConfigMaps without which a pod cannot start, each once, with its required keys.
func NeedsOf(spec *corev1.PodSpec) (needs []Need) {
	add := func(name object.Name, keys []string) {
		if i := slices.IndexFunc(needs, func(n Need) bool { return n.Name == name }); i >= 0 {
			needs[i].Keys = append(needs[i].Keys, keys...)
		} else {
			needs = append(needs, Need{name, slices.Clone(keys)})
		}
	}
	mounted := sets.Set[string]{}
	for _, c := range slices.Concat(spec.InitContainers, spec.Containers) {
		// Taken together, a reference to the whole object would hide the keys that the others require.
		var byKey, whole uses
		byKey.addEnv(c.Env, nil)
		whole.addEnv(nil, c.EnvFrom)
		for _, use := range slices.Concat(byKey, whole) {
			if use.Required {
				add(use.Name, use.Keys)
			}
		}
		for _, mount := range c.VolumeMounts {
			mounted.Insert(mount.Name)
		}
	}
	for i := range spec.Volumes {
		// The kubelet does not fill a volume that no container mounts.
		if volume := &spec.Volumes[i]; mounted.Has(volume.Name) {
			for _, need := range needsOfVolume(projectionsOf(volume)) {
				add(need.Name, need.Keys)
			}
		}
	}
	return needs
}

func needsOfVolume(sources []projection) (needs []Need) {
	for _, p := range sources {
		if !ptr.Deref(p.optional, false) {
			needs = append(needs, Need{p.name, p.keys(func(string) bool { return true })})
		}
	}
	return needs
}

// NeedsBeyondCopies returns the needs that the workload's copies are not known to meet, so that only those take a read.
func (w LabelledWorkload) NeedsBeyondCopies() []Need {
	return slices.DeleteFunc(slices.Clone(w.Needs), func(need Need) bool {
		return slices.ContainsFunc(w.Copies, func(u UsedCopy) bool { return u.Name == need.Name && u.Copy.HasKeys(need.Keys...) })
	})
}
