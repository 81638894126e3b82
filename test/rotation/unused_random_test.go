package rotation_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

var (
	seedFlag   = flag.Uint64("seed", 1, "Repeat the draws of this seed; 0 takes a new one")
	roundsFlag = flag.Int("rounds", 4, "How many rounds of random changes to make")
)

// The command's answers are compared with the node's own record of what each pod has read. The node shares no code with the
// product.
func TestUnusedIsNeverWrong(t *testing.T) {
	s := newStory(t, withRestarts...)
	seed := cmp.Or(*seedFlag, rand.Uint64N(1e6)+1)
	t.Logf("The seed is %d.", seed)
	r := &randomRun{story: s, draw: rand.New(rand.NewPCG(seed, 0)), source: harness.Source("db"), tenants: []string{"a", "b", "c"}}
	s.Create(r.source)
	createTenants(s.Garden, r.tenants...)
	for i, tenant := range r.tenants {
		r.deployments = append(r.deployments, standin.Deployment(harness.NamespaceOf(tenant), "api", "db"))
		if i > 0 {
			harness.Restarting(r.deployments[i])
		}
		s.Create(r.deployments[i])
	}
	moves := []func(){r.rotate, r.rotate, r.rotateAndRollOut, r.rotateAndRollOut, r.rollOut, r.killPod, r.startJob, r.killController, r.revokeAndRotate, r.rotateWhilePaused}
	for range *roundsFlag {
		for range 4 {
			moves[r.draw.IntN(len(moves))]()
			r.ask()
		}
		r.finishRotation()
	}
	t.Logf("It said unused %d times, and refused %d times, of which %d with an old value in a pod.", r.saidUnused, r.refused, r.rightlyRefused)
	if r.saidUnused == 0 || r.rightlyRefused == 0 {
		t.Error("the run has shown nothing")
	}
}

type randomRun struct {
	story
	draw        *rand.Rand
	source      *corev1.Secret
	tenants     []string
	deployments []*appsv1.Deployment
	jobs        []client.Object
	rollouts    int

	saidUnused, refused, rightlyRefused int
}

// ask runs `wait --unused`, sometimes with a short timeout. It ends the test if the command succeeds while a pod has an old value.
func (r *randomRun) ask() (unused bool) {
	r.T.Helper()
	result := r.Allotment("wait", "secret/db", "--unused", "--timeout="+[]string{"0", "0", "2500ms"}[r.draw.IntN(3)])
	stale := slices.DeleteFunc(r.node.Running(), func(p standin.Process) bool { return bytes.Equal(p.Secrets["db"]["token"], r.source.Data["token"]) })
	switch {
	case result.ExitCode == 0 && len(stale) > 0:
		r.T.Fatalf("the pod %s/%s has an old value, but the command said:\n%s", stale[0].Namespace, stale[0].Pod, result.Stdout)
	case result.ExitCode == 0:
		r.saidUnused++
	case len(stale) > 0:
		r.rightlyRefused++
		fallthrough
	default:
		r.refused++
	}
	return result.ExitCode == 0
}

func (r *randomRun) someDeployment() *appsv1.Deployment {
	return r.deployments[r.draw.IntN(len(r.deployments))]
}

func (r *randomRun) someTenant() *v1alpha1.Tenant {
	return harness.Tenant(r.tenants[r.draw.IntN(len(r.tenants))])
}

func (r *randomRun) rotate() { r.Rotate(r.source) }

func (r *randomRun) roll(d *appsv1.Deployment) {
	r.rollouts++
	r.Edit(d, func() { metav1.SetMetaDataAnnotation(&d.Spec.Template.ObjectMeta, "build", fmt.Sprint(r.rollouts)) })
}

func (r *randomRun) rollOut() { r.roll(r.someDeployment()) }

// rotateAndRollOut has new pods start just as the value changes, when the node's cache may still have the old one.
func (r *randomRun) rotateAndRollOut() {
	for _, d := range r.deployments {
		r.roll(d)
	}
	r.rotate()
	for _, d := range r.deployments {
		r.roll(d)
	}
}

func (r *randomRun) killPod() {
	for _, pod := range r.podCluster().podsOf(r.someDeployment()) {
		r.Must(client.IgnoreNotFound(r.Client.Delete(r.Context(), &pod)))
	}
}

func (r *randomRun) startJob() {
	r.rollouts++
	r.jobs = append(r.jobs, job(harness.NamespaceOf(r.someTenant().Name), fmt.Sprint("job-", r.rollouts)))
	r.Create(r.jobs[len(r.jobs)-1])
}

func (r *randomRun) killController() {
	r.rotate()
	r.Kill()
	r.ask()
	r.Start(withRestarts...)
}

// rotateAllBut rotates the source, and gives the new value to every pod outside one tenant. So only that tenant can be the reason
// why the old value is still in use.
func (r *randomRun) rotateAllBut(tenant string) {
	r.rotate()
	r.endJobs()
	r.AwaitAged(time.Now(), 2500*time.Millisecond)
	for _, d := range r.deployments {
		if d.Namespace != harness.NamespaceOf(tenant) {
			r.roll(d)
		}
	}
	r.ask()
	r.ask()
}

func (r *randomRun) revokeAndRotate() {
	tenant := r.someTenant()
	r.Edit(tenant, func() { harness.Unsetting(tenant).Spec.Roles = v1alpha1.Roles{} })
	r.rotateAllBut(tenant.Name)
	r.Edit(tenant, func() { harness.Unsetting(tenant, "roles").Spec.Roles = nil })
}

func (r *randomRun) rotateWhilePaused() {
	tenant := r.someTenant()
	r.Annotate(tenant, v1alpha1.AnnotationPaused+"=true")
	r.rotateAllBut(tenant.Name)
	r.Annotate(tenant, v1alpha1.AnnotationPaused+"-")
}

func (r *randomRun) endJobs() {
	for _, j := range r.jobs {
		r.Must(r.Client.Delete(r.Context(), j, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	}
	r.jobs = nil
}

// finishRotation does what the person on call would do to finish a rotation. After that, `wait --unused` must succeed.
func (r *randomRun) finishRotation() {
	r.endJobs()
	r.Allotment("wait", "secret/db").OK()
	for _, d := range r.deployments {
		r.podCluster().letAMinutePass(d)
	}
	r.Allotment("restart", "secret/db", "--yes", "--timeout=80s").OK()
	r.AwaitTrue("a yes", r.ask)
}
