package chaos

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func (r *run) rotateForFleet() { r.rotate(appSource) }

// changeRiskySource gives riskySource a good value or a crashing one, or reverts it to the stable value.
func (r *run) changeRiskySource() {
	if r.oneIn(4) {
		r.revertRiskySource()
	} else {
		r.rotateRiskySource(pick(r, "", crashAtOnce, crashLate))
	}
}

func (r *run) rotateRiskySource(prefix string) {
	r.editSource(riskySource, func(object client.Object) string {
		return setValue(object, "token", prefix+r.newValue("token")) + ", " + setValue(object, "ca", r.newValue("ca"))
	})
}

// revertRiskySource goes back to the last good value that has reached every wave.
func (r *run) revertRiskySource() {
	var good *objectVersion
	r.monitor.withHistory(func(h *history) {
		for _, version := range h.everShared[riskySource] {
			if h.mayBeStable(version.mainValue()) && !crashes(version.mainValue()) {
				good = version
			}
		}
	})
	r.editSource(riskySource, func(object client.Object) string {
		return "back to " + setValue(object, "token", good.data["token"]) + ", " + setValue(object, "ca", good.data["ca"])
	})
}

// tamperWithFleet deletes a copy, or gives it the source's present value before its wave does.
func (r *run) tamperWithFleet() {
	source, nsRef := pick(r, sourcesWithWaves...), pick(r, fleetNamespaces...)
	// Vault may revoke a credential at any moment after the run has read it.
	if source == leaseSource || r.oneIn(2) {
		r.deleteCopy(source, nsRef)
	} else {
		r.patchCopy(source, nsRef)
	}
}

// excuseReadersOf excuses the fragile workloads that read a copy which the run is about to delete or edit.
func (r *run) excuseReadersOf(source, nsRef objectRef) {
	r.excuseWorkloads(slices.DeleteFunc(slices.Clone(fragileWorkloads), func(ref objectRef) bool { return source != riskySource || ref.namespaceRef() != nsRef })...)
}

func (r *run) deleteCopy(source, nsRef objectRef) bool {
	defer r.useCluster(nsRef.cluster)()
	r.excuseReadersOf(source, nsRef)
	copied := source.copyIn(nsRef).newObject()
	return r.read(copied) && r.remove(copied)
}

func (r *run) patchCopy(source, nsRef objectRef) bool {
	present := harness.Secret(source.namespace, source.name)
	if !r.read(present) {
		return false
	}
	defer r.useCluster(nsRef.cluster)()
	r.excuseReadersOf(source, nsRef)
	copied := source.copyIn(nsRef).newObject()
	return r.edit(copied, func() (detail string) {
		for _, key := range []string{"token", "ca"} {
			value := string(present.Data[key])
			if source == appSource {
				value = strings.ReplaceAll(value, token, tenantOf(nsRef.namespace))
			}
			detail += setValue(copied, key, value) + " "
		}
		return detail + "by hand"
	})
}

// changeFleetTenant pauses the tenant of the first or second wave, or takes all roles from the first. If the tenant is
// in either state already, it is put back to normal.
func (r *run) changeFleetTenant() {
	t := harness.Tenant(pick(r, firstWave, secondWave))
	r.edit(t, func() string {
		switch {
		case isPausedOrHasNoRoles(t):
			return resetFleetTenant(t)
		case t.Name == firstWave && r.oneIn(2):
			t.Spec.Roles = v1alpha1.Roles{}
			return "no roles"
		default:
			return annotate(t, v1alpha1.AnnotationPaused+"=true")
		}
	})
}

func (r *run) changeWorkload() {
	ref := pick(r, workloads...)
	switch r.rng.IntN(5) {
	case 0:
		r.deletePods(ref)
	case 1:
		defer r.useCluster(ref.cluster)()
		r.excuseWorkloads(ref)
		object := ref.newWorkload()
		r.edit(object, func() string {
			metav1.SetMetaDataAnnotation(&asWorkload(object).template.ObjectMeta, "build", strconv.Itoa(r.writeNumber))
			return "rolled out"
		})
	default:
		// Only these three skip the wait, so that the other workloads still run into the limit of one restart a minute.
		r.backdateRestarts(ref, canary, sturdyWorkload)
	}
}

func (r *run) setCanary(paused bool, replicas int32) bool {
	d := canary.newWorkload().(*appsv1.Deployment)
	r.edit(d, func() string {
		d.Spec.Paused, d.Spec.Replicas = paused, &replicas
		return fmt.Sprintf("paused %t, %d replicas", paused, replicas)
	})
	d = canary.newWorkload().(*appsv1.Deployment)
	return r.read(d) && d.Spec.Paused == paused && *d.Spec.Replicas == replicas
}

// changeCanary pauses the canary or scales it to zero, as a team does with a workload that crashes. Two times out of
// three, it starts the canary again instead.
func (r *run) changeCanary() {
	paused, stopped := r.oneIn(2), r.oneIn(3)
	if !stopped {
		r.setCanary(false, 1)
		return
	}
	r.excuseWorkloads(canary)
	if paused {
		r.setCanary(true, 1)
	} else {
		r.setCanary(false, 0)
	}
}

func (r *run) deletePods(workload objectRef) {
	defer r.useCluster(workload.cluster)()
	r.excuseWorkloads(workload)
	if r.Client.DeleteAllOf(r.Context(), &corev1.Pod{}, client.InNamespace(workload.namespace), client.MatchingLabels{"app": workload.name}) == nil {
		r.logStep("delete the pods of %v", workload)
	}
}

// backdateRestarts moves the last restart of each workload a minute into the past, so that the run need not wait for
// the next one to be allowed.
func (r *run) backdateRestarts(workloads ...objectRef) {
	for _, ref := range workloads {
		switchBack := r.useCluster(ref.cluster)
		object := ref.newWorkload()
		r.edit(object, func() string {
			if time.Since(asWorkload(object).restartedAt()) < time.Minute {
				harness.AgeRestart(object)
			}
			return "last restarted a minute earlier"
		})
		switchBack()
	}
}
