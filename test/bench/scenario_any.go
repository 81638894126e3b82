package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/procfs"
	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file has the scenario restart-any: workloads that read Secrets of their own, among many that nobody reads.

const (
	anyScenario = "restart-any"

	deployOwn      = "deploy-own"
	anyOff         = "any-off"
	anyOn          = "any-on"
	touchUnrelated = "touch-unrelated"
	changeOwn      = "change-own"

	withAny = "restart-any"

	ownPerTenant       = 5
	unrelatedPerTenant = 100
	// touchedPerTenant is how many of the unrelated Secrets get new content in each round.
	touchedPerTenant = 10
)

var anyPhases = map[string]phase{
	deployOwn: (*run).deployOwn,
	anyOff:    func(r *run, ctx context.Context) error { return r.labelOwn(ctx, "", "null") },
	anyOn: func(r *run, ctx context.Context) error {
		return r.labelOwn(ctx, withAny, strconv.Quote(v1alpha1.OnRotationRestartAny))
	},
	touchUnrelated: (*run).touchUnrelated,
	changeOwn:      (*run).changeOwn,
}

// inEachTenant calls act in parallel for the names prefix-0, prefix-1 and so on, in each tenant's namespace.
func (r *run) inEachTenant(ctx context.Context, prefix string, count int, act func(ctx context.Context, namespace, name string) error) error {
	return inParallel(ctx, benchmarkWriters, r.tenants*count, func(ctx context.Context, n int) error {
		return act(ctx, namespaceOf(tenantName(n%r.tenants)), fmt.Sprint(prefix, "-", n/r.tenants))
	})
}

func (r *run) writeSecrets(ctx context.Context, prefix string, count int, content []byte) error {
	return r.inEachTenant(ctx, prefix, count, func(ctx context.Context, namespace, name string) error {
		secrets, secret := r.hub.core.Secrets(namespace), newSecret(namespace, name, content)
		_, err := secrets.Update(ctx, secret, metav1.UpdateOptions{})
		if apierrors.IsNotFound(err) {
			_, err = secrets.Create(ctx, secret, metav1.CreateOptions{})
		}
		return err
	})
}

func (r *run) deployOwn(ctx context.Context) error {
	const first = "first"
	if err := errors.Join(r.writeSecrets(ctx, "own", ownPerTenant, []byte(first)), r.writeSecrets(ctx, "unrelated", unrelatedPerTenant, r.sources[0].content())); err != nil {
		return err
	}
	err := r.inEachTenant(ctx, "own", ownPerTenant, func(ctx context.Context, namespace, name string) error {
		return r.hub.Client.Create(ctx, standin.Deployment(namespace, name, name))
	})
	return errors.Join(err, r.poll(ctx, func() error { return r.ownPodsHave(first) }), r.prepareForPhase(ctx))
}

func (r *run) ownPodsHave(value string) error {
	current := 0
	for _, p := range r.node.Running() {
		for _, data := range p.Secrets {
			if string(data[dataKey]) != value {
				return fmt.Errorf("the pod %s/%s has another value", p.Namespace, p.Pod)
			}
			current++
		}
	}
	if want := r.tenants * ownPerTenant; current < want {
		return fmt.Errorf("%d of %d pods run", current, want)
	}
	return nil
}

// labelOwn sets the Deployments' label to a JSON value, and then starts the controller anew, so that its peak is that
// of this condition alone.
func (r *run) labelOwn(ctx context.Context, condition, value string) error {
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"labels": {%q: %s}}}`, v1alpha1.LabelOnRotation, value))
	err := r.inEachTenant(ctx, "own", ownPerTenant, func(ctx context.Context, namespace, name string) error {
		return r.hub.Client.Patch(ctx, standin.Deployment(namespace, name), patch)
	})
	if err := errors.Join(err, r.awaitLongIdle(ctx), r.prepareForPhase(ctx)); err != nil {
		return err
	}
	r.condition = condition
	return errors.Join(r.relaunch(ctx), r.awaitLongIdle(ctx))
}

// touchUnrelated gives some of the unrelated Secrets new content. Its sample has the reads of Secrets meanwhile, and the
// peak and the bytes that the controller has received since it started.
func (r *run) touchUnrelated(ctx context.Context) error {
	before, err := r.hub.Metrics(ctx)
	if err != nil {
		return err
	}
	content := source{Index: len(r.samples), KiB: r.size.KiB}.content()
	if err := errors.Join(r.writeSecrets(ctx, "unrelated", touchedPerTenant, content), r.awaitLongIdle(ctx)); err != nil {
		return err
	}
	after, metricsErr := r.hub.Metrics(ctx)
	used, usageErr := usageOf(r.program.Process)
	proc, procErr := procfs.NewProc(r.program.PID())
	io, ioErr := proc.IO()
	reads := func(m controlplane.Metrics) int {
		return m.Requests("verb=GET", "resource=secrets") + m.Requests("verb=LIST", "resource=secrets")
	}
	r.addSample(sample{Phase: touchUnrelated, Condition: r.condition, Requests: reads(after) - reads(before), PeakMiB: used.peak, ReceivedKiB: float64(io.RChar) / (1 << 10)})
	return errors.Join(metricsErr, usageErr, procErr, ioErr, r.prepareForPhase(ctx))
}

// changeOwn changes the Secret of every workload, some of them while no controller runs, and then keeps killing the
// controller. Writes is the most patches that any workload has had since it was made.
func (r *run) changeOwn(ctx context.Context) error {
	const second, kills = "second", 8
	began := time.Now()
	err := r.writeSecrets(ctx, "own", ownPerTenant/2, []byte(second))
	for i := range kills {
		r.program.earlier, _ = r.program.usage()
		r.program.Kill()
		if i == 0 {
			err = errors.Join(err, r.writeSecrets(ctx, "own", ownPerTenant, []byte(second)))
		}
		if err := errors.Join(err, r.launch(ctx)); err != nil {
			return err
		}
		time.Sleep(time.Duration(i) * 700 * time.Millisecond)
	}
	if err := r.poll(ctx, func() error { return r.ownPodsHave(second) }); err != nil {
		return err
	}
	s := sample{Phase: changeOwn, Seconds: time.Since(began).Seconds()}
	// A second restart would come a minute after the first.
	time.Sleep(time.Minute + restartDelay)
	var after appsv1.DeploymentList
	if err := errors.Join(r.prepareForPhase(ctx), r.hub.Client.List(ctx, &after)); err != nil {
		return err
	}
	for _, d := range after.Items {
		s.Writes = max(s.Writes, int(d.Generation-1))
	}
	r.addSample(s)
	return nil
}

func (all results) anyVerdicts() []verdict {
	ours := all.forTarget(anyScenario, "")
	added := func(measure func(sample) float64) float64 {
		return ours.valuesOf(labelOf(touchUnrelated, withAny), measure).median() - ours.valuesOf(touchUnrelated, measure).median()
	}
	tenants := scenarios[slices.Index(scenarioNames(), anyScenario)].size.Tenants
	unrelatedVersions := float64(tenants * (unrelatedPerTenant + touchedPerTenant))
	return []verdict{
		{"Memory that `restart-any` on 1,000 workloads adds, among 20,000 Secrets", added(peakMiB), 25, "MiB"},
		{"With `restart-any`: reads while 2,000 unrelated Secrets change", ours.valuesOf(labelOf(touchUnrelated, withAny), requests).worst(), 0, ""},
		{"With `restart-any`: all that it receives, for each unrelated Secret of 4 KiB", added(func(s sample) float64 { return s.ReceivedKiB }) / unrelatedVersions, 1, "KiB"},
		{"With `restart-any`: most restarts of one workload, across kills", ours.valuesOf(changeOwn, writes).worst(), 1, ""},
	}
}
