// Package e2e tells stories about the allotment program on a real control plane.
package e2e

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
