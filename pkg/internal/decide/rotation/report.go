package rotation

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

// Report is what a Delivery's status says about the rotation of one version of a source.
type Report struct {
	// Source is that version.
	Source *source.Source
	Wave   *v1alpha1.DeliveryWave
	// Condition says why the next wave is shut. It is not set if all are open, or if the source's own condition says more.
	condition.Condition
	// Pending are a few of the places that the next wave waits for.
	Pending []v1alpha1.DeliveryTarget
	// Record names the Secret that holds the record, if there is one.
	Record string
}

// Report is for an outcome that has a record, once that is stored. The caller fills in the fields of Wave that count
// copies.
func (o Outcome) Report(src *source.Source) Report {
	r, total := o.Record, int32(src.Waves.Total()) //nolint:gosec // There are at most 33.
	wave := &v1alpha1.DeliveryWave{Revision: r.Revision, Open: total, Total: total, Unproven: r.Unproven, Ignored: o.Ignored}
	if !r.StartedAt.IsZero() {
		wave.StartedAt = new(metav1.NewTime(r.StartedAt).Rfc3339Copy())
	}
	if r.Trial != nil {
		wave.Open = int32(r.Trial.Open) //nolint:gosec // The same.
	}
	if o.WavesHealthy {
		wave.WellSince = new(metav1.NewMicroTime(r.Trial.WellSince.Truncate(time.Microsecond)))
	}
	return Report{src, wave, o.Condition, o.Awaited, RecordName(src.Key)}
}

// Equal says whether two reports say the same of the same version.
func (r Report) Equal(other Report) bool {
	return r.Source == other.Source && r.Record == other.Record && r.Condition.Equal(other.Condition) &&
		equality.Semantic.DeepEqual(r.Wave, other.Wave) && slices.Equal(r.Pending, other.Pending)
}

// firstFew sorts the targets and returns the first five. The order is fixed, so a status that shows them is not
// rewritten needlessly.
func firstFew(targets []v1alpha1.DeliveryTarget) []v1alpha1.DeliveryTarget {
	slices.SortFunc(targets, func(a, b v1alpha1.DeliveryTarget) int {
		return cmp.Or(cmp.Compare(a.Member, b.Member), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Message, b.Message))
	})
	return slices.Clone(targets[:min(len(targets), 5)])
}

// DescribeFirst words the first of some targets, and how many more there are.
func DescribeFirst(targets []v1alpha1.DeliveryTarget) string {
	return tally.DescribeFirst(firstFew(targets), len(targets))
}
