// Package chart tests the Helm chart with real Helm on a real control plane: its values, installation and upgrade, failover, the
// guards, the rights that it gives teams, and its alerts and dashboard. There is no kubelet, so the tests themselves start the
// processes that the Deployment describes.
package chart

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

const (
	chartDir        = "../../charts/allotment"
	release         = "allotment"
	systemNamespace = "allotment-system"
)

func TestMain(m *testing.M) { harness.Main(m) }
