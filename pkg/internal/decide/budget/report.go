package budget

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Report is what a Tenant's status says about its budgets.
type Report struct {
	Problems []condition.Condition
	// Pending says that a quota of the tenant is still to be written, or to be put in force.
	Pending bool
	Status  *v1alpha1.QuotaStatus
}
