package tenancy

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestPauseInDoubtHolds(t *testing.T) {
	for value, want := range map[string]bool{"true": true, "ture": true, "": true, "false": false, " False\r\n": false} { //nolint:gocritic // The spaces are the point.
		if Paused(map[string]string{v1alpha1.AnnotationPaused: value}) != want {
			t.Errorf("%q pauses: want %t", value, want)
		}
	}
}
