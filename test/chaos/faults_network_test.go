package chaos

import (
	"fmt"
	"time"

	"github.com/allotment-dev/allotment/test/harness"
)

func (r *run) anyWatch() harness.Match {
	return harness.Match{Verb: "watch", Resource: pick(r, "tenants", "tenants", "tenants", "namespaces", "secrets", "secrets", "configmaps", "widgets", "subtenants", "deliveries", "resourcequotas",
		"memberclusters", "rolebindings", "serviceaccounts", "deployments", "statefulsets", "vaultsecrets")}
}

// addToLeaderProxy adds a fault to the proxy between the present leader and the hub.
func (r *run) addToLeaderProxy(match harness.Match, add func(*harness.Proxy, harness.Match) *harness.Fault) (string, func()) {
	leader := r.leader()
	return fmt.Sprintf("%s, %+v", leader.name, match), add(leader.proxy, match).Lift
}

func (r *run) delayWatch() (string, func()) {
	delay := time.Duration(50+r.rng.IntN(450)) * time.Millisecond
	return r.addToLeaderProxy(r.anyWatch(), func(p *harness.Proxy, m harness.Match) *harness.Fault { return p.Delay(m, delay) })
}

func (r *run) silenceWatch() (string, func()) {
	leader := r.leader()
	match := r.anyWatch()
	return fmt.Sprintf("%s, %d of %s", leader.name, leader.proxy.Freeze(match), match.Resource), nil
}

func (r *run) refuse(status int) (string, func()) {
	match := harness.Match{Verb: pick(r, "", harness.Write, "list", "get")}
	return r.addToLeaderProxy(match, func(p *harness.Proxy, m harness.Match) *harness.Fault { return p.Fail(m, status) })
}
