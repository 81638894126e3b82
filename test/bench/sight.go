package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/watchrights"
)

const (
	loseSight = "lose-sight"

	redStatus   = "red status"
	movingGauge = "moving gauge"
	refusal     = "first refusal"

	// blindFor is how long the benchmark waits for a sign. It is past the target, so that a near miss has a figure.
	blindFor = 60 * time.Second

	baselineRefused = "The list was refused"
)

// sign is one way in which a program shows that it cannot see. Its check passes once it does.
type sign struct {
	name  string
	check func() error
}

// loseSight takes away the rights to list and watch Secrets, and times each sign from that moment.
// Watches that are open go on until they time out, and that time counts.
func (r *run) loseSight(ctx context.Context) error {
	rights, err := watchrights.New(ctx, r.hub.Plane, bindingOf(accountName))
	if err != nil {
		return err
	}
	signs := []sign{{refusal, func() error { return logSays(r, baselineRefused, 1) }}}
	if a, isAllotment := r.contender.(*allotment); isAllotment {
		signs = []sign{{redStatus, func() error { return allAreRed(ctx, r.hub) }}, {movingGauge, a.gaugeMoves(ctx)}}
	}
	if err := r.contender.tell(order{Verb: look}); err != nil {
		return err
	}
	for _, s := range signs {
		if s.check() == nil {
			return fmt.Errorf("the %s came before the rights were taken away", s.name)
		}
	}
	began := time.Now()
	if err := rights.Deny(ctx, "secrets"); err != nil {
		return err
	}
	for ; len(signs) > 0; time.Sleep(250 * time.Millisecond) {
		if err := errors.Join(ctx.Err(), r.program.alive()); err != nil {
			return err
		}
		signs = slices.DeleteFunc(signs, func(s sign) bool { return r.recordSign(s, began) })
	}
	return rights.Deny(ctx)
}

// recordSign makes a sample if the sign has come or its time is up, and says whether it did.
func (r *run) recordSign(s sign, began time.Time) bool {
	missing := s.check()
	if missing != nil && time.Since(began) < blindFor {
		return false
	}
	made := sample{Phase: loseSight, Condition: s.name, Seconds: time.Since(began).Seconds(), Never: missing != nil}
	r.samples = append(r.samples, made)
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", made.label(), made.Seconds)
	if missing != nil {
		fmt.Fprintf(os.Stderr, "    It has not come: %v\n", missing)
	}
	return true
}

// allAreRed passes when every Delivery and every Tenant says that the controller cannot see.
func allAreRed(ctx context.Context, c *cluster) error {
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
		if last = metrics.Sum("allotment_unobserved_seconds", "resource=secrets"); previous == 0 || last <= previous {
			return fmt.Errorf("the gauge went from %v to %v", previous, last)
		}
		return nil
	}
}

// lookUntilRefused is the baseline's part. It shows how soon any client could know of the loss.
func lookUntilRefused(ctx context.Context, core *coreclient.CoreV1Client) error {
	for began := time.Now(); time.Since(began) < 2*blindFor; time.Sleep(100 * time.Millisecond) {
		_, err := core.Secrets(garden).List(ctx, metav1.ListOptions{Limit: 1})
		if apierrors.IsForbidden(err) {
			fmt.Println(baselineRefused)
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}
