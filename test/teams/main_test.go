// Package teams_test has the stories of teams that serve themselves: how a budget is divided into quotas, how previews expire and
// are renewed, and which amounts and durations the CRDs accept.
package teams_test

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
