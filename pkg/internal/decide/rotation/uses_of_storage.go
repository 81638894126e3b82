package rotation

import (
	"cmp"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
)

// credentialOf returns the Secret with which a storage volume is mounted, or "".
func credentialOf(volume *corev1.Volume) string {
	var ref *corev1.LocalObjectReference
	switch {
	case volume.AzureFile != nil:
		return volume.AzureFile.SecretName
	case volume.CSI != nil:
		ref = volume.CSI.NodePublishSecretRef
	case volume.CephFS != nil:
		ref = volume.CephFS.SecretRef
	case volume.Cinder != nil:
		ref = volume.Cinder.SecretRef
	case volume.FlexVolume != nil:
		ref = volume.FlexVolume.SecretRef
	case volume.ISCSI != nil:
		ref = volume.ISCSI.SecretRef
	case volume.RBD != nil:
		ref = volume.RBD.SecretRef
	case volume.ScaleIO != nil:
		ref = volume.ScaleIO.SecretRef
	case volume.StorageOS != nil:
		ref = volume.StorageOS.SecretRef
	}
	return ptr.Deref(ref, corev1.LocalObjectReference{}).Name
}

// VolumeUse is a reference of a PersistentVolume to a Secret, which may be in another namespace than the claim.
type VolumeUse struct {
	Use
	Namespace string
}

// UsesOfVolume returns the claim that a PersistentVolume is bound to, and the Secrets that it names.
func UsesOfVolume(pv *corev1.PersistentVolume) (claim types.NamespacedName, all []VolumeUse) {
	if pv.Spec.ClaimRef == nil {
		return claim, nil
	}
	claim = types.NamespacedName{Namespace: pv.Spec.ClaimRef.Namespace, Name: pv.Spec.ClaimRef.Name}
	add := func(byNode bool, refs ...*corev1.SecretReference) {
		for _, ref := range refs {
			if ref != nil {
				use := Use{Name: secret(ref.Name), Reading: Reading{Once: true, Required: true, ByNode: byNode, ByClaim: true}}
				all = append(all, VolumeUse{use, cmp.Or(ref.Namespace, claim.Namespace)})
			}
		}
	}
	switch v := pv.Spec.PersistentVolumeSource; {
	case v.CSI != nil:
		add(true, v.CSI.NodeStageSecretRef)
		add(false, v.CSI.NodePublishSecretRef, v.CSI.NodeExpandSecretRef, v.CSI.ControllerPublishSecretRef, v.CSI.ControllerExpandSecretRef)
	case v.AzureFile != nil:
		add(false, &corev1.SecretReference{Namespace: ptr.Deref(v.AzureFile.SecretNamespace, ""), Name: v.AzureFile.SecretName})
	case v.StorageOS != nil && v.StorageOS.SecretRef != nil:
		add(false, &corev1.SecretReference{Namespace: v.StorageOS.SecretRef.Namespace, Name: v.StorageOS.SecretRef.Name})
	case v.CephFS != nil:
		add(false, v.CephFS.SecretRef)
	case v.Cinder != nil:
		add(false, v.Cinder.SecretRef)
	case v.FlexVolume != nil:
		add(false, v.FlexVolume.SecretRef)
	case v.ISCSI != nil:
		add(true, v.ISCSI.SecretRef)
	case v.RBD != nil:
		add(true, v.RBD.SecretRef)
	case v.ScaleIO != nil:
		add(false, v.ScaleIO.SecretRef)
	}
	return claim, all
}

// ClaimsOf returns the names of a pod's claims. For a template, podName is a pattern, and so are some of the results.
func ClaimsOf(podName string, spec *corev1.PodSpec) (claims []string) {
	for i := range spec.Volumes {
		if volume := &spec.Volumes[i]; volume.PersistentVolumeClaim != nil {
			claims = append(claims, volume.PersistentVolumeClaim.ClaimName)
		} else if volume.Ephemeral != nil {
			claims = append(claims, podName+"-"+volume.Name)
		}
	}
	return claims
}

// MayClaim says whether a pod of the workload may have a claim of this name.
func (w *Workload) MayClaim(name string) bool {
	return slices.ContainsFunc(w.Claims, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}
