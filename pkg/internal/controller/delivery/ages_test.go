package delivery

import (
	"cmp"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

// history plays a source, its copies and its Delivery through time, with leaders that come and go.
type history struct {
	State
	t     *rapid.T
	world *world.World
	now   time.Time

	secret  *corev1.Secret
	version int
	// firstSeen has, for each value, when the source first had it. cameAt is when it last got its present one.
	firstSeen map[string]time.Time
	cameAt    time.Time
	// leader is nil while none runs.
	leader *ages
	stored *v1alpha1.Delivery
	// hasCopy says that a tenant is entitled to the source.
	hasCopy bool
}

var copyKey = world.SecretKey("tenant-shop", "cert")

func (h *history) SeenAt(object.Key) time.Time { return h.now }

func (h *history) OldestCopies(src *source.Source) (oldest age.OldestCopies) {
	oldest.AddCluster(h.world, h.world.Hub, src)
	return oldest
}

func (h *history) value() string { return string(h.secret.Data["token"]) }

// write stores the source. A manager that owns its content moves the time in managedFields, whatever it changes.
func (h *history) write(value string, byOwnerOfContent bool) {
	if value != h.value() {
		h.cameAt = h.now
		h.firstSeen[value] = cmp.Or(h.firstSeen[value], h.now)
	}
	h.version++
	h.secret.ResourceVersion = strconv.Itoa(h.version)
	h.secret.Data = map[string][]byte{"token": []byte(value)}
	if byOwnerOfContent {
		h.secret.ManagedFields = []metav1.ManagedFieldsEntry{{Time: new(metav1.NewTime(h.now.Truncate(time.Second))), FieldsV1: metav1.NewFieldsV1(`{"f:data":{"f:token":{}}}`)}}
	}
}

// deliver does what the syncer does, and returns the source as it has been read.
func (h *history) deliver() *source.Source {
	src := source.Read(h.world.Rules, sourcetest.Secrets, h.secret)
	h.world.Sources.SetSource(src)
	if have := h.world.Hub.Labelled(copyKey); h.hasCopy && (have == nil || have.Sum != src.Shares[0].Template.Sum) {
		stamps := world.Stamps{ChangedAt: world.StampOf(h.now)}
		if have != nil {
			stamps.Change = world.Updated
		}
		h.world.Hub.SetObject(copyKey, &world.Object{
			Metadata: &object.Metadata{Annotations: map[string]string{v1alpha1.AnnotationSource: src.Path()}}, HasOwnID: true, Stamps: stamps, Sum: src.Shares[0].Template.Sum,
		})
	}
	return src
}

func (h *history) reconcile() {
	if h.leader == nil {
		return
	}
	facts := deliverystatus.Facts{Source: h.deliver(), Counted: true}
	lifetime := h.leader.lifetime(db, facts, h.stored, age.Lease{}, h.now)
	h.stored = &v1alpha1.Delivery{Status: v1alpha1.DeliveryStatus{SourceVersion: facts.Source.Version, DeliveryLifetime: *lifetime}}

	shown := lifetime.ChangedAt.Time
	if first := h.firstSeen[h.value()]; shown.Before(first.Truncate(time.Second)) {
		h.t.Fatalf("the value is shown from %s on, but was made at %s", shown, first)
	}
	if !lifetime.MayBeOlder && shown.After(h.cameAt) {
		h.t.Fatalf("the value is said to have come at %s, but came at %s", shown, h.cameAt)
	}
	if witness := h.world.Hub.Labelled(copyKey); witness != nil && shown.After(witness.ChangedAt.Time()) {
		h.t.Fatalf("the value is shown from %s on, but a copy has had it since %s", shown, witness.ChangedAt)
	}
}

func TestAgeIsNeitherOverstatedNorYoungerThanKnown(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		h := &history{t: rt, world: worldtest.Sample(t), now: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC), secret: sourcetest.Secret(), firstSeen: map[string]time.Time{}}
		h.write("first", true)
		rt.Repeat(map[string]func(*rapid.T){
			"rotate or revert": func(rt *rapid.T) {
				h.write(rapid.SampledFrom([]string{"first", "a", "b", "c"}).Draw(rt, "value"), true)
			},
			"edit metadata": func(rt *rapid.T) {
				before := h.stored
				h.write(h.value(), rapid.Bool().Draw(rt, "by the owner of the content"))
				if h.reconcile(); h.leader != nil && !h.stored.Status.ChangedAt.Equal(before.Status.ChangedAt) {
					rt.Fatalf("an edit of the metadata has moved %s to %s", before.Status.ChangedAt, h.stored.Status.ChangedAt)
				}
			},
			"entitle a tenant": func(*rapid.T) { h.hasCopy = true },
			"start a leader":   func(*rapid.T) { h.leader = newAges(h) },
			"kill the leader":  func(*rapid.T) { h.leader = nil },
			"kill the leader between the copy and the Delivery": func(*rapid.T) {
				h.write("x"+h.now.String(), true)
				if h.leader != nil {
					h.deliver()
				}
				h.leader = nil
			},
			"": func(rt *rapid.T) {
				h.reconcile()
				// Without a copy, two writes in one second cannot be told apart.
				pauses := []time.Duration{1100 * time.Millisecond, time.Hour}
				if h.world.Hub.Labelled(copyKey) != nil {
					pauses = append(pauses, 100*time.Millisecond)
				}
				h.now = h.now.Add(rapid.SampledFrom(pauses).Draw(rt, "pause"))
			},
		})
	})
}
