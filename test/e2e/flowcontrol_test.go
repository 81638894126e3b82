package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// narrowFlowControl makes the API server refuse the controller's updates of Secrets beyond a few at once.
const narrowFlowControl = `
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: narrow}
spec:
  type: Limited
  limited: {nominalConcurrencyShares: 1, borrowingLimitPercent: 0, limitResponse: {type: Reject}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: narrow}
spec:
  matchingPrecedence: 100
  priorityLevelConfiguration: {name: narrow}
  rules:
    - subjects: [{kind: User, user: {name: "` + harness.ControllerUser + `"}}]
      resourceRules: [{verbs: [update], apiGroups: [""], resources: [secrets], namespaces: ["*"]}]
`

func TestWritesGiveWayToFlowControlAndStillArrive(t *testing.T) {
	t.Parallel()
	g := harness.NewFreshCluster(t, controlplane.Options{}).Garden()
	g.Apply(narrowFlowControl).OK()
	g.Start()
	source := harness.Source("registry")
	g.Create(source)
	tenants := createNumberedTenants(g, 16)
	g.AwaitReady(tenants...)

	// It may take many rotations before one is throttled, and the controller waits after each refusal.
	g.Allow(harness.BulkWork)
	var waits []time.Duration
	g.AwaitTrue("a rotation to be throttled", func() bool {
		g.Rotate(source)
		g.AwaitCurrent(source, tenants...)
		last := map[string]harness.Request{}
		for _, r := range g.Proxy.Requests(harness.Match{Verb: "update", Resource: "secrets"}) {
			if refused := last[r.Namespace]; refused.Status == http.StatusTooManyRequests {
				waits = append(waits, r.Time.Sub(refused.Time))
			}
			last[r.Namespace] = r
		}
		return len(waits) > 0
	})
	for _, wait := range waits {
		if wait < time.Second {
			t.Errorf("a refused write came again after %s, although Retry-After is at least a second", wait)
		}
	}
}
