package metrics

import "github.com/prometheus/client_golang/prometheus"

// The metrics of VaultSecrets.
var (
	VaultReads = factory.NewCounter(prometheus.CounterOpts{
		Name: "allotment_vault_reads_total", Help: "Paths read from Vault, credentials issued included.",
	})
	VaultLogins = factory.NewCounter(prometheus.CounterOpts{
		Name: "allotment_vault_logins_total", Help: "Logins to Vault by AppRole or Kubernetes auth.",
	})
	VaultRenewals = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "allotment_vault_renewals_total", Help: "Renewals that Vault granted, of a lease or a token.",
	}, []string{"kind"})
	VaultRevocations = factory.NewCounter(prometheus.CounterOpts{
		Name: "allotment_vault_revocations_total", Help: "Leases revoked.",
	})
	VaultFailures = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "allotment_vault_failures_total", Help: "Attempts on a VaultSecret that failed, by reason.",
	}, []string{"reason"})
	VaultLeaseExpiry = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_vault_lease_expiry_timestamp_seconds",
		Help: "When the first credential that a tenant may still hold ends, unless it is renewed.",
	}, []string{"vaultsecret"})
	VaultLeaseDuration = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_vault_lease_duration_seconds",
		Help: "The full time of the lease or token that ends then. A healthy one has at least a third left.",
	}, []string{"vaultsecret"})
	VaultTokenExpiring = factory.NewGaugeVec(prometheus.GaugeOpts{
		Name: "allotment_vault_token_expiring",
		Help: "1 while the token in a VaultSecret's tokenSecretRef is near its end and cannot be renewed.",
	}, []string{"vaultsecret"})
)
