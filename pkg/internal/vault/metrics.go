package vault

import "github.com/prometheus/client_golang/prometheus"

var (
	reads = prometheus.NewCounter(prometheus.CounterOpts{
		Name: "allotment_vault_reads_total",
		Help: "Paths read from Vault, credentials issued included.",
	})
	logins = prometheus.NewCounter(prometheus.CounterOpts{
		Name: "allotment_vault_logins_total",
		Help: "Logins to Vault by AppRole or Kubernetes auth.",
	})
	renewals = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "allotment_vault_renewals_total",
		Help: "Renewals that Vault granted, of a lease or a token.",
	}, []string{"kind"})
	revocations = prometheus.NewCounter(prometheus.CounterOpts{
		Name: "allotment_vault_revocations_total",
		Help: "Leases revoked.",
	})
)

// Collectors are this package's metrics, for the caller to register.
func Collectors() []prometheus.Collector {
	return []prometheus.Collector{reads, logins, renewals, revocations}
}
