package rotation

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
)

var histories = flag.Int("histories", 100, "How many random histories the property test plays")

// story is one random history. It keeps its own account of the rotation, from the values that the pods really have.
type story struct {
	*simCluster
	t    *testing.T
	seed int
	log  []string
	// counts says how often each rule has had something to judge.
	counts map[string]int

	// stable is the value that last reached every wave. It is empty while the controller cannot know it.
	stable string
	// onTrial is the value that open and the rest are about.
	onTrial string
	open    int
	// promoted is the wave up to which somebody has promoted this trial.
	promoted int
	// failed says that a workload has failed with the value. A bad value never heals.
	failed bool
	// populated says that the last open wave had a workload when it opened.
	populated bool
	// excused has the workloads that were unavailable before they got the value, or that a promotion has passed over.
	excused sets.Set[*simTenant]
	// wellSince has since when each workload has had nothing but ready pods with the value.
	wellSince map[*simTenant]time.Time
}

func TestRandomHistoriesKeepThePromises(t *testing.T) {
	counts := map[string]int{}
	for seed := range *histories {
		s := &story{simCluster: newSimCluster(t, rand.New(rand.NewPCG(uint64(seed), 0))), t: t, seed: seed, counts: counts, excused: sets.Set[*simTenant]{}}
		s.play()
	}
	for _, what := range []string{"waves opened on evidence", "ticks held by a failure", "stable values written during a trial", "pods cleared"} {
		if counts[what] < *histories/10 {
			t.Errorf("the histories are too tame: only %d %s", counts[what], what)
		}
	}
	t.Log(counts)
}

func (s *story) note(format string, args ...any) {
	s.log = append(s.log, fmt.Sprint(s.now.Sub(now), ": ")+fmt.Sprintf(format, args...))
}

func (s *story) fail(format string, args ...any) {
	s.t.Helper()
	s.note("%s", s.outcome.Message)
	s.t.Fatalf("seed %d: %s\n%s", s.seed, fmt.Sprintf(format, args...), strings.Join(s.log, "\n"))
}

func (s *story) play() {
	s.pass(3)
	for _, t := range s.tenants {
		if s.rng.IntN(5) > 0 {
			s.deploy(t)
		}
	}
	s.pass(10)
	for range 30 {
		s.act()
		s.pass([]int{1, 2, 8, 25, 50}[s.rng.IntN(5)])
	}
	s.endWell()
}

func pick[T any](rng *rand.Rand, among ...T) T { return among[rng.IntN(len(among))] }

// act does one of the things that people do in an incident.
func (s *story) act() {
	t := pick(s.rng, s.tenants...)
	annotate := func(key string, values ...string) {
		value := pick(s.rng, values...)
		s.note("%s=%s", key, value)
		s.edit(func(secret *corev1.Secret) { secret.Annotations[key] = value })
	}
	switch s.rng.IntN(16) {
	case 0, 1, 2, 3:
		s.rotate(fmt.Sprint(pick(s.rng, "good-", "bad-", "late-"), s.version))
	case 4:
		s.rotate(cmp.Or(s.stable, "good-0"))
	case 5:
		annotate(v1alpha1.AnnotationTenants, "env", "env", "evn", "env=dev")
	case 6:
		annotate(v1alpha1.AnnotationWaves, "env=dev; env=staging", "env=staging; env=dev", "env=dev", "env=nobody; env=dev")
	case 7:
		annotate(v1alpha1.AnnotationProtected, "true", "false")
	case 8:
		s.label(t, pick(s.rng, "dev", "staging", "prod"))
		s.note("%s is in %s", t.name, t.env)
	case 9:
		s.note("%s loses its copy", t.name)
		s.setCopy(t, nil)
	case 10:
		s.promote()
	case 11:
		s.failOver()
	default:
		s.disturb(t)
	}
}

func (s *story) rotate(value string) {
	s.note("the source has %s", value)
	s.edit(func(secret *corev1.Secret) { secret.Data["k"] = []byte(value) })
}

func (s *story) promote() {
	if wave := s.delivery.Status.Wave; wave != nil && wave.Open < wave.Total {
		s.note("promote to wave %d", wave.Open+1)
		s.promoted, s.delivery.Annotations[v1alpha1.AnnotationPromoted] = int(wave.Open+1), Promotion(wave, wave.Open+1)
	}
}

func (s *story) failOver() {
	for _, t := range s.tenants {
		if t.app != nil {
			t.app.seen, t.app.notes = nil, RestartNotes{}
		}
	}
	s.note("failover")
	switch s.rng.IntN(6) {
	case 0:
		s.note("the record is lost")
		s.stored = nil
	case 1:
		s.note("the record is edited")
		s.stored.Data[stateKey] = bytes.ReplaceAll(append(s.stored.Data[stateKey], ' '), []byte(`"open":1`), []byte(`"open":3`))
	default:
		return
	}
	if s.onTrial != "" {
		s.stable, s.open, s.promoted = "", 0, 0
	}
}

// disturb pauses, scales, deletes or deploys a tenant's workload.
func (s *story) disturb(t *simTenant) {
	switch way := s.rng.IntN(3); {
	case t.app == nil:
		s.note("%s deploys", t.name)
		s.deploy(t)
	case way == 0:
		s.note("%s deletes its workload", t.name)
		t.app = nil
	case way == 1:
		t.app.Spec.Paused, t.app.Generation = !t.app.Spec.Paused, t.app.Generation+1
		s.note("%s has paused: %t", t.name, t.app.Spec.Paused)
	default:
		t.app.Spec.Replicas, t.app.Generation = new(1-*t.app.Spec.Replicas), t.app.Generation+1
		s.note("%s scales to %d", t.name, *t.app.Spec.Replicas)
	}
}

func (s *story) pass(ticks int) {
	for range ticks {
		s.now = s.now.Add(tick)
		for _, t := range s.tenants {
			if t.app != nil {
				s.runKubernetes(t)
				s.restart(t)
			}
		}
		s.watchPods()
		order := s.gateOrder()
		s.advance()
		s.judgeOpening(order)
		for _, t := range s.tenants {
			before := t.value()
			s.deliver(t)
			s.judgeWrite(t, before)
			s.judgeVerdicts(t)
		}
	}
}

func (s *story) gateOrder() string {
	if r := s.outcome.Record; r != nil && r.Trial != nil {
		return r.Trial.Order
	}
	return ""
}

// waveOf shares no code with the planner.
func (s *story) waveOf(t *simTenant) int {
	waves := strings.Split(s.source.Annotations[v1alpha1.AnnotationWaves], "; ")
	return cmp.Or(slices.Index(waves, "env="+t.env)+1, len(waves)+1)
}

func (s *story) watchPods() {
	if s.value() != s.onTrial && s.value() != s.stable {
		s.onTrial, s.open, s.promoted, s.failed, s.wellSince = s.value(), 0, 0, false, map[*simTenant]time.Time{}
	}
	for _, t := range s.tenants {
		if t.app == nil || s.onTrial == "" {
			delete(s.wellSince, t)
			continue
		}
		well := len(t.app.pods) > 0 && !slices.ContainsFunc(t.app.pods, func(p *simPod) bool { return p.value != s.onTrial || !isReady(p.Pod) })
		s.wellSince[t] = cmp.Or(s.wellSince[t], s.now)
		if !well {
			delete(s.wellSince, t)
		}
		if t.value() != s.onTrial && !t.app.seen.UnhealthySince.IsZero() {
			s.excused.Insert(t)
		}
		crashes := slices.ContainsFunc(t.app.pods, func(p *simPod) bool {
			return p.value == "" && p.Status.ContainerStatuses[0].RestartCount > 0 && p.startedAt.After(s.stampOf(t).Add(s.Rules.Margin()))
		})
		entitled := s.live.Planner(nil).Decide(s.target(t), copyName, s.have(t)).Want != nil
		if crashes && entitled && t.value() == s.onTrial && strings.HasPrefix(s.onTrial, "late") && !s.excused.Has(t) && !s.failed {
			s.note("%s crashes", t.name)
			s.failed = true
		}
	}
}

func (s *story) stampOf(t *simTenant) time.Time {
	if t.copy == nil {
		return s.now
	}
	return s.have(t).ChangedAt.Time()
}

// judgeOpening checks that a wave opens only on evidence, or by promotion.
func (s *story) judgeOpening(orderBefore string) {
	wave := s.delivery.Status.Wave
	if s.value() == s.stable {
		s.onTrial, s.excused = "", sets.Set[*simTenant]{}
		return
	}
	if trial := s.outcome.Record.Trial; trial != nil && orderBefore != "" && trial.Order != orderBefore {
		s.open, s.promoted = 0, 0
	}
	if s.failed {
		s.counts["ticks held by a failure"]++
	}
	open, finished := int(wave.Open), wave.Open == wave.Total
	everyoneHasIt := !slices.ContainsFunc(s.tenants, func(t *simTenant) bool { return t.copy != nil && t.value() != s.onTrial })
	switch {
	case open <= s.open && !finished:
		return
	case s.promoted > s.open:
		s.failed = false
		s.excused.Insert(s.tenants...)
	case s.stable == "" && finished && everyoneHasIt:
	case s.failed:
		s.fail("wave %d opened after a failure", open)
	case s.open == 0 && open == 1:
	case s.populated && !slices.ContainsFunc(s.tenants, func(t *simTenant) bool { return !s.wellSince[t].IsZero() && s.now.Sub(s.wellSince[t]) >= simSoak }):
		s.fail("wave %d opened, though no workload has run well for the soak", open)
	default:
		s.counts["waves opened on evidence"]++
	}
	s.note("wave %d of %d is open", open, wave.Total)
	s.open, s.populated = open, slices.ContainsFunc(s.tenants, func(t *simTenant) bool { return t.app != nil && t.copy != nil && s.waveOf(t) == open })
	if finished {
		s.stable, s.onTrial, s.excused = s.onTrial, "", sets.Set[*simTenant]{}
	}
}

// judgeWrite checks that a copy in a shut wave never gets the content on trial.
func (s *story) judgeWrite(t *simTenant, before string) {
	switch got := t.value(); {
	case got == before, got == "", s.onTrial == "" && got == s.stable:
	case got == s.stable && s.waveOf(t) > s.open:
		s.counts["stable values written during a trial"]++
	case got == s.onTrial && (s.waveOf(t) <= s.open || (s.stable == "" && before == "")):
	default:
		s.fail("%s in wave %d got %s, with %d waves open and %q stable", t.name, s.waveOf(t), got, s.open, s.stable)
	}
}

func (s *story) verdict(t *simTenant, p *simPod) PodVerdict {
	named := ReferencedName{Object: s.have(t)}
	if named.Object != nil {
		named.Value = Old
		if copies.HasPresentContent(s.World, s.Hub, copyName.In(t.namespace()), named.Object) {
			named.Value = Current
		}
	}
	return s.judge().Pod(p.Pod, UsesOf(&p.Spec)[0], named)
}

func (s *story) judgeVerdicts(t *simTenant) {
	for _, p := range ptr.Deref(t.app, simApp{}).pods {
		if v := s.verdict(t, p); v.Value != Old && v.Value != Unknown && p.value != "" {
			s.counts["pods cleared"]++
			if p.value != s.value() {
				s.fail("a pod of %s is cleared, and has %s", t.name, p.value)
			}
		}
	}
}

// endWell checks that a good value arrives in every pod, whatever went before. People promote only where they are asked to.
func (s *story) endWell() {
	for _, t := range s.tenants {
		if t.app != nil {
			t.app.Spec.Paused, t.app.Spec.Replicas, t.app.Generation = false, new(int32(1)), t.app.Generation+1
		}
	}
	s.edit(func(secret *corev1.Secret) { secret.Annotations[v1alpha1.AnnotationTenants] = "env" })
	s.rotate("good-at-last")
	behind := func(t *simTenant) bool {
		return t.value() != s.value() || slices.ContainsFunc(ptr.Deref(t.app, simApp{}).pods, func(p *simPod) bool { return s.verdict(t, p).Value != Current })
	}
	for deadline := s.now.Add(30 * time.Minute); s.outcome.Record.Trial != nil || slices.ContainsFunc(s.tenants, behind); {
		s.pass(1)
		if s.outcome.Reason == v1alpha1.ReasonAwaitingPromotion {
			s.promote()
		}
		if s.now.After(deadline) {
			s.fail("the good value has not arrived")
		}
	}
}
