package rotation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// This file is a small cluster for the property test: tenants, one source, and Deployments whose pods know which value
// they have. It runs the real planner and the real decisions, and plays only Kubernetes' part itself.

const (
	tick         = 2 * time.Second
	simSoak      = 30 * time.Second
	simDeadline  = 40 * time.Second
	crashesAfter = 12 * time.Second
	// cacheLag is how long a kubelet may serve a copy's earlier value. It is within the margin.
	cacheLag = 4 * time.Second
)

var copyName = secret("cert")

type simTenant struct {
	name, env string
	copy      *corev1.Secret
	// earlier is the value that the copy had until changedAt.
	earlier   string
	changedAt time.Time
	app       *simApp
}

func (t *simTenant) namespace() string { return "tenant-" + t.name }

func (t *simTenant) value() string {
	if t.copy == nil {
		return ""
	}
	return string(t.copy.Data["k"])
}

// A value that starts with "bad" keeps a pod from turning ready, and one with "late" crashes it after a while.
type simPod struct {
	*corev1.Pod
	template, value string
	startedAt       time.Time
}

type simApp struct {
	*appsv1.Deployment
	pods       []*simPod
	progressAt time.Time
	// seen and notes are the controller's memory, which a failover wipes.
	seen  *Workload
	notes RestartNotes
}

type simCluster struct {
	*world.World
	live    *copies.Live
	rng     *rand.Rand
	now     time.Time
	version int
	source  *corev1.Secret
	src     *source.Source
	tenants []*simTenant
	// stored is the record, and delivery what the Delivery would say.
	stored   *corev1.Secret
	delivery *v1alpha1.Delivery
	outcome  Outcome
}

func newSimCluster(t *testing.T, rng *rand.Rand) *simCluster {
	t.Helper()
	c := &simCluster{World: world.New(sourcetest.Rules(t, nil)), rng: rng, now: now, delivery: &v1alpha1.Delivery{}}
	c.Kinds[kinds.Secrets] = sourcetest.Secrets
	c.live = copies.NewLive(c.World)
	c.live.Gates.MarkRead()
	c.SetNamespace(c.Hub, "garden", &tenancy.Namespace{UID: "garden"})
	for i, env := range []string{"dev", "dev", "staging", "staging", "prod", "prod"} {
		tenant := &simTenant{name: fmt.Sprint("t", i)}
		c.tenants = append(c.tenants, tenant)
		c.label(tenant, env)
		c.SetNamespace(c.Hub, tenant.namespace(), &tenancy.Namespace{UID: types.UID(tenant.name), Metadata: object.Metadata{Labels: map[string]string{v1alpha1.LabelTenant: tenant.name}}})
	}
	c.source = sourcetest.Secret("/waves=env=dev; env=staging", "/soak="+simSoak.String(), "/tenants=env")
	c.source.Type, c.source.Data = corev1.SecretTypeOpaque, map[string][]byte{"k": []byte("good-0")}
	c.edit(func(*corev1.Secret) {})
	return c
}

func (c *simCluster) label(t *simTenant, env string) {
	t.env = env
	c.Tree.SetTenant(&v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: t.name, UID: types.UID(t.name), Labels: map[string]string{"env": env}}})
}

func (c *simCluster) edit(change func(*corev1.Secret)) {
	c.source, c.version = c.source.DeepCopy(), c.version+1
	c.source.ResourceVersion = strconv.Itoa(c.version)
	change(c.source)
	c.src = source.Read(c.Rules, sourcetest.Secrets, c.source)
	c.Sources.SetSource(c.src)
	c.live.Gates.Reapply(c.src.Key)
}

func (c *simCluster) value() string { return string(c.source.Data["k"]) }

func (c *simCluster) target(t *simTenant) audience.Target {
	return audience.TargetOf(c.World, c.Hub, t.namespace())
}

func (c *simCluster) have(t *simTenant) *world.Object {
	return c.Hub.Lookup(copyName.In(t.namespace()))
}

func (c *simCluster) setCopy(t *simTenant, copied *corev1.Secret) {
	if t.copy != nil && (copied == nil || string(copied.Data["k"]) != t.value()) {
		t.earlier, t.changedAt = t.value(), c.now
	}
	var have *world.Object
	t.copy = copied
	if copied != nil {
		have = world.ReadObject(sourcetest.Secrets, copied)
	}
	c.Hub.SetObject(copyName.In(t.namespace()), have)
}

func (c *simCluster) deploy(t *simTenant) {
	env := corev1.EnvVar{ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: "cert"}, Key: "k"}}}
	t.app = &simApp{progressAt: c.now, Deployment: &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: t.namespace(), Name: "api", Generation: 1, CreationTimestamp: metav1.NewTime(c.now), Labels: map[string]string{v1alpha1.LabelOnRotation: "restart"},
		},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(1)), ProgressDeadlineSeconds: new(int32(simDeadline / time.Second)),
			Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{NodeName: "node", Containers: []corev1.Container{{Env: []corev1.EnvVar{env}}}}},
		},
	}}
}

// runKubernetes rolls a Deployment a step further, runs its pods, and writes its status.
func (c *simCluster) runKubernetes(t *simTenant) {
	app := t.app
	template := app.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor]
	isNew := func(p *simPod) bool { return p.template == template }
	if app.Status.ObservedGeneration != app.Generation {
		app.Status.ObservedGeneration, app.progressAt = app.Generation, c.now
	}
	switch {
	case *app.Spec.Replicas == 0:
		app.pods = nil
	case app.Spec.Paused:
	case !slices.ContainsFunc(app.pods, isNew):
		app.pods = slices.DeleteFunc(app.pods, func(p *simPod) bool { return !isReady(p.Pod) })
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: metav1.NewTime(c.now)}, Spec: app.Spec.Template.Spec}
		app.pods = append(app.pods, &simPod{Pod: pod, template: template})
	case slices.ContainsFunc(app.pods, func(p *simPod) bool { return isNew(p) && isReady(p.Pod) }):
		app.pods, app.progressAt = slices.DeleteFunc(app.pods, func(p *simPod) bool { return !isNew(p) }), c.now
	}
	status := appsv1.DeploymentStatus{ObservedGeneration: app.Generation}
	for _, p := range app.pods {
		c.runPod(t, p)
		status.Replicas++
		if isNew(p) {
			status.UpdatedReplicas++
		}
		if isReady(p.Pod) {
			status.AvailableReplicas++
		}
	}
	available, progress := appsv1.DeploymentCondition{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue}, appsv1.DeploymentCondition{Type: appsv1.DeploymentProgressing}
	if status.AvailableReplicas < *app.Spec.Replicas {
		available.Status, available.LastTransitionTime = corev1.ConditionFalse, metav1.NewTime(c.now)
	}
	if c.now.Sub(app.progressAt) > simDeadline && !app.Spec.Paused {
		progress.Reason, progress.LastTransitionTime = "ProgressDeadlineExceeded", metav1.NewTime(c.now)
	}
	app.Status, app.Status.Conditions = status, []appsv1.DeploymentCondition{available, progress}
	seen := ReadWorkload(app.Deployment, c.now)
	seen.Remember(app.seen, c.now)
	app.seen = seen
}

// runPod starts a container, or crashes it. One that starts again reads its variables anew.
func (c *simCluster) runPod(t *simTenant, p *simPod) {
	if len(p.Status.ContainerStatuses) == 0 {
		p.Status.StartTime, p.Status.ContainerStatuses = new(metav1.NewTime(c.now)), make([]corev1.ContainerStatus, 1)
	}
	container := &p.Status.ContainerStatuses[0]
	switch {
	case p.value == "":
		p.value = t.value()
		if c.now.Sub(t.changedAt) < cacheLag && c.rng.IntN(2) == 0 {
			p.value = t.earlier
		}
		if p.value != "" {
			p.startedAt, container.State.Running = c.now, &corev1.ContainerStateRunning{StartedAt: metav1.NewTime(c.now)}
		}
	case strings.HasPrefix(p.value, "late") && c.now.Sub(p.startedAt) >= crashesAfter:
		container.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{ExitCode: 1, StartedAt: metav1.NewTime(p.startedAt), FinishedAt: metav1.NewTime(c.now)}
		p.value, container.State.Running, container.RestartCount = "", nil, container.RestartCount+1
	}
	p.Status.Conditions = nil
	if p.value != "" && !strings.HasPrefix(p.value, "bad") {
		p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
}

func (c *simCluster) judge() PodJudge { return PodJudge{c.Rules, fixedLookups{}, c.now} }

func (c *simCluster) labelled(t *simTenant) LabelledWorkload {
	labelled := LabelledWorkload{Workload: t.app.seen, RestartNotes: t.app.notes, Margin: c.Rules.Margin()}
	if t.copy != nil {
		labelled.Copies = []UsedCopy{{Use: t.app.seen.Uses[0], Copy: c.have(t)}}
	}
	return labelled
}

func (c *simCluster) restart(t *simTenant) {
	labelled := c.labelled(t)
	if due, _ := Due(c.Rules, []LabelledWorkload{labelled}, c.now); len(due) == 0 {
		return
	}
	if !slices.ContainsFunc(t.app.pods, func(p *simPod) bool { return c.judge().Copies(p.Pod, labelled.Copies).RestartFor != 0 }) {
		t.app.notes.Cleared = labelled.RestartNeededFor()
		return
	}
	t.app.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationRestartedFor: labelled.RestartNeededFor().String()}
	t.app.Generation, t.app.ManagedFields = t.app.Generation+1, []metav1.ManagedFieldsEntry{{Manager: object.FieldManager, Time: new(metav1.NewTime(c.now))}}
	seen := ReadWorkload(t.app.Deployment, c.now)
	seen.Remember(t.app.seen, c.now)
	t.app.seen = seen
}

func (c *simCluster) observe() Observation {
	seen := Observation{Rules: c.Rules, Source: c.src, Promoted: c.delivery.Annotations[v1alpha1.AnnotationPromoted], LastWave: audience.LastWaveOf(c.World, c.src)}
	seen.Soak = simSoak
	for _, t := range c.tenants {
		step, entry := c.live.Planner(nil).Decide(c.target(t), copyName, c.have(t)), tally.Entry{State: tally.Pending, Wave: uint8(audience.WaveOf(c.target(t), c.src))} //nolint:gosec // There are three.
		switch {
		case step.Why == copies.RemovalHeld:
			seen.RemovalHeld++
		case step.Want == nil:
		case copies.UpToDate(c.World, step):
			seen.Wanted++
		case step.Action.Writes():
			seen.Wanted, seen.Pending, seen.Copies = seen.Wanted+1, seen.Pending+1, append(seen.Copies, OutdatedCopy{Entry: entry})
		default:
			seen.Wanted, seen.Waiting, seen.Copies = seen.Wanted+1, seen.Waiting+1, append(seen.Copies, OutdatedCopy{Entry: entry})
		}
		if t.app == nil || t.copy == nil {
			continue
		}
		labelled := c.labelled(t)
		u := labelled.Evidence(cluster.Hub, c.src.Key, c.now)
		u.CompareCopies(c.live.Planner(nil), c.target(t), c.src, labelled.Copies, c.now)
		for _, p := range t.app.pods {
			u.Pods.Add(p.Pod, c.judge().Copies(p.Pod, labelled.Copies), labelled.Copies[0].Stamp().Time().Add(c.Rules.Margin()), false)
		}
		u.Pods.Seen, seen.Workloads = true, append(seen.Workloads, u)
	}
	return seen
}

// advance reads the record as it was stored, so each step is as good as a new leader's.
func (c *simCluster) advance() {
	var record *Record
	if c.stored != nil {
		record = ReadRecord(c.src.Key, c.stored)
	} else if c.src.Waves == nil {
		return
	}
	if record == nil {
		c.live.Gates.Set(c.src.Key, &copies.Gate{})
		record = new(Recover(c.src, c.delivery, c.stored != nil, c.now))
	}
	c.outcome = Advance(*record, c.observe(), c.now)
	if c.outcome.Record == nil {
		c.stored, c.delivery = nil, &v1alpha1.Delivery{}
		c.live.Gates.Set(c.src.Key, nil)
		return
	}
	c.stored = c.outcome.Record.Secret(c.src.Key)
	c.live.Gates.Set(c.src.Key, ReadRecord(c.src.Key, c.stored).Gate())
	c.delivery.Status.Wave, c.delivery.Status.SourceVersion = c.outcome.Report(c.src).Wave, c.src.Version
	metav1.SetMetaDataAnnotation(&c.delivery.ObjectMeta, v1alpha1.AnnotationRecord, c.stored.Name)
}

// deliver carries out a tenant's step.
func (c *simCluster) deliver(t *simTenant) {
	step := c.live.Planner(nil).Decide(c.target(t), copyName, c.have(t))
	step.FollowsAnother = c.now.Sub(t.changedAt) < 30*time.Second
	if step.Action.Stores() {
		c.setCopy(t, step.Build(sourcetest.Secrets, c.now).(*corev1.Secret))
	} else if step.Action.Removes() {
		c.setCopy(t, nil)
	}
}
