package chaos

import (
	"errors"
	"net/http"
	"time"

	"github.com/allotment-dev/allotment/test/harness"
)

// bystanderWithin is less than the controller's longest timer, so no retry can make up for having been held up.
const bystanderWithin = 25 * time.Second

// breakAllButABystander rotates a source while the member, Vault and one of its recipients fail, and a team makes
// noise. Another recipient must get the value all the same.
func (r *run) breakAllButABystander() (string, func()) {
	_, calm := r.startNoise()
	_, bringVaultUp := r.takeVaultDown()
	_, reconnect := r.cutMemberOff()
	victim := harness.Match{Verb: harness.Write, Namespace: harness.NamespaceOf(firstWave)}
	var refusals []*harness.Fault
	for _, p := range r.replicas {
		refusals = append(refusals, p.proxy.Fail(victim, http.StatusInternalServerError))
	}
	// The second value meets the failures that the first has caused.
	for range 2 {
		r.makeNoise()
		r.rotate(beaconSource)
		r.within(bystanderWithin, ruleIsolation, "the member, Vault and a namespace fail", func(h *history) error {
			copied := h.items[placeOf(harness.NamespaceOf(secondWave), beaconSource.name)]
			if copied == nil || copied.data["token"] != h.items[beaconSource].data["token"] {
				return errors.New("a bystander still lacks its new value")
			}
			return nil
		})
		r.witness.count("rotations for a bystander")
	}
	for _, refusal := range refusals {
		refusal.Lift()
	}
	calm()
	bringVaultUp()
	reconnect()
	return "it has its values", nil
}
