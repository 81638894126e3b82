// Package metrics declares what the controller exports to Prometheus. No metric has a label per tenant.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	crmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

var factory = promauto.With(crmetrics.Registry)

// The gauges are vectors even where they have no label, so that a standby, which sets none, exports none.
var (
	Tenants = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_tenants", Help: "Tenants by the reason of their Ready condition.",
	}, []string{"reason"})
	CopiesWanted = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_copies_wanted", Help: "Copies that there should be, in the hub and in members.",
	}, nil)
	CopiesCurrent = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_copies_current", Help: "Wanted copies that match their source.",
	}, nil)
	CopiesFailed = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_copies_failed", Help: "Copies that could not be written or removed.",
	}, nil)
	SourcesHeld = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_sources_held", Help: "Sources that are invalid or paused.",
	}, nil)
	MemberReady = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_member_ready", Help: "1 if a member passes its health probe, else 0.",
	}, []string{"member"})
	DeliveryDuration = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "allotment_delivery_duration_seconds", Help: "Time from seeing a source change to its last copy being current.",
		Buckets: []float64{.1, .25, .5, 1, 2.5, 5, 10, 30, 60, 120, 300},
	})
	writes = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "allotment_writes_total", Help: "Writes of copies, namespaces and imagePullSecrets. The member is empty for the hub.",
	}, []string{"member", "verb", "result"})
)

// CountWrite counts one write by its outcome: success, conflict (it lost a race, or met a foreign object) or error.
func CountWrite(member, verb string, err error) {
	result := "error"
	switch {
	case err == nil:
		result = "success"
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
		result = "conflict"
	}
	writes.WithLabelValues(member, verb, result).Inc()
}
