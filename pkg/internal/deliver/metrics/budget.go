package metrics

import "github.com/prometheus/client_golang/prometheus"

var budgetLabels = []string{"budget", "member", "resource"}

// These gauges are worked out at each scrape. They cover the Tenants that an administrator made and that have a
// spec.quota.
var (
	BudgetLimit   = prometheus.NewDesc("allotment_budget_limit", "A Tenant's spec.quota. The member is empty for the hub.", budgetLabels, nil)
	BudgetGranted = prometheus.NewDesc("allotment_budget_granted", "The sum of the ResourceQuotas under a budget.", budgetLabels, nil)
	BudgetUsed    = prometheus.NewDesc("allotment_budget_used", "What the namespaces under a budget use.", budgetLabels, nil)
	BudgetWait    = prometheus.NewDesc("allotment_budget_wait_seconds",
		"How long the oldest request that does not fit into a budget has waited; 0 if none waits.", budgetLabels, nil)
)
