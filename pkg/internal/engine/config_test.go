package engine

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

func TestNumberOfWritersMustBeInRange(t *testing.T) {
	for writers, valid := range map[int]bool{-1: false, 0: false, 1: true, DefaultWriters: true, 1024: true, 1025: false} {
		_, err := Config{Settings: settings.Default(), Writers: writers}.Compile()
		if (err == nil) != valid || (err != nil && !strings.Contains(err.Error(), "--max-concurrent-writes")) {
			t.Errorf("%d writers: got the error %v", writers, err)
		}
	}
}
