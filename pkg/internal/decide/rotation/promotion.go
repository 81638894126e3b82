package rotation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Promotion returns the value of the annotation promoted that opens this rotation's waves up to the given one.
func Promotion(w *v1alpha1.DeliveryWave, wave int32) string {
	return fmt.Sprintf("%s:%d", w.Revision, wave)
}

// OpenOrPromoted returns the last wave of a Delivery that is open, or that the controller has been asked to open.
func OpenOrPromoted(d *v1alpha1.Delivery) int32 {
	return max(d.Status.Wave.Open, int32(promotedUpTo(d.Annotations[v1alpha1.AnnotationPromoted], d.Status.Wave.Revision))) //nolint:gosec // It was parsed as 32 bits.
}

// promotedUpTo returns the wave that the annotation promoted names, or 0 if it is about another rotation.
func promotedUpTo(promotion, revision string) int {
	of, wave, _ := strings.Cut(promotion, ":")
	n, err := strconv.ParseInt(wave, 10, 32)
	if of != revision || err != nil {
		return 0
	}
	return int(n)
}
