package vault

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/allotment-dev/allotment/pkg/internal/vault"
)

var (
	failures = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "allotment_vault_failures_total",
		Help: "Attempts on a VaultSecret that failed, by reason.",
	}, []string{"reason"})
	leaseExpiry = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_vault_lease_expiry_timestamp_seconds",
		Help: "When the first credential that a tenant may still hold ends, unless it is renewed.",
	}, []string{"vaultsecret"})
	leaseDuration = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_vault_lease_duration_seconds",
		Help: "The full time of the lease or token that ends then. A healthy one has at least a third left.",
	}, []string{"vaultsecret"})
)

func collectors() []prometheus.Collector {
	return append(vault.Collectors(), failures, leaseExpiry, leaseDuration)
}

func showLease(name string, life vault.Term) {
	if life.Expires.IsZero() {
		leaseExpiry.DeleteLabelValues(name)
		leaseDuration.DeleteLabelValues(name)
		return
	}
	leaseExpiry.WithLabelValues(name).Set(float64(life.Expires.UnixMilli()) / 1000)
	leaseDuration.WithLabelValues(name).Set(float64(life.Seconds))
}
