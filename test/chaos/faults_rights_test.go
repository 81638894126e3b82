package chaos

import (
	"fmt"
	"net/http"
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

// loseRightsForLong refuses lists and watches of one copied kind, until the leader has had to report that. The kinds
// take turns. Secrets are not first, since a run of one round would then deliver hardly any.
//
// The proxies refuse the requests, and RBAC stays as it is. A controller that lacks a right does not start, so after
// the round's other faults there would be no leader to judge.
func (r *run) loseRightsForLong() (string, func()) {
	resource := copiedKinds[r.longRightsLosses%len(copiedKinds)] + "s"
	r.longRightsLosses++
	var refusals []*harness.Fault
	for _, p := range r.replicas {
		for _, verb := range []string{"list", "watch"} {
			refusals = append(refusals, p.proxy.Fail(harness.Match{Verb: verb, Resource: resource}, http.StatusForbidden))
		}
	}
	r.cutWatches(resource)
	return resource, func() {
		r.awaitUnobservedJudged(resource)
		for _, refusal := range refusals {
			refusal.Lift()
		}
	}
}

// loseRights takes list and watch on any watched resource away from both replicas, in RBAC.
func (r *run) loseRights() (string, func()) {
	resource := r.anyWatch().Resource
	r.denied = append(r.denied, resource)
	r.applyRights()
	r.Await("the rights to go", func() error {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: controllerUser, ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "watch", Resource: resource},
		}}
		if err := r.Client.Create(r.Context(), review); err != nil || !review.Status.Allowed {
			return err
		}
		return fmt.Errorf("%s may still be watched", resource)
	})
	r.cutWatches(resource)
	return resource, func() {
		i := slices.Index(r.denied, resource)
		r.denied = slices.Delete(r.denied, i, i+1)
		r.applyRights()
	}
}

// cutWatches ends the open watches, which would otherwise go on without the right until they timed out.
func (r *run) cutWatches(resource string) {
	for _, p := range r.replicas {
		p.proxy.Cut(harness.Match{Verb: "watch", Resource: resource})
	}
}

func (r *run) applyRights() {
	r.Await("the rights to be written", func() error { return r.rights.Deny(r.Context(), r.denied...) })
}
