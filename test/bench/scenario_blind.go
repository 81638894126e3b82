package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/watchrights"
)

// The scenario blind takes away the controller's rights to list and watch Secrets, and measures how soon it reports
// that.

const (
	loseWatchRights = "lose-sight"

	redStatus   = "red status"
	movingGauge = "moving gauge"
	refusal     = "first refusal"

	// symptomTimeout is how long the benchmark waits for a symptom. It is longer than the target, so that a near miss
	// has a figure.
	symptomTimeout = 60 * time.Second

	baselineRefused = "The list was refused"
)

// symptom is one way in which a program shows that it cannot list and watch. Its check passes once the symptom is
// there.
type symptom struct {
	name  string
	check func() error
}

// loseWatchRights takes away the rights to list and watch Secrets, and times each symptom from that moment. Watches
// that are open go on until they time out, and that time counts.
func (r *run) loseWatchRights(ctx context.Context) error {
	rights, err := watchrights.New(ctx, r.hub.Plane, bindingOf(accountName))
	if err != nil {
		return err
	}
	symptoms := []symptom{{refusal, func() error { return checkLogHas(r, baselineRefused, 1) }}}
	if a, isAllotment := r.contender.(*allotment); isAllotment {
		symptoms = []symptom{{redStatus, func() error { return allReportUnobserved(ctx, r.hub) }}, {movingGauge, a.gaugeMoves(ctx)}}
	}
	if err := r.contender.instruct(instruction{Verb: listRepeatedly}); err != nil {
		return err
	}
	for _, s := range symptoms {
		if s.check() == nil {
			return fmt.Errorf("the %s came before the rights were taken away", s.name)
		}
	}
	began := time.Now()
	if err := rights.Deny(ctx, "secrets"); err != nil {
		return err
	}
	for ; len(symptoms) > 0; time.Sleep(250 * time.Millisecond) {
		if err := errors.Join(ctx.Err(), r.program.alive()); err != nil {
			return err
		}
		symptoms = slices.DeleteFunc(symptoms, func(s symptom) bool { return r.sampleSymptom(s, began) })
	}
	return rights.Deny(ctx)
}

// sampleSymptom makes a sample if the symptom has come or its time is up, and says whether it did.
func (r *run) sampleSymptom(s symptom, began time.Time) bool {
	missing := s.check()
	if missing != nil && time.Since(began) < symptomTimeout {
		return false
	}
	made := sample{Phase: loseWatchRights, Condition: s.name, Seconds: time.Since(began).Seconds(), Never: missing != nil}
	r.samples = append(r.samples, made)
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", made.label(), made.Seconds)
	if missing != nil {
		fmt.Fprintf(os.Stderr, "    It has not come: %v\n", missing)
	}
	return true
}

// allReportUnobserved passes when the Ready condition of every Delivery and every Tenant is false, with the reason
// Unobserved.
func allReportUnobserved(ctx context.Context, c *cluster) error {
	red := func(name string, conditions []metav1.Condition) error {
		ready := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady)
		if ready == nil || ready.Status != metav1.ConditionFalse || ready.Reason != v1alpha1.ReasonUnobserved {
			return fmt.Errorf("%s has the condition %v", name, ready)
		}
		return nil
	}
	var deliveries v1alpha1.DeliveryList
	var tenants v1alpha1.TenantList
	if err := errors.Join(c.Client.List(ctx, &deliveries), c.Client.List(ctx, &tenants)); err != nil {
		return err
	}
	if len(deliveries.Items) == 0 {
		return errors.New("the Deliveries are gone")
	}
	for _, d := range deliveries.Items {
		if err := red("the Delivery "+d.Name, d.Status.Conditions); err != nil {
			return err
		}
	}
	for _, t := range tenants.Items {
		if err := red("the Tenant "+t.Name, t.Status.Conditions); err != nil {
			return err
		}
	}
	return nil
}

// gaugeMoves returns a check that passes when the gauge has risen from one value above zero to another.
func (a *allotment) gaugeMoves(ctx context.Context) func() error {
	var last float64
	return func() error {
		metrics, err := controlplane.Scrape(ctx, http.DefaultClient, "http://"+a.metrics+"/metrics")
		if err != nil {
			return err
		}
		previous := last
		last = metrics.Sum("allotment_unobserved_seconds", "resource=secrets")
		if previous == 0 || last <= previous {
			return fmt.Errorf("the gauge went from %v to %v", previous, last)
		}
		return nil
	}
}
