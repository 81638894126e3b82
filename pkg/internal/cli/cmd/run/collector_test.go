package run

import (
	"context"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

func TestHeapGrowsByAFixedAmountUntilItIsLarge(t *testing.T) {
	for liveMiB, want := range map[int64]int{0: 100, 4: 100, 16: 50, 32: 25, 60: 43, 1000: 63} {
		if got := gcPercent(liveMiB << 20); got != want {
			t.Errorf("with %d MiB in use, GOGC is %d, want %d", liveMiB, got, want)
		}
	}
}

func TestCollectorIsPacedAgainAfterEachCollection(t *testing.T) {
	awaitGOGC := func(what string, fits func(uint64) bool) {
		t.Helper()
		gogc := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		if err := wait.PollUntilContextTimeout(t.Context(), time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
			runtime.GC()
			metrics.Read(gogc)
			return fits(gogc[0].Value.Uint64()), nil
		}); err != nil {
			t.Fatalf("GOGC stays at %d with %s", gogc[0].Value.Uint64(), what)
		}
	}
	paceCollector()
	hoard := make([]byte, 26<<20)
	awaitGOGC("a team's worth of memory in use", func(gogc uint64) bool { return gogc < 35 })
	runtime.KeepAlive(hoard)
	awaitGOGC("that memory freed", func(gogc uint64) bool { return gogc > 90 })
}
