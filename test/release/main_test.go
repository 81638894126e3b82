// Package release compares the current program with the last release. The current program must take over that release's cluster
// without a rewrite, and must keep every name that users may rely on: commands, flags, chart values, CRD fields, Go names and
// metrics. The release is built from git's history, and its names are read from that build.
package release

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

// releasedCommit is the last release. Move it when there is a new one.
const releasedCommit = "5ab94cea0e00a816007f3cc4edb0a047438a8b87"

func TestMain(m *testing.M) { harness.Main(m) }
