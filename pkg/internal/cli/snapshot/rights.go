package snapshot

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// MissingRight describes a request that was forbidden: first what the answer lacks because of it, and then the server's
// message.
func MissingRight(err error, consequence string) string { return consequence + ": " + kube.Cause(err) }

// DoWithout lets a command go on after a request was forbidden. It notes the consequence in MissingRights, and returns
// nil. It returns any other error as it is.
func (s *Snapshot) DoWithout(err error, consequence string) error {
	if !apierrors.IsForbidden(err) {
		return err
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	s.MissingRights = append(s.MissingRights, MissingRight(err, consequence))
	return nil
}
