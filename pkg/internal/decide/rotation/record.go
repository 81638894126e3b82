package rotation

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// maxContent is how large the stable content may be as JSON. It leaves room in a Secret for the state.
const maxContent = 900 << 10

// The keys of a record's Secret.
const (
	stateKey    = "state.json"
	contentKey  = "stable.json"
	checksumKey = "checksum"
)

// Record is all that is remembered of one source's rotations. Later releases must be able to read its JSON. It holds a
// credential and digests, so it is stored in a Secret alone.
type Record struct {
	// Stable identifies the content that last reached every wave. It is the zero value if none is known.
	Stable source.Fingerprint `json:"stable,omitzero"`
	// Content is that content. It is nil if it is too large to be kept.
	Content *kinds.Content `json:"-"`
	// StaticRole is the source's static-role annotation from when it had the stable content. Only a Secret from Vault has
	// one.
	StaticRole string `json:"staticRole,omitempty"`
	// Revision, StartedAt and Unproven describe the present rotation, or else the last.
	Revision  string    `json:"revision"`
	StartedAt time.Time `json:"startedAt,omitzero"`
	Unproven  []int32   `json:"unproven,omitempty"`
	// Trial is nil while the source has the stable content.
	Trial *Trial `json:"trial,omitempty"`
}

// String keeps the content out of whatever prints a record.
func (Record) String() string { return "[record]" }

func (r Record) clone() *Record {
	r.Unproven = slices.Clone(r.Unproven)
	if r.Trial != nil {
		t := *r.Trial
		t.ProvedBy, t.WavesWithWorkloads, t.Failures = slices.Clone(t.ProvedBy), slices.Clone(t.WavesWithWorkloads), slices.Clone(t.Failures)
		t.Excused, t.Overridden, t.Trying = slices.Clone(t.Excused), slices.Clone(t.Overridden), slices.Clone(t.Trying)
		r.Trial = &t
	}
	return &r
}

// newRevision makes the record describe a new rotation, for which earlier promotions do not count.
func (r *Record) newRevision(revision string, now time.Time) {
	r.Revision = revision
	r.StartedAt = now
	r.Unproven = nil
}

func (r *Record) makeStable(src *source.Source) {
	r.Stable = src.Fingerprint()
	r.Content = new(src.Content())
	r.StaticRole = src.StaticRole
	r.Trial = nil
	if len(encode(r.Content)) > maxContent {
		r.Content = nil
	}
}

// encode cannot fail on a record's types.
func encode[T any](value T) []byte {
	encoded, _ := json.Marshal(value)
	return encoded
}

// Gate returns the part of the record that the planner needs.
func (r *Record) Gate() *copies.Gate {
	gate := &copies.Gate{Stable: r.Stable, Content: r.Content}
	if t := r.Trial; t != nil {
		gate.Trial, gate.Order, gate.Open = t.Content, t.Order, t.Open
	}
	return gate
}

// RecordName returns the name of the Secret that holds the record of a source in the garden.
func RecordName(src object.Key) string {
	return source.DeliveryName("rotation."+string(src.Kind), src.Name)
}

// Secret returns the record as it is stored.
func (r *Record) Secret(src object.Key) *corev1.Secret {
	data := map[string][]byte{stateKey: encode(r)}
	if r.Content != nil {
		data[contentKey] = encode(r.Content)
	}
	data[checksumKey] = checksum(src, data)
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: src.Namespace, Name: RecordName(src), Labels: map[string]string{v1alpha1.LabelRecord: RecordLabel},
			Annotations: map[string]string{v1alpha1.AnnotationRecordOf: string(src.Kind) + "/" + src.Name},
		},
		Type: v1alpha1.SecretTypeRotation, Data: data,
	}
}

// RecordLabel is the value of the label allotment.dev/record on a record.
const RecordLabel = "rotation"

// checksum reveals an edit of a record, or a record that was copied to another source's name. It is not a signature.
// None is needed, since a user who may write the garden's Secrets may also write the source.
func checksum(src object.Key, data map[string][]byte) []byte {
	sum := sha256.Sum256(encode([][]byte{[]byte(RecordName(src)), data[stateKey], data[contentKey]}))
	return hex.AppendEncode(nil, sum[:])
}

// SourceOfRecord returns the source that a Secret is the record of. It returns false if the Secret is not a record.
func SourceOfRecord(secret *corev1.Secret) (object.Key, bool) {
	kind, name, _ := strings.Cut(secret.Annotations[v1alpha1.AnnotationRecordOf], "/")
	src := object.Key{Kind: kinds.ID(kind), Namespace: secret.Namespace, Name: name}
	return src, secret.Type == v1alpha1.SecretTypeRotation && secret.Name == RecordName(src)
}

// ReadRecord returns nil for a record that has been edited.
func ReadRecord(src object.Key, secret *corev1.Secret) *Record {
	r := &Record{}
	if !bytes.Equal(secret.Data[checksumKey], checksum(src, secret.Data)) || json.Unmarshal(secret.Data[stateKey], r) != nil {
		return nil
	}
	// This decoder keeps whole numbers whole, as the API server's does.
	if content, kept := secret.Data[contentKey]; kept && utiljson.Unmarshal(content, &r.Content) != nil {
		return nil
	}
	return r
}
