package limits

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// peakMemory returns the kernel's high-water mark of resident memory in MiB. Unlike a sampled metric, it misses no spike.
func (c *cappedGarden) peakMemory() int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.Controller.PID()))
	c.Must(err)
	kibibytes, err := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	c.Must(err)
	return kibibytes >> 10
}

var heapAlloc = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)`)

// liveHeap returns the MiB of heap that are left after a forced garbage collection. The runtime's own metric is too high, since it
// also counts what the profiler or a scrape holds during a collection that they cause.
func liveHeap(g *harness.Garden, profiles string) float64 {
	g.T.Helper()
	var profile []byte
	var err error
	for range 2 { // It takes two collections to empty a sync.Pool.
		profile, err = controlplane.Get(g.Context(), http.DefaultClient, "http://"+profiles+"/debug/pprof/heap?gc=1&debug=1")
		g.Must(err)
	}
	bytes, err := strconv.ParseFloat(string(heapAlloc.FindSubmatch(profile)[1]), 64)
	g.Must(err)
	return bytes / mebibyte
}
