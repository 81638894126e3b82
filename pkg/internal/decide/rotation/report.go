package rotation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// Report is how the rotation of one version of a source stands.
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

// Report describes an outcome that has a record, once that is stored. The wave lacks the parts that come from the copies.
func (o Outcome) Report(src *source.Source) Report {
	r, total := o.Record, int32(src.Waves.Total()) //nolint:gosec // There are at most 33.
	wave := &v1alpha1.DeliveryWave{Revision: r.Revision, Open: total, Total: total, Unproven: r.Unproven, Ignored: o.Ignored}
	if !r.StartedAt.IsZero() {
		wave.StartedAt = new(metav1.NewTime(r.StartedAt).Rfc3339Copy())
	}
	if r.Trial != nil {
		wave.Open = int32(r.Trial.Open) //nolint:gosec // The same.
	}
	if o.Well {
		wave.WellSince = new(metav1.NewMicroTime(r.Trial.WellSince.Truncate(time.Microsecond)))
	}
	return Report{src, wave, o.Condition, o.Awaited, RecordName(src.Key)}
}

// Equal says whether two reports say the same of the same version.
func (r Report) Equal(other Report) bool {
	return r.Source == other.Source && r.Record == other.Record && r.Condition.Equal(other.Condition) &&
		equality.Semantic.DeepEqual(r.Wave, other.Wave) && slices.Equal(r.Pending, other.Pending)
}

// Promotion is the value of the annotation that opens a rotation's waves up to one.
func Promotion(w *v1alpha1.DeliveryWave, wave int32) string {
	return fmt.Sprintf("%s:%d", w.Revision, wave)
}

// OpenOrPromoted returns the last wave of a Delivery that is open, or that the controller has been asked to open.
func OpenOrPromoted(d *v1alpha1.Delivery) int32 {
	return max(d.Status.Wave.Open, int32(PromotedUpTo(d.Annotations[v1alpha1.AnnotationPromoted], d.Status.Wave.Revision))) //nolint:gosec // It was parsed as 32 bits.
}

// PromotedUpTo is 0 for a promotion of another rotation.
func PromotedUpTo(promotion, revision string) int {
	of, wave, _ := strings.Cut(promotion, ":")
	n, err := strconv.ParseInt(wave, 10, 32)
	if of != revision || err != nil {
		return 0
	}
	return int(n)
}
