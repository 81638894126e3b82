// Package metrics declares what the controller exports to Prometheus. Only the metrics of budgets have a label that
// names a Tenant.
//
// Start with metrics.go, which has the metrics of Tenants, copies and members. budget.go, rotation.go and vault.go each
// have the metrics of one feature, and scrape.go serves the gauges that are worked out at each scrape.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	crmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

var factory = promauto.With(crmetrics.Registry)

// These gauges are worked out at each scrape; see Serve.
var (
	Tenants           = prometheus.NewDesc("allotment_tenants", "Tenants by the reason of their Ready condition.", []string{"reason"}, nil)
	CopiesWanted      = prometheus.NewDesc("allotment_copies_wanted", "Copies that there should be, in the hub and in members.", nil, nil)
	CopiesCurrent     = prometheus.NewDesc("allotment_copies_current", "Wanted copies that are known to match their source.", nil, nil)
	CopiesFailed      = prometheus.NewDesc("allotment_copies_failed", "Copies that could not be written or removed.", nil, nil)
	CopiesRemovalHeld = prometheus.NewDesc("allotment_copies_removal_held",
		"Copies of protected sources that are no longer wanted, and wait for someone to confirm their removal.", nil, nil)
	SourcesHeld     = prometheus.NewDesc("allotment_sources_held", "Sources that are invalid or paused.", nil, nil)
	SourcesOverdue  = prometheus.NewDesc("allotment_sources_overdue", "Sources whose content is older than their max-age.", nil, nil)
	SourcesExpiring = prometheus.NewDesc("allotment_sources_expiring", "Sources whose content ends soon, or has ended.", nil, nil)
	Unobserved      = prometheus.NewDesc("allotment_unobserved_seconds",
		"How long a resource has been unobserved; 0 while it can be listed and watched. The member is empty for the hub.", []string{"member", "resource"}, nil)
)

// The other metrics are set as things happen.
var (
	MemberReady = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_member_ready", Help: "1 if a member passes its health probe and all of its kinds are observed, else 0.",
	}, []string{"member"})
	DeliveryDuration = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "allotment_delivery_duration_seconds", Help: "Time from seeing a source change to its last copy being current.",
		Buckets: []float64{.1, .25, .5, 1, 2.5, 5, 10, 30, 60, 120, 300},
	})
	writes = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "allotment_writes_total", Help: "Writes of copies, namespaces, quotas and imagePullSecrets. The member is empty for the hub.",
	}, []string{"member", "verb", "result"})
)

// CountWrite counts one write by its outcome: success, conflict (it lost a race, or met a foreign object) or error.
func CountWrite(id cluster.ID, verb string, err error) {
	result := "error"
	switch {
	case err == nil:
		result = "success"
	case kube.LostRace(err):
		result = "conflict"
	}
	writes.WithLabelValues(id.MemberName(), verb, result).Inc()
}

// OneIf is the value of a gauge that says yes or no.
func OneIf(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}
