package chaos

import (
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// noisyTeam is a tenant that the random changes leave alone, so that it is always able to make noise.
const noisyTeam = "noisy"

var (
	noisyPreviews = [...]string{"a", "b"}
	noisySources  = []string{"n0", "n1", "n2", "n3"}
)

func noisySubtenant(name string) *v1alpha1.Subtenant {
	return harness.Subtenant(noisyTeam, name)
}

// populateNoisyTeam gives the team as many previews as it may have, and sources for them.
func (r *run) populateNoisyTeam() {
	r.create(harness.TenantWith(noisyTeam, v1alpha1.TenantSpec{MaxSubtenants: int32(len(noisyPreviews))}), "")
	ns := harness.Namespace(harness.NamespaceOf(noisyTeam))
	r.AwaitPresent(ns)
	for _, name := range noisyPreviews {
		r.create(noisySubtenant(name), "")
	}
	for i, name := range noisySources {
		r.create(harness.WithRole(hubRef(ns.Name, name).newObject("token="+r.newValue("token")), roleNames[i]), "")
	}
}

// startNoise has the team follow each of the run's changes with a burst of its own.
func (r *run) startNoise() (string, func()) {
	r.noiseFaults++
	return noisyTeam, func() {
		r.noiseFaults--
		for _, refused := range r.refusedSubtenants {
			r.remove(refused)
		}
		r.refusedSubtenants = nil
	}
}

// makeNoise flips a preview's roles, rewrites a source, and asks for one more Subtenant than the team may have.
func (r *run) makeNoise() {
	preview := noisySubtenant(pick(r, noisyPreviews[:]...))
	r.edit(preview, func() string {
		if preview.Spec.Roles == nil {
			preview.Spec.Roles = v1alpha1.Roles{}
		} else {
			preview.Spec.Roles = nil
		}
		return "roles " + describeRoles(preview.Spec.Roles)
	})
	r.rotate(hubRef(preview.Namespace, pick(r, noisySources...)))
	refused := noisySubtenant(fmt.Sprintf("x%d", r.writeNumber))
	if r.create(refused, "past the limit") {
		r.refusedSubtenants = append(r.refusedSubtenants, refused)
	}
}
