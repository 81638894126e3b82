package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file has the phases of the scenarios restarts and workloads.

const (
	deploy          = "deploy"
	rollAll         = "roll"
	rollAcrossKills = "roll-across-kills"
	restartsOn      = "restarts-on"
	restartsOff     = "restarts-off"
	peak            = "peak"

	restarting = "restarts on"
	// restartDelay and restartSlots are the controller's defaults, which the baseline keeps to as well. restartSlots is
	// how many workloads are restarted at once.
	restartDelay = 10 * time.Second
	restartSlots = 10
)

var workloadPhases = map[string]phase{
	deploy:          (*run).deploy,
	rollAll:         func(r *run, ctx context.Context) error { return r.roll(ctx, rollAll, 0) },
	rollAcrossKills: func(r *run, ctx context.Context) error { return r.roll(ctx, rollAcrossKills, 5) },
	// The delay is long so that no restart for one rotation falls into the next.
	restartsOn: func(r *run, ctx context.Context) error {
		return r.restartWith(ctx, restarting, "--restart-workloads", "--restart-delay=1h")
	},
	restartsOff: func(r *run, ctx context.Context) error { return r.restartWith(ctx, "") },
	peak:        (*run).samplePeak,
}

// samplePeak records the peak memory of the process that is running now.
func (r *run) samplePeak(context.Context) error {
	used, err := usageOf(r.program.Process)
	r.addSample(sample{Phase: peak, Condition: r.condition, PeakMiB: used.peak})
	return err
}

// deploy gives each tenant a labelled Deployment for each source.
func (r *run) deploy(ctx context.Context) error {
	err := inParallel(ctx, benchmarkWriters, r.tenants*len(r.sources), func(ctx context.Context, n int) error {
		name := r.sources[n%len(r.sources)].name()
		d := standin.Deployment(namespaceOf(tenantName(n/len(r.sources))), name, name)
		d.Labels = map[string]string{v1alpha1.LabelOnRotation: v1alpha1.OnRotationRestart}
		return r.hub.Client.Create(ctx, d)
	})
	if err == nil && r.node != nil {
		err = r.poll(ctx, r.podsAreCurrent)
	}
	return errors.Join(err, r.prepareForPhase(ctx))
}

// podsAreCurrent passes once the stand-in node has seen a pod in each tenant read the present value.
func (r *run) podsAreCurrent() error {
	name, content := r.sources[0].name(), r.sources[0].content()
	current := sets.Set[string]{}
	for _, p := range r.node.Running() {
		if bytes.Equal(p.Secrets[name][dataKey], content) {
			current.Insert(p.Namespace)
		}
	}
	if current.Len() < r.tenants {
		return fmt.Errorf("%d of %d tenants have a pod with the new value", current.Len(), r.tenants)
	}
	return nil
}

// roll rotates the source, and times the restarts from the end of the delay. Meanwhile it kills Allotment the given
// number of times.
func (r *run) roll(ctx context.Context, name string, kills int) error {
	if kills > 0 && r.contenderName == baselineName {
		return nil // The baseline could not resume after a kill.
	}
	before, err := r.backdateRestarts(ctx)
	if err != nil {
		return err
	}
	began := time.Now().Add(restartDelay)
	if err := r.rotate(ctx, rotateOne, r.sources[:1], 1); err != nil {
		return err
	}
	time.Sleep(time.Until(began))
	if err := r.contender.instruct(instruction{Verb: patch, Tenants: r.allTenants(), Sources: r.sources[:1]}); err != nil {
		return err
	}
	for i := range kills {
		time.Sleep(time.Duration(i) * 70 * time.Millisecond)
		r.program.earlier, _ = r.program.usage()
		r.program.Kill()
		if err := r.launch(ctx); err != nil {
			return err
		}
	}
	if err := r.poll(ctx, r.podsAreCurrent); err != nil {
		return err
	}
	s := sample{Phase: name, Copies: r.tenants, Seconds: time.Since(began).Seconds()}
	var after appsv1.DeploymentList
	if err := errors.Join(r.prepareForPhase(ctx), r.hub.Client.List(ctx, &after)); err != nil {
		return err
	}
	// Each Deployment has a new pod, and so was patched at least once. Writes is the most patches that any of them had.
	for _, d := range after.Items {
		s.Writes = max(s.Writes, int(d.Generation-before[d.UID]))
	}
	r.addSample(s)
	return nil
}

// backdateRestarts moves each Deployment's last restart a minute into the past, so that the next one is allowed. It
// returns their generations.
func (r *run) backdateRestarts(ctx context.Context) (map[types.UID]int64, error) {
	var list appsv1.DeploymentList
	if err := r.hub.Client.List(ctx, &list); err != nil {
		return nil, err
	}
	generations := map[types.UID]int64{}
	for _, d := range list.Items {
		generations[d.UID] = d.Generation
		for _, entry := range d.ManagedFields {
			entry.Time.Time = entry.Time.Add(-time.Minute)
		}
		// The API server ignores an update that changes nothing but those times.
		d.Labels["aged"] = d.ResourceVersion
		if err := r.hub.Client.Update(ctx, &d); err != nil {
			return nil, err
		}
	}
	return generations, r.prepareForPhase(ctx)
}
