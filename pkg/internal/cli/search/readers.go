package search

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// addPod names a running pod as a reader of the Secrets and ConfigMaps that have the value. The caller holds the lock.
func (s *scan) addPod(key object.Key, pod *corev1.Pod) {
	finished := pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
	if finished || len(s.holders) == 0 {
		return
	}
	reader := Reader{Namespace: pod.Namespace, Name: pod.Name}
	if kind, name := rotation.OwnerOf(pod); kind != "Pod" {
		reader.Owner = kind + " " + name
	}
	if own := s.holders[key]; own != nil {
		own.running = &reader
	}
	for _, use := range rotation.UsesOf(&pod.Spec) {
		s.addReader(pod.Namespace, use, reader)
	}
	if s.secretHasValue {
		for _, name := range rotation.ClaimsOf(pod.Name, &pod.Spec) {
			claim := types.NamespacedName{Namespace: pod.Namespace, Name: name}
			s.claimants[claim] = append(s.claimants[claim], reader)
		}
	}
}

func (s *scan) addReader(namespace string, use rotation.Use, readers ...Reader) {
	h := s.holders[use.In(namespace)]
	if h == nil {
		return
	}
	for i := range h.findings {
		if f := &h.findings[i]; f.Field != annotationsField && use.Reads(sets.New(f.Key)) {
			f.Pods = append(f.Pods, readers...)
		}
	}
}

// addReadersOfVolumes adds the pods whose PersistentVolumes name a Secret. A volume is no place of the value, so a list
// that fails is no gap.
func (s *scan) addReadersOfVolumes(ctx context.Context) {
	if len(s.claimants) == 0 {
		return
	}
	var err error
	for _, l := range s.logins {
		_, err = l.PersistentVolumes().Each(ctx, "", "", func(pv *corev1.PersistentVolume) {
			claim, uses := rotation.UsesOfVolume(pv)
			for _, use := range uses {
				s.addReader(use.Namespace, use.Use, s.claimants[claim]...)
			}
		})
		if err == nil {
			return
		}
	}
	s.notes = append(s.notes, fmt.Sprintf("pods in %s that read a Secret through a PersistentVolume are not named: %s", s.name(), causeOf(err)))
}

// addReadersOfTemplates names each running pod that has the value itself: there, and in the same place of its owners'
// templates.
func (s *scan) addReadersOfTemplates() {
	// A pod's owner may have an owner, as a ReplicaSet and a Job do. The limit also ends a circle of owners.
	const generations = 3
	byUID := map[types.UID]*holder{}
	for _, h := range s.holders {
		byUID[h.uid] = h
	}
	for _, pod := range s.holders {
		if pod.running == nil {
			continue
		}
		for h, n := pod, 0; h != nil && n < generations; h, n = byUID[h.controller], n+1 {
			h.addReaderWhereAlike(pod)
		}
	}
}

func (h *holder) addReaderWhereAlike(pod *holder) {
	for i := range h.findings {
		for _, own := range pod.findings {
			if f := &h.findings[i]; f.Field == own.Field && f.Key == own.Key {
				f.Pods = append(f.Pods, *pod.running)
			}
		}
	}
}
