package vaultsecret

import (
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
)

func countSuccess(success vault.Success) {
	switch success {
	case vault.PathRead:
		metrics.VaultReads.Inc()
	case vault.LoggedIn:
		metrics.VaultLogins.Inc()
	case vault.TokenRenewed:
		metrics.VaultRenewals.WithLabelValues("token").Inc()
	case vault.LeaseRenewed:
		metrics.VaultRenewals.WithLabelValues("lease").Inc()
	case vault.LeaseRevoked:
		metrics.VaultRevocations.Inc()
	}
}

// countFailure adds a failure to the metric, and returns it.
func countFailure(err error) error {
	if err != nil && !lostRace(err) {
		metrics.VaultFailures.WithLabelValues(asFailure(err).Reason).Inc()
	}
	return err
}

// setLeaseGauges sets the gauges of a VaultSecret, or removes them for the zero Term.
func setLeaseGauges(name string, life vault.Term) {
	if life.Expires.IsZero() {
		metrics.VaultLeaseExpiry.DeleteLabelValues(name)
		metrics.VaultLeaseDuration.DeleteLabelValues(name)
		return
	}
	metrics.VaultLeaseExpiry.WithLabelValues(name).Set(float64(life.Expires.UnixMilli()) / 1000)
	metrics.VaultLeaseDuration.WithLabelValues(name).Set(float64(life.Seconds))
}
