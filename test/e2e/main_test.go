// Package e2e has the stories of the controller in a single cluster:
//   - tenants, the tree, Subtenants and access (tenant*, tree*, subtenant*, access);
//   - what is copied and to whom (copies*, sharing*, audience, kinds, metadata, pull_secrets, substitute*);
//   - revocation, protection and what happens after a mistake (revoke, protected*, lost_marks*, finalizer);
//   - what the controller reports (delivery, audit, unobserved, startup);
//   - load, faults and other controllers (fairness, request_cost, flowcontrol, etcd_restore, crd_changes, other_controllers);
//   - the examples and the manual's migration guide (examples, reflector).
//
// The helpers that several files use are in fixtures_test.go and assertions_test.go.
package e2e

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.MainWithParallel(m, 12) }
