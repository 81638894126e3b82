package rotation

import (
	"math/rand/v2"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// withCanaries is a cluster at rest, in which both tenants of the first wave run a workload.
func withCanaries(t *testing.T) (s *story, canary *simTenant) {
	t.Helper()
	s = &story{simCluster: newSimCluster(t, rand.New(rand.NewPCG(1, 0))), t: t, counts: map[string]int{}, excused: sets.Set[*simTenant]{}}
	s.pass(3)
	s.deploy(s.tenants[0])
	s.deploy(s.tenants[1])
	s.pass(10)
	return s, s.tenants[0]
}

func (s *story) assertOpenWave(open int32, reason string) {
	s.t.Helper()
	if wave := s.delivery.Status.Wave; wave == nil || wave.Open != open || s.outcome.Reason != reason {
		s.fail("got %+v and %q, want wave %d and %s", wave, s.outcome.Reason, open, reason)
	}
}

func TestRolloutThatIsStoppedBeforeItRanWellNeedsAPromotion(t *testing.T) {
	s, canary := withCanaries(t)
	s.rotate("good-1")
	for canary.app.Generation == 1 {
		s.pass(1)
	}
	canary.app = nil
	s.pass(60)
	s.assertOpenWave(1, v1alpha1.ReasonAwaitingPromotion)
	s.deploy(canary)
	s.pass(60)
	s.assertOpenWave(3, "")
}

func TestExcuseEndsWhenTheWorkloadRecoversWithTheStableContent(t *testing.T) {
	s, canary := withCanaries(t)
	s.tenants[1].app, canary.app.pods[0].value = nil, "bad for a moment"
	s.rotate("good-1")
	s.pass(1)
	if len(s.outcome.Record.Trial.Excused) != 1 {
		s.fail("it was not excused")
	}
	canary.app.pods[0].value = "good-0"
	s.pass(60)
	s.assertOpenWave(3, "")
}

func TestMistypedWavesDoNotEndATrialThatHadWorkloads(t *testing.T) {
	s, _ := withCanaries(t)
	s.rotate("bad-1")
	s.pass(2)
	s.edit(func(secret *corev1.Secret) { secret.Annotations[v1alpha1.AnnotationWaves] = "env=dve" })
	s.pass(60)
	s.assertOpenWave(1, v1alpha1.ReasonAwaitingPromotion)
}

func TestNewValueWithoutWavesDoesNotEndATrial(t *testing.T) {
	s, _ := withCanaries(t)
	s.rotate("bad-1")
	s.pass(2)
	s.edit(func(secret *corev1.Secret) { secret.Annotations, secret.Data["k"] = nil, []byte("bad-2") })
	s.advance()
	s.assertOpenWave(0, v1alpha1.ReasonAwaitingPromotion)
}

func TestChangeOfKeysIsATrialAlsoAfterARename(t *testing.T) {
	s, _ := withCanaries(t)
	list := func(keys string) {
		s.edit(func(secret *corev1.Secret) {
			secret.Data["other"], secret.Annotations[v1alpha1.AnnotationKeys] = []byte("untried"), keys
		})
		s.advance()
	}
	list("k")
	s.delivery.Annotations[v1alpha1.AnnotationPromoted] = Promotion(s.delivery.Status.Wave, 3)
	s.advance()
	list("password=k")
	s.assertOpenWave(3, "")
	list("password=other")
	if s.outcome.Record.Trial == nil {
		s.fail("another value under the new name is taken for the stable content")
	}
}

func TestFailureDoesNotHideThatTheRecordWasLost(t *testing.T) {
	s, _ := withCanaries(t)
	s.rotate("bad-1")
	s.pass(60)
	s.assertOpenWave(1, v1alpha1.ReasonHalted)
	s.stored = nil
	s.pass(5)
	s.assertOpenWave(0, v1alpha1.ReasonHalted)
	if message := s.outcome.Message; !strings.Contains(message, "was lost or edited") || !strings.Contains(message, `Deployment "api"`) {
		s.fail("the message must name both the loss and the failure: %s", message)
	}
}
