package chaos

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The fleet is three tenants whose workloads are restarted, one tenant for each wave. The first is in the hub, the
// second in both clusters, and the last in the member only. Nobody tampers with their copies, so that it is
// certain which wave is open.
const (
	firstWave  = "f1"
	secondWave = "f2"
	lastWave   = "f3"

	waveLabel    = "wave"
	fleetWaves   = waveLabel + "=" + firstWave + "; " + waveLabel + "=" + secondWave
	fleetRole    = "fleet"
	restartDelay = 2 * time.Second
)

var (
	fleet = []string{firstWave, secondWave, lastWave}
	// appSource has waves that open only by promotion, and beaconSource has none. Those of leaseSource open by themselves.
	appSource    = place{hub, "secret", garden, "app"}
	beaconSource = place{hub, "secret", garden, "beacon"}

	restarting = []place{workloadOf(hub, firstWave, "api"), workloadOf(hub, secondWave, "api"), workloadOf(member, secondWave, "api"), workloadOf(member, lastWave, "api")}
	// unlabelled has not asked for restarts, so its pod keeps old values in use.
	unlabelled = workloadOf(member, secondWave, "legacy")
	workloads  = append([]place{unlabelled}, restarting...)
)

func workloadOf(c cluster, tenant, name string) place {
	return place{c, "deployment", harness.NamespaceOf(tenant), name}
}

func inFleet(at place) bool { return slices.Contains(fleet, tenantOf(at.namespace)) }

func (p place) deployment() *appsv1.Deployment {
	d := standin.Deployment(p.namespace, p.name, appSource.name, leaseSource.name)
	d.Spec.RevisionHistoryLimit, d.Spec.Template.Spec.TerminationGracePeriodSeconds = new(int32(1)), new(int64(1))
	return d
}

func (r *run) populateFleet() {
	for _, name := range fleet {
		t := harness.TenantWith(name, v1alpha1.TenantSpec{Roles: v1alpha1.Roles{fleetRole}, MembersOnly: new(name == lastWave)})
		if name != firstWave {
			t.Spec.MemberSelector = &metav1.LabelSelector{}
		}
		r.create(t, label(t, waveLabel+"="+name))
	}
	for _, at := range []place{appSource, beaconSource} {
		source := harness.WithRole(at.object("token="+r.value("token")), fleetRole)
		if harness.Annotated(source, v1alpha1.AnnotationTenants+"="+waveLabel); at == appSource {
			harness.Annotated(source, v1alpha1.AnnotationWaves+"="+fleetWaves, v1alpha1.AnnotationSoak+"=manual", v1alpha1.AnnotationSubstitute+"="+token+"=tenant")
		}
		r.create(source, "")
	}
	for _, at := range workloads {
		leave, d := r.enter(at.cluster), at.deployment()
		if at != unlabelled {
			harness.Restarting(d)
		}
		r.AwaitPresent(harness.Secret(at.namespace, appSource.name), harness.Secret(at.namespace, leaseSource.name))
		r.create(d, "")
		leave()
	}
}

func (r *run) rotateForFleet() { r.rotate(appSource) }

// changeFleetTenant pauses one of the early waves, or revokes all that the first has, or undoes that.
func (r *run) changeFleetTenant() {
	t := harness.Tenant(pick(r, firstWave, secondWave))
	r.edit(t, func() string {
		switch {
		case paused(t.ObjectMeta) || len(t.Spec.Roles) == 0:
			return heal(t)
		case t.Name == firstWave && r.oneIn(2):
			t.Spec.Roles = v1alpha1.Roles{}
			return "no roles"
		default:
			return annotate(t, v1alpha1.AnnotationPaused+"=true")
		}
	})
}

func heal(t *v1alpha1.Tenant) string {
	t.Spec.Roles = v1alpha1.Roles{fleetRole}
	delete(t.Annotations, v1alpha1.AnnotationPaused)
	return "as at first"
}

func (r *run) healFleet() {
	for _, name := range fleet {
		t := harness.Tenant(name)
		r.AwaitTrue("the fleet to be healed", func() bool {
			r.edit(t, func() string { return heal(t) })
			return r.read(t) && !paused(t.ObjectMeta) && len(t.Spec.Roles) > 0
		})
	}
}

func (r *run) changeWorkload() {
	at := pick(r, workloads...)
	switch r.dice.IntN(5) {
	case 0:
		r.deletePods(at)
	case 1:
		defer r.enter(at.cluster)()
		d := at.deployment()
		r.edit(d, func() string {
			metav1.SetMetaDataAnnotation(&d.Spec.Template.ObjectMeta, "build", strconv.Itoa(r.stamp))
			return "rolled out"
		})
	default:
		r.letAMinutePass(at)
	}
}

func (r *run) deletePods(workload place) {
	defer r.enter(workload.cluster)()
	if r.Client.DeleteAllOf(r.Context(), &corev1.Pod{}, client.InNamespace(workload.namespace), client.MatchingLabels{"app": workload.name}) == nil {
		r.note("delete the pods of %v", workload)
	}
}

// letAMinutePass spares the run the wait between two restarts of a workload.
func (r *run) letAMinutePass(workload place) {
	defer r.enter(workload.cluster)()
	d := workload.deployment()
	r.edit(d, func() string {
		if time.Since(restartedAt(d)) < time.Minute {
			harness.AgeRestart(d)
		}
		return "last restarted a minute earlier"
	})
}

func restartedAt(d *appsv1.Deployment) time.Time {
	for _, entry := range d.ManagedFields {
		if entry.Manager == "allotment" {
			return entry.Time.Time
		}
	}
	return time.Time{}
}

func (h *history) recordDeployment(at place, after *appsv1.Deployment) {
	before := replace(h.deployments, at, after)
	if after == nil || h.byRun(after.ObjectMeta) || before == nil || h.restoring || equality.Semantic.DeepEqual(before.Spec, after.Spec) {
		return
	}
	h.judged["restarts"]++
	last, stamp := before.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor], after.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor]
	want := before.Spec.DeepCopy()
	metav1.SetMetaDataAnnotation(&want.Template.ObjectMeta, v1alpha1.AnnotationRestartedFor, stamp)
	stamped := func(source place) bool {
		return slices.ContainsFunc(h.versions[place{at.cluster, "secret", at.namespace, source.name}], func(v *item) bool {
			return v.isCopy() && v.says(v1alpha1.AnnotationChangedAt) == stamp
		})
	}
	changed, _ := time.Parse(time.RFC3339, stamp) // What is no time is no copy's stamp either.
	switch {
	case at == unlabelled:
		h.report(ruleRestarts, "%v was restarted, and has not asked for that", at)
	case !equality.Semantic.DeepEqual(*want, after.Spec):
		h.report(ruleRestarts, "more than one annotation of %v was changed", at)
	case stamp <= last || (!stamped(appSource) && !stamped(leaseSource)):
		h.report(ruleRestarts, "%v was restarted for %s, which is no change since %q", at, stamp, last)
	case time.Since(changed) < restartDelay:
		h.report(ruleRestarts, "%v was restarted only %v after the change", at, time.Since(changed))
	case restartedAt(after).Sub(restartedAt(before)) < time.Minute:
		h.report(ruleRestarts, "%v was restarted at %v, and again at %v", at, restartedAt(before), restartedAt(after))
	}
}

// processes returns the Secrets that each running pod has read, by the nodes' own records.
func (r *run) processes() map[place]map[string]map[string][]byte {
	all := map[place]map[string]map[string][]byte{}
	for c, s := range r.sites {
		for _, p := range s.node.Running() {
			all[place{c, "pod", p.Namespace, p.Pod}] = p.Secrets
		}
	}
	return all
}

// unrestarted returns the labelled workloads that do not yet run with what their copies have.
func (r *run) unrestarted() error {
	var faults []error
	processes := r.processes()
	r.witness.with(func(h *history) {
		for _, workload := range restarting {
			running := 0
			for pod, secrets := range processes {
				if pod.home() != workload.home() || !strings.HasPrefix(pod.name, workload.name) {
					continue
				}
				running++
				for name, data := range secrets {
					copied := h.items[place{pod.cluster, "secret", pod.namespace, name}]
					if copied == nil || !maps.EqualFunc(data, copied.data, func(has []byte, want string) bool { return bytes.Equal(has, []byte(want)) }) {
						faults = append(faults, fmt.Errorf("%v runs with an old value of %s", pod, name))
					}
				}
			}
			if running == 0 {
				faults = append(faults, fmt.Errorf("%v has no pod", workload))
			}
		}
	})
	return errors.Join(faults...)
}
