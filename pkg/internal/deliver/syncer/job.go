package syncer

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// pullSecrets is the Kind in the key of a job that writes the imagePullSecrets of a ServiceAccount. It tells such a job
// from a job that writes a copied ServiceAccount.
const pullSecrets kinds.ID = "imagePullSecrets"

// priority says how large a share of the writers a job's kind of work gets.
type priority uint8

const (
	// revoke is for removals.
	revoke priority = iota
	// urgent is for new tenants, repairs and imagePullSecrets, which should not wait behind a rotation.
	urgent
	// bulk is for rotations and new sources.
	bulk
)

// cause is why an object is being planned, as far as that decides its place in the queue.
type cause struct {
	// group is the queue's group whose turn the write uses. If it is empty, the group follows from the namespace.
	group    string
	priority priority
	// ofTeam says that a team can have caused the write, so that it counts towards maxTeamBytes.
	ofTeam bool
	// newVersion says that the source has changed, which explains why a copy differs from it.
	newVersion bool
}

// job is one object that needs a write.
type job struct {
	key object.Key
	cause
	// bytes is about how large the write is. It is set only for the writes that maxTeamBytes bounds.
	bytes int
	// retry says that the job may hang, because it has failed before or because another write in its namespace is
	// hanging.
	retry bool
	// failure is how the object's last try ended, if it failed.
	failure *outcome
}

// outcome is how a try ended. The zero value is success.
type outcome struct {
	problem condition.Condition
	// detail is the error itself, for the log. The problem leaves out what varies from try to try.
	detail string
	// action and revision are what the object still needs, as far as the cache can tell.
	action   decide.Action
	revision copies.Revision
	// altered says that the server stored something other than what it was sent, or that another controller undid the
	// write.
	altered bool
}

// stillApplies says whether a failure is likely to recur for the step that an object needs now, so that its back-off
// must be kept. A new version of the source is no reason to hammer a server that refuses writes.
func (o outcome) stillApplies(action decide.Action, revision copies.Revision) bool {
	aboutContent := o.altered || o.problem.Reason == v1alpha1.ReasonCopyConflict
	return o.action == action && (o.revision == revision || !aboutContent)
}
