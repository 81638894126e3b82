package workloads

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// volume is a PersistentVolume, and the Secrets in its claim's namespace that it names.
type volume struct {
	version string
	claim   types.NamespacedName
	uses    []rotation.Use
}

// newVolumeStore returns a store that is run only once a labelled workload has a claim. Health does not cover it,
// since restarts must work without the right to read PersistentVolumes.
func (c *ClusterCache) newVolumeStore() *cache.Store[*corev1.PersistentVolume, *volume] {
	return cache.New(cache.Config[*corev1.PersistentVolume, *volume]{
		Client: c.client.PersistentVolumes(),
		Transform: func(pv *corev1.PersistentVolume) (*volume, int) {
			claim, uses := rotation.UsesOfVolume(pv)
			v := &volume{version: pv.ResourceVersion, claim: claim}
			for _, use := range uses {
				if use.Namespace == claim.Namespace {
					v.uses = append(v.uses, use.Use)
				}
			}
			return v, 0
		},
		Version: func(v *volume) string { return v.version },
		Lock:    c.guard,
		Apply: func(key cache.Key, before, after *volume) {
			c.countVolume(key.Name, before, -1)
			c.countVolume(key.Name, after, 1)
		},
	})
}

func (c *ClusterCache) countVolume(name string, v *volume, n int) {
	if v == nil || len(v.uses) == 0 {
		return
	}
	c.countReferences(v.claim.Namespace, v.uses, n)
	if n > 0 {
		index.Put(c.volumes, v.claim.Namespace, name, v)
	} else {
		index.Delete(c.volumes, v.claim.Namespace, name)
	}
	c.emitAffected(v.claim.Namespace, v.uses)
	c.emitWritten(v.claim.Namespace)
}

// usesOf returns the references of a workload's template, and those of the volumes that it claims. It must be called
// with the lock held.
func (c *ClusterCache) usesOf(w *rotation.Workload) []rotation.Use {
	if w == nil {
		return nil
	}
	uses := w.Uses
	for _, v := range c.volumes[w.Namespace] {
		if w.MayClaim(v.claim.Name) {
			uses = slices.Concat(uses, v.uses)
		}
	}
	return uses
}
