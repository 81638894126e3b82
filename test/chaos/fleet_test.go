package chaos

import (
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The fleet is three tenants whose workloads are restarted, one tenant for each wave. The first is in the hub, the
// second in both clusters, and the last in the member only. Nobody edits their labels or their sources' waves, so
// that it is certain which wave a copy is in.
const (
	firstWave  = "f1"
	secondWave = "f2"
	lastWave   = "f3"

	waveLabel    = "wave"
	fleetWaves   = waveLabel + "=" + firstWave + "; " + waveLabel + "=" + secondWave
	fleetRole    = "fleet"
	restartDelay = 2 * time.Second

	// A value that starts with one of these crashes a pod. Six bytes leave the rest as it is in base64, where leaks are also looked for.
	crashAtOnce = standin.Bad + "---"
	crashLate   = standin.Late + "--"
)

var (
	fleet      = []string{firstWave, secondWave, lastWave}
	fleetHomes = []place{
		homeOf(firstWave), homeOf(secondWave), namespaceIn(member, harness.NamespaceOf(secondWave)), namespaceIn(member, harness.NamespaceOf(lastWave)),
	}

	// appSource has waves that open only by promotion, and beaconSource has none. riskySource gets values that crash pods.
	appSource    = place{hub, "secret", garden, "app"}
	beaconSource = place{hub, "secret", garden, "beacon"}
	riskySource  = place{hub, "secret", garden, "risky"}
	// fleetSources are those with waves, and soaks has the ones whose waves open by themselves.
	fleetSources = []place{appSource, leaseSource, riskySource}
	soaks        = map[place]time.Duration{leaseSource: time.Second, riskySource: standin.LateAfter + 2*time.Second}
)

func inFleet(at place) bool { return waveOf(at) > 0 }

// copyIn returns the place of a source's copy in the namespace of another place.
func (p place) copyIn(at place) place { return place{at.cluster, p.kind, at.namespace, p.name} }

func crashes(value string) bool {
	return strings.HasPrefix(value, crashAtOnce) || strings.HasPrefix(value, crashLate)
}

func (r *run) populateFleet() {
	for _, name := range fleet {
		t := harness.TenantWith(name, v1alpha1.TenantSpec{Roles: v1alpha1.Roles{fleetRole}, MembersOnly: new(name == lastWave)})
		if name != firstWave {
			t.Spec.MemberSelector = &metav1.LabelSelector{}
		}
		r.create(t, label(t, waveLabel+"="+name))
	}
	share := func(at place, annotations ...string) {
		source := harness.WithRole(at.object("token="+r.value("token"), "ca="+r.value("ca")), fleetRole)
		r.create(source, annotate(source, append(annotations, v1alpha1.AnnotationTenants+"="+waveLabel)...))
	}
	waves := v1alpha1.AnnotationWaves + "=" + fleetWaves
	share(appSource, waves, v1alpha1.AnnotationSoak+"=manual", v1alpha1.AnnotationSubstitute+"="+token+"=tenant")
	share(riskySource, waves, v1alpha1.AnnotationSoak+"="+soaks[riskySource].String())
	share(beaconSource)
	for _, at := range workloads {
		leave, object := r.enter(at.cluster), at.workload()
		if at != unlabelled {
			harness.Restarting(object)
		}
		for _, source := range at.reads() {
			r.AwaitPresent(source.copyIn(at).object())
		}
		r.create(object, "")
		leave()
	}
}

func (r *run) rotateForFleet() { r.rotate(appSource) }

// changeRiskySource gives it a value that is good or that crashes, or goes back to the stable one.
func (r *run) changeRiskySource() {
	if r.oneIn(4) {
		r.revertRiskySource()
	} else {
		r.tryValue(pick(r, "", crashAtOnce, crashLate))
	}
}

func (r *run) tryValue(prefix string) {
	r.editSource(riskySource, func(object client.Object) string {
		return setValue(object, "token", prefix+r.value("token")) + ", " + setValue(object, "ca", r.value("ca"))
	})
}

// revertRiskySource goes back to the last good value that has reached every wave.
func (r *run) revertRiskySource() {
	var good *item
	r.witness.with(func(h *history) {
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
	source, home := pick(r, fleetSources...), pick(r, fleetHomes...)
	// Vault may revoke a credential at any moment after the run has read it.
	if source == leaseSource || r.oneIn(2) {
		r.deleteCopy(source, home)
	} else {
		r.patchCopy(source, home)
	}
}

func (r *run) disturbReaders(source, home place) {
	r.disturb(slices.DeleteFunc(slices.Clone(fragile), func(at place) bool { return source != riskySource || at.home() != home })...)
}

func (r *run) deleteCopy(source, home place) bool {
	defer r.enter(home.cluster)()
	r.disturbReaders(source, home)
	copied := source.copyIn(home).object()
	return r.read(copied) && r.remove(copied)
}

func (r *run) patchCopy(source, home place) bool {
	present := harness.Secret(source.namespace, source.name)
	if !r.read(present) {
		return false
	}
	defer r.enter(home.cluster)()
	r.disturbReaders(source, home)
	copied := source.copyIn(home).object()
	return r.edit(copied, func() (detail string) {
		for _, key := range []string{"token", "ca"} {
			value := string(present.Data[key])
			if source == appSource {
				value = strings.ReplaceAll(value, token, tenantOf(home.namespace))
			}
			detail += setValue(copied, key, value) + " "
		}
		return detail + "by hand"
	})
}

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

func (r *run) healTenant(name string) {
	t := harness.Tenant(name)
	r.AwaitTrue("the fleet to be healed", func() bool {
		r.edit(t, func() string { return heal(t) })
		return r.read(t) && !paused(t.ObjectMeta) && len(t.Spec.Roles) > 0
	})
}

// healFleet undoes all that would keep the fleet from settling.
func (r *run) healFleet() {
	r.rejoin()
	for _, name := range fleet {
		r.healTenant(name)
	}
	r.AwaitTrue("the source to have a good value", func() bool {
		source := harness.Secret(riskySource.namespace, riskySource.name)
		if !r.read(source) {
			return false
		}
		good := !crashes(string(source.Data["token"]))
		if !good {
			r.revertRiskySource()
		}
		return good
	})
	r.AwaitTrue("the canary to run", func() bool { return r.setCanary(false, 1) })
}
