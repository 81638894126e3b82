package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	wavesOn  = "waves-on"
	wavesOff = "waves-off"
	flap     = "flap"

	withWaves = "with waves"
)

var wavePhases = map[string]phase{
	wavesOn:  func(r *run, ctx context.Context) error { return r.setWaves(ctx, withWaves) },
	wavesOff: func(r *run, ctx context.Context) error { return r.setWaves(ctx, "") },
	flap:     (*run).flap,
}

// setWaves gives every source waves, or takes them away, and checks that there is a record for each or for none.
func (r *run) setWaves(ctx context.Context, condition string) error {
	r.condition = condition
	// A source that loses its waves is held, unless the same edit says that this is meant.
	value, unset, wanted := "null", `"waves"`, 0
	if condition == withWaves {
		value, unset, wanted = fmt.Sprintf("%q", v1alpha1.LabelTenant+"="+tenantName(0)), "null", len(r.sources)
	}
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {%q: %s, %q: %s}}}`, v1alpha1.AnnotationWaves, value, v1alpha1.AnnotationUnset, unset)
	for _, s := range r.sources {
		stored, err := r.hub.core.Secrets(garden).Patch(ctx, s.name(), types.MergePatchType, patch, metav1.PatchOptions{})
		if err != nil {
			return err
		}
		r.versions.Store(s.name(), stored.ResourceVersion)
	}
	err := r.poll(ctx, func() error {
		records, err := r.hub.core.Secrets(garden).List(ctx, metav1.ListOptions{LabelSelector: v1alpha1.LabelRecord})
		if err == nil && len(records.Items) != wanted {
			err = fmt.Errorf("there are %d records, and not %d", len(records.Items), wanted)
		}
		return err
	})
	return errors.Join(err, r.prepareForPhase(ctx))
}

// flap makes one Deployment lose and regain its pod five times a second. The benchmark writes the status itself, since
// this scenario runs no Deployment controller.
func (r *run) flap(ctx context.Context) error {
	const times, every = 100, 200 * time.Millisecond
	name := r.sources[0].name()
	d := standin.Deployment(namespaceOf(tenantName(1)), name, name)
	return r.measure(ctx, flap, nil, func([]*goal) error {
		return repeat(ctx, times, every, func(i int) error {
			const status = `{"status": {"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1, "readyReplicas": %[1]d, "availableReplicas": %[1]d}}`
			return r.hub.Client.Status().Patch(ctx, d, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, status, i%2)))
		})
	})
}
