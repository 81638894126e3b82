package metrics

import "github.com/prometheus/client_golang/prometheus"

// These gauges of waves and restarts are worked out at each scrape.
var (
	CopiesWaiting   = prometheus.NewDesc("allotment_copies_waiting", "Copies that keep the old value until their wave opens.", nil, nil)
	RotationsHalted = prometheus.NewDesc("allotment_rotations_halted", "Sources whose later waves stay shut because a restart or a write has failed.", nil, nil)
	Workloads       = prometheus.NewDesc("allotment_workloads",
		"Workloads that ask for restarts and read something that they are restarted for, by state: current, waiting, rolling, failed or skipped.", []string{"state"}, nil)
)

// Restarts is exported from the first restart on.
var Restarts = factory.NewCounterVec(prometheus.CounterOpts{
	Name: "allotment_restarts_total", Help: "Workloads that were restarted. The member is empty for the hub.",
}, []string{"member"})
