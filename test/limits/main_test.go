// Package limits tries each stated limit at its value and far above it, and checks that the controller's memory stays bounded
// there. A long test also checks that memory does not grow while objects keep coming and going.
package limits

import (
	"flag"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

const mebibyte = 1 << 20

var (
	farFlag = flag.Bool("far", false, "Go many times past each limit, and not just twice")
	capFlag = flag.Int("memory-cap", 0, "The MiB that the controller's resident memory may reach; 0 checks none, as suits the race detector")
)

func TestMain(m *testing.M) { harness.Main(m) }
