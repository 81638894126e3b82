package usage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// ResolveTemplate completes a Rollout that takes its pod template from a Deployment. It does nothing for any other
// workload.
func ResolveTemplate(ctx context.Context, client *kube.Client, w *rotation.Workload) error {
	name := w.TemplateFrom()
	if name == "" {
		return nil
	}
	obj, err := client.Workloads(kinds.Deployments).Get(ctx, w.Namespace, name)
	if apierrors.IsNotFound(err) {
		w.Unrestartable = "the Deployment that its workloadRef names does not exist"
		return nil
	} else if err != nil {
		return err
	}
	spec := &obj.(*appsv1.Deployment).Spec
	w.ReadTemplate(spec.Selector, &spec.Template)
	return nil
}

// LabelledWorkloads reads the workloads with the label on-rotation in a namespace, or in all for "". Like the
// controller, it leaves out Rollouts where they may not be listed.
func LabelledWorkloads(ctx context.Context, client *kube.Client, namespace string) (all []*rotation.Workload, err error) {
	for _, kind := range append(slices.Clone(kinds.Workloads), kinds.Rollouts) {
		_, err := client.Workloads(kind).Each(ctx, namespace, v1alpha1.LabelOnRotation, func(obj kinds.Object) {
			all = append(all, rotation.ReadWorkload(obj, time.Now()))
		})
		withoutRollouts := kind == kinds.Rollouts && (errors.Is(err, kube.ErrNotServed) || apierrors.IsForbidden(err))
		if err != nil && !withoutRollouts {
			return nil, err
		}
	}
	for _, w := range all {
		if err := ResolveTemplate(ctx, client, w); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// EachPod visits the pods of a workload that have not finished.
func EachPod(ctx context.Context, client *kube.Client, w *rotation.Workload, visit func(*corev1.Pod)) error {
	_, err := client.Pods.EachMatching(ctx, w.Namespace, metav1.ListOptions{LabelSelector: w.Selector, FieldSelector: rotation.UnfinishedPods}, visit)
	return err
}

// WhatIsLacking says which Secret, ConfigMap or key of a workload's needs is missing, if one is. A restart would
// then replace pods that run with pods that cannot. An object that may not be read is taken to be there.
func WhatIsLacking(ctx context.Context, client *kube.Client, namespace string, needs []rotation.Need) (rotation.Lack, error) {
	for _, need := range needs {
		kind := kinds.WithKeys(need.Kind)
		obj, err := client.For(kind).Get(ctx, namespace, need.Name.Name)
		switch {
		case apierrors.IsNotFound(err):
			return rotation.Lack{Of: need.Name, Why: fmt.Sprintf("%s %q does not exist", kind.GVK.Kind, need.Name.Name)}, nil
		case apierrors.IsForbidden(err):
			continue
		case err != nil:
			return rotation.Lack{}, err
		}
		content, _ := kind.Read(obj)
		if missing := sets.List(sets.New(need.Keys...).Delete(content.Keys()...)); len(missing) > 0 {
			return rotation.Lack{Of: need.Name, Why: fmt.Sprintf("%s %q has no key %q", kind.GVK.Kind, need.Name.Name, missing[0])}, nil
		}
	}
	return rotation.Lack{}, nil
}
