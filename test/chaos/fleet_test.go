package chaos

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// The fleet is three tenants on which rotations are judged, one tenant for each wave. The first is in the hub, the
// second in both clusters, and the last in the member only. The run never edits their labels or the waves of their
// sources, so the model always knows which wave a copy is in.
const (
	firstWave  = "f1"
	secondWave = "f2"
	lastWave   = "f3"

	waveLabel    = "wave"
	fleetWaves   = waveLabel + "=" + firstWave + "; " + waveLabel + "=" + secondWave
	fleetRole    = "fleet"
	restartDelay = 2 * time.Second

	// A value that starts with one of these crashes a pod. Each is padded to six bytes, a multiple of three, so that
	// the rest of the value keeps its base64 spelling and findLeak still finds it.
	crashAtOnce = standin.Bad + "---"
	crashLate   = standin.Late + "--"
)

var (
	fleet           = []string{firstWave, secondWave, lastWave}
	fleetNamespaces = []objectRef{
		hubNamespaceOf(firstWave), hubNamespaceOf(secondWave), namespaceIn(member, harness.NamespaceOf(secondWave)), namespaceIn(member, harness.NamespaceOf(lastWave)),
	}

	// appSource has waves that open only by promotion. noWavesSource has no waves. riskySource is given values that
	// crash pods.
	appSource     = objectRef{hub, "secret", garden, "app"}
	noWavesSource = objectRef{hub, "secret", garden, "no-waves"}
	riskySource   = objectRef{hub, "secret", garden, "risky"}
	// sourcesWithWaves are the fleet's sources that have waves. soaks has the soak of each source whose waves open by
	// themselves.
	sourcesWithWaves = []objectRef{appSource, leaseSource, riskySource}
	soaks            = map[objectRef]time.Duration{leaseSource: time.Second, riskySource: standin.LateAfter + 2*time.Second}
)

func inFleet(ref objectRef) bool { return waveOf(ref) > 0 }

// copyIn refers to this source's copy in the cluster and namespace of another reference.
func (o objectRef) copyIn(ref objectRef) objectRef {
	return objectRef{ref.cluster, o.kind, ref.namespace, o.name}
}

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
	share := func(ref objectRef, annotations ...string) {
		source := harness.WithRole(ref.newObject("token="+r.newValue("token"), "ca="+r.newValue("ca")), fleetRole)
		r.create(source, annotate(source, append(annotations, v1alpha1.AnnotationTenants+"="+waveLabel)...))
	}
	waves := v1alpha1.AnnotationWaves + "=" + fleetWaves
	share(appSource, waves, v1alpha1.AnnotationSoak+"=manual", v1alpha1.AnnotationSubstitute+"="+token+"=tenant")
	share(riskySource, waves, v1alpha1.AnnotationSoak+"="+soaks[riskySource].String())
	share(noWavesSource)
	for _, ref := range workloads {
		switchBack := r.useCluster(ref.cluster)
		object := ref.newWorkload()
		if ref != unlabelledWorkload {
			harness.Restarting(object)
		}
		for _, source := range ref.sourcesRead() {
			r.AwaitPresent(source.copyIn(ref).newObject())
		}
		r.create(object, "")
		switchBack()
	}
}

func isPausedOrHasNoRoles(t *v1alpha1.Tenant) bool {
	return paused(t.ObjectMeta) || len(t.Spec.Roles) == 0
}

func resetFleetTenant(t *v1alpha1.Tenant) string {
	t.Spec.Roles = v1alpha1.Roles{fleetRole}
	delete(t.Annotations, v1alpha1.AnnotationPaused)
	return "as at first"
}

func (r *run) healTenant(name string) {
	t := harness.Tenant(name)
	r.AwaitTrue("the fleet to be healed", func() bool {
		r.edit(t, func() string { return resetFleetTenant(t) })
		return r.read(t) && !isPausedOrHasNoRoles(t)
	})
}

// healFleet undoes every change that would keep the fleet from settling.
func (r *run) healFleet() {
	r.ensureMember()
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
