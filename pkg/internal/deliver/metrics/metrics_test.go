package metrics

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	crmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

// scrape returns the values of a counter or gauge, in the order of their labels.
func scrape(t *testing.T, name string) (values []float64) {
	t.Helper()
	families, err := crmetrics.Registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		if family.GetName() == name {
			for _, m := range family.GetMetric() {
				values = append(values, m.GetCounter().GetValue()+m.GetGauge().GetValue())
			}
		}
	}
	return values
}

func TestWritesAreCountedByOutcome(t *testing.T) {
	writes.Reset()
	secrets, failure := schema.GroupResource{Resource: "secrets"}, errors.New("failure")
	for _, err := range []error{
		apierrors.NewConflict(secrets, "db", failure), apierrors.NewAlreadyExists(secrets, "db"),
		apierrors.NewForbidden(secrets, "db", failure), apierrors.NewNotFound(secrets, "db"), failure,
		nil,
	} {
		CountWrite(cluster.Hub, "update", err)
	}
	if got := scrape(t, "allotment_writes_total"); !slices.Equal(got, []float64{2, 3, 1}) {
		t.Errorf("conflict, error and success are counted %v times", got)
	}
}

func TestGaugeIsServedByTheFirstControllerUntilThatStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		serve := func(value float64) (stop func()) {
			ctx, cancel := context.WithCancel(t.Context())
			Serve(ctx, func(gauge Gauge) { gauge(SourcesHeld, value) }, SourcesHeld)
			return func() { cancel(); synctest.Wait() }
		}
		stopFirst, stopSecond := serve(1), serve(2)
		stopSecond()
		if got := scrape(t, "allotment_sources_held"); !slices.Equal(got, []float64{1}) {
			t.Errorf("once the second has stopped, the scrape has %v", got)
		}
		stopFirst()
		if got := scrape(t, "allotment_sources_held"); got != nil {
			t.Errorf("once both have stopped, the scrape has %v", got)
		}
	})
}
