package wait

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/search"
)

// Report is how far a source has got, and the answer of `allotment wait`.
type Report struct {
	Source        string                    `json:"source"`
	SourceVersion string                    `json:"sourceVersion,omitempty"`
	Delivered     bool                      `json:"delivered"`
	Wanted        int                       `json:"wanted"`
	Current       int                       `json:"current"`
	Message       string                    `json:"message"`
	Pending       []v1alpha1.DeliveryTarget `json:"stragglers,omitempty"`
	// Wave is set for a source with waves.
	Wave *v1alpha1.DeliveryWave `json:"wave,omitempty"`
	// Unused is set if it was asked about, and Workloads once the pods have been looked at.
	Unused    *bool           `json:"unused,omitempty"`
	Workloads *WorkloadCounts `json:"workloads,omitempty"`
	// Search is set once the value of --value-file has been searched for.
	Search *search.Result `json:"search,omitempty"`
	// Vault is set if Vault was read for this wait.
	Vault *VaultRead `json:"vault,omitempty"`
	// Unchecked names the checks that were left out, and why.
	Unchecked string `json:"unchecked,omitempty"`
	// stuck says that waiting will not help.
	stuck bool
	// unobserved says that the controller cannot see a resource that the delivery depends on.
	unobserved bool
}

// WorkloadCounts counts the owners of the pods that use a source, labelled or not.
type WorkloadCounts struct {
	Total   int `json:"total"`
	Current int `json:"current"`
}

// done says whether all that was waited for holds.
func (r Report) done() bool { return r.Delivered && ptr.Deref(r.Unused, true) }

func (r Report) failure() error {
	if r.Delivered {
		return fmt.Errorf("an earlier value of %s may still be in use: %s", r.Source, r.Message)
	}
	return fmt.Errorf("%s has not been delivered: %s", r.Source, r.Message)
}

// describe says what is being waited for.
func (r Report) describe() string {
	if r.Workloads != nil {
		return fmt.Sprintf("%d of %s current. %s", r.Workloads.Current, console.Count(r.Workloads.Total, "workload"), r.Message)
	}
	if r.Wanted == 0 {
		return r.Message
	}
	return fmt.Sprintf("%d of %s current. %s", r.Current, console.Count(r.Wanted, "copy"), r.Message)
}
