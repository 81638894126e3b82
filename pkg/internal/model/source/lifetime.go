package source

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// ExpiryNotice is how long before allotment.dev/expires-at a source counts as expiring.
const ExpiryNotice = 14 * text.Day

// Lifetime is what one version of a source shows of its content's age and end. An invalid source has one too, since it
// goes on ageing while it is held.
type Lifetime struct {
	// Sum tells this content from any other.
	Sum kinds.Sum
	// CreatedAt is when the object was made.
	CreatedAt time.Time
	// WrittenAt is the second of the last write by anybody who owns a part of the content, so the content is at least
	// that old. It is zero if the server has noted no such write.
	WrittenAt time.Time
	// IssuedAt is when Vault came to have the value, if Vault has said so.
	IssuedAt time.Time
	// MaxAge is 0 if the source has none.
	MaxAge time.Duration
	Expiry Expiry
}

// IsKnown is false for a source that is over a limit, since its content is not read.
func (l Lifetime) IsKnown() bool { return l.Sum != kinds.Sum{} }

// Expiry says when a content ends. The zero value says that it does not.
type Expiry struct {
	At time.Time
	By v1alpha1.ExpiresBy
	// NoticeAt is from when the end is announced.
	NoticeAt time.Time
}

// Or returns the earlier of two ends, with the earlier of their notices.
func (e Expiry) Or(other Expiry) Expiry {
	if e.At.IsZero() || other.At.IsZero() {
		return cmp.Or(e, other)
	}
	if other.At.Before(e.At) {
		e.At, e.By = other.At, other.By
	}
	if other.NoticeAt.Before(e.NoticeAt) {
		e.NoticeAt = other.NoticeAt
	}
	return e
}

// readLifetime reads as much as it can, also if it returns an error.
func (p *parser) readLifetime(obj metav1.Object) error {
	// A change of the type or of the immutable flag makes no value younger.
	values := p.content
	values.Type, values.Immutable = "", false
	l := &p.source.Lifetime
	*l = Lifetime{
		Sum: p.source.Kind.Sum(values), CreatedAt: obj.GetCreationTimestamp().Time, WrittenAt: lastWriteOfContent(obj), Expiry: EndOfCertificates(values),
	}
	if p.source.FromVault() {
		_, when, _ := strings.Cut(cmp.Or(p.meta.Annotations[v1alpha1.AnnotationVaultWritten], p.source.StaticRole), " ")
		l.IssuedAt, _ = time.Parse(time.RFC3339, when) // What cannot be read is unknown.
	}
	var ageErr, endErr error
	if value, has := p.meta.Annotations[v1alpha1.AnnotationMaxAge]; has {
		l.MaxAge, ageErr = parse.Age(value)
	}
	if value, has := p.meta.Annotations[v1alpha1.AnnotationExpiresAt]; has {
		var end time.Time
		if end, endErr = parse.Moment(value); endErr == nil {
			l.Expiry = l.Expiry.Or(Expiry{At: end, By: v1alpha1.ExpiresByAnnotation, NoticeAt: end.Add(-ExpiryNotice)})
		}
	}
	switch {
	case ageErr != nil:
		return text.AdviceOf(ageErr).WithPrefix("annotation %s: ", v1alpha1.AnnotationMaxAge)
	case endErr != nil:
		return text.AdviceOf(endErr).WithPrefix("annotation %s: ", v1alpha1.AnnotationExpiresAt)
	default:
		return nil
	}
}

// lastWriteOfContent goes by managedFields, where the API server notes each writer's fields and the time of its last write.
func lastWriteOfContent(obj metav1.Object) (last time.Time) {
	for _, entry := range obj.GetManagedFields() {
		if entry.Time == nil || entry.FieldsV1 == nil || !entry.Time.After(last) {
			continue
		}
		var fields map[string]struct{}
		_ = json.Unmarshal(entry.FieldsV1.GetRawBytes(), &fields) // The server has written it.
		if sets.KeySet(fields).Delete("f:metadata", "f:status", "f:type", "f:immutable").Len() > 0 {
			last = entry.Time.Time
		}
	}
	return last
}

// FromVault says whether a VaultSecret writes the source. Only those in the garden are served.
func (s *Source) FromVault() bool { return s.fromVault }
