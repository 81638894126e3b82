package vaultsecret

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vault"
)

// A stamp is "<path> <time>", and says when Vault came to have a value. Values are ordered by that time and not by
// their version, since a KV path that is deleted for good and written again counts from 1.
type stamp string

// stampOf is empty for an engine that does not date its values.
func stampOf(value *vault.Reading) stamp { return stamp(cmp.Or(value.Written, value.StaticRole)) }

func (s stamp) parts() (path string, at time.Time) {
	path, when, _ := strings.Cut(string(s), " ")
	at, _ = time.Parse(time.RFC3339Nano, when) // What cannot be read is the zero time, which has no order.
	return path, at
}

func (s stamp) samePath(other stamp) bool {
	path, _ := s.parts()
	otherPath, _ := other.parts()
	return path == otherPath
}

func (s stamp) precedes(other stamp) bool {
	_, at := s.parts()
	_, otherAt := other.parts()
	return s.samePath(other) && !at.IsZero() && at.Before(otherAt)
}

// refuseStale fails for a value that is older than a value that the Secret has had. That may be the very value which has leaked.
func (a *attempt) refuseStale(value *vault.Reading) error {
	var known []stamp
	if last, ok := a.lastStamps.Load(a.vs.Name); ok {
		known = append(known, last)
	}
	if a.live != nil {
		known = append(known, stamp(a.live.Annotations[v1alpha1.AnnotationVaultWritten]), stamp(a.live.Annotations[v1alpha1.AnnotationVaultStaticRole]))
	}
	const cause = "which is older than what the Secret has had; a standby or a cache may lag. If Vault was restored,"
	switch {
	case !slices.ContainsFunc(known, stampOf(value).precedes):
		return nil
	case value.StaticRole != "":
		return vault.Failf(v1alpha1.ReasonVaultStaleAnswer, "Vault answered with a password %s rotate the static role", cause)
	default:
		return vault.Failf(v1alpha1.ReasonVaultStaleAnswer,
			"Vault answered with version %d, %s write a new version, or confirm this one with `vault kv rollback -version=%[1]d`", value.Version, cause)
	}
}

// noteStamps puts a value's stamps on the Secret that is about to get it. They come in the same write as the value, so
// a new leader knows them, and the waves can tell that the static role's earlier password has ended.
func noteStamps(secret, live *corev1.Secret, value *vault.Reading) {
	written := value.Written
	// A new version with the same values is no reason to write.
	had := secret.Annotations[v1alpha1.AnnotationVaultWritten]
	sameValues := live != nil && equality.Semantic.DeepEqual(live.Data, secret.Data)
	if sameValues && stamp(had).samePath(stamp(written)) {
		written = had
	}
	for key, mark := range map[string]string{v1alpha1.AnnotationVaultWritten: written, v1alpha1.AnnotationVaultStaticRole: value.StaticRole} {
		delete(secret.Annotations, key)
		if mark != "" {
			secret.Annotations[key] = mark
		}
	}
}
