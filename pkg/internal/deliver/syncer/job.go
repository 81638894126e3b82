package syncer

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// pullSecrets stands in a key for the imagePullSecrets of a ServiceAccount, as opposed to a copied ServiceAccount.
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
	// group is whose turn the write takes. If it is empty, that follows from the namespace.
	group    string
	priority priority
	// ofTeam says that a namespace's admin can have caused the write.
	ofTeam bool
	// newVersion says that the source has changed, which explains why a copy differs from it.
	newVersion bool
}

// job is one object that needs a write.
type job struct {
	key object.Key
	cause
	// bytes is about how large the write is. It is set only for a team's.
	bytes int
	// retry says that the job may hang: it has failed before, or another in its namespace hangs.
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
	// altered says that the server stored something other than what it was sent, or that it was changed back.
	altered bool
}

// stands says whether a failure still applies to an object, so that its back-off must be sat out.
// A new version of the source is no reason to hammer a server that refuses writes.
func (o outcome) stands(action decide.Action, revision copies.Revision) bool {
	aboutContent := o.altered || o.problem.Reason == v1alpha1.ReasonCopyConflict
	return o.action == action && (o.revision == revision || !aboutContent)
}
