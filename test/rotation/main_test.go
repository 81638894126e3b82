// Package rotation_test has the stories of a new value on its way to the pods: which workloads are restarted and when, how waves
// open, halt and are recorded, and when `wait --unused` may say that the old value is no longer in use.
//
// Kubernetes' own controllers run the workloads. The fake node in hack/standin runs their pods.
package rotation_test

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }
