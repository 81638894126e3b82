package chaos

import (
	"errors"
	"net/http"
	"time"

	"github.com/allotment-dev/allotment/test/harness"
)

// bystanderTimeout is less than the controller's longest timer. A bystander that was held up therefore cannot pass by
// way of a later retry.
const bystanderTimeout = 25 * time.Second

// breakAllButABystander rotates a source while the member, Vault and one recipient's namespace fail, and while a team
// makes noise. Another recipient, the bystander, must still get the value.
func (r *run) breakAllButABystander() (string, func()) {
	_, stopNoise := r.startNoise()
	_, bringVaultUp := r.takeVaultDown()
	_, reconnect := r.cutMemberOff()
	victim := harness.Match{Verb: harness.Write, Namespace: harness.NamespaceOf(firstWave)}
	var refusals []*harness.Fault
	for _, p := range r.replicas {
		refusals = append(refusals, p.proxy.Fail(victim, http.StatusInternalServerError))
	}
	// The source is rotated twice, so that the second rotation meets the failures that the first has left behind.
	for range 2 {
		r.makeNoise()
		r.rotate(noWavesSource)
		r.expectWithin(bystanderTimeout, ruleIsolation, "the member, Vault and a namespace fail", func(h *history) error {
			copied := h.latest[hubRef(harness.NamespaceOf(secondWave), noWavesSource.name)]
			if copied == nil || copied.data["token"] != h.latest[noWavesSource].data["token"] {
				return errors.New("a bystander still lacks its new value")
			}
			return nil
		})
		r.monitor.count("rotations for a bystander")
	}
	for _, refusal := range refusals {
		refusal.Lift()
	}
	stopNoise()
	bringVaultUp()
	reconnect()
	return "it has its values", nil
}
