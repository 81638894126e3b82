package rotation

import (
	"encoding/json"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// DigestsName is the Secret in which the controller keeps a namespace's Digests. It lies in that namespace because a
// weak password can be guessed from its digest, and whoever may read this Secret can usually read the password too.
const DigestsName = "allotment-digests"

// DigestsLabel is the value of that Secret's label record.
const DigestsLabel = "digests"

const (
	digestsKey = "digests.json"
	// maxClockSkew is how far a stored time may lie in the future before it counts as wrong.
	maxClockSkew = time.Minute
)

// Digests has the histories of the objects that one namespace's workloads with restart-any read. With them a new
// leader can tell a change of content from one of metadata. Later releases must be able to read the JSON.
type Digests struct {
	Salt string `json:"salt"`
	// Objects has the histories by "<resource>/<name>".
	Objects map[string]*KeyHistory `json:"objects"`
}

// NewDigests returns digests of nothing.
func NewDigests(salt string) Digests { return Digests{Salt: salt, Objects: map[string]*KeyHistory{}} }

// DigestsEntry returns the key of an object in Digests.Objects.
func DigestsEntry(name object.Name) string { return string(name.Kind) + "/" + name.Name }

// Of returns an object's history, or nil.
func (d Digests) Of(name object.Name) *KeyHistory { return d.Objects[DigestsEntry(name)] }

// ReadDigests is false for a Secret that does not hold digests, or whose digests are damaged.
func ReadDigests(stored *corev1.Secret, now time.Time) (Digests, bool) {
	d := NewDigests("")
	if stored.Type != v1alpha1.SecretTypeDigests || json.Unmarshal(stored.Data[digestsKey], &d) != nil || d.Salt == "" || d.Objects == nil {
		return Digests{}, false
	}
	for _, h := range d.Objects {
		// A time in the future would put every restart off until then.
		if h == nil || h.For(Use{}).ChangedAt.Time().After(now.Add(2*maxClockSkew)) {
			return Digests{}, false
		}
	}
	return d, true
}

// Secret returns the Secret that holds the digests of a namespace.
func (d Digests) Secret(namespace string) *corev1.Secret {
	encoded, _ := json.Marshal(d) // Strings, numbers and flags always encode.
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: DigestsName, Labels: map[string]string{v1alpha1.LabelRecord: DigestsLabel}},
		Type:       v1alpha1.SecretTypeDigests, Data: map[string][]byte{digestsKey: encoded},
	}
}
