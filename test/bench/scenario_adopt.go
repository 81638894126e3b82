package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// This file has the scenario adopt. Allotment's controller runs for both contenders, so they differ only in who makes
// the Tenants: `allotment adopt`, or a bare client.

const (
	adopt = "adopt"

	// adoptWriters is how many requests the command has under way at once. It shows no progress for so few namespaces.
	adoptWriters      = 16
	namespacesPerTeam = 20
	teamLabel         = "team"
	envLabel          = "env"
)

var adoptPhases = map[string]phase{adopt: (*run).adopt}

// adoptFlags have the controller restart workloads soon, so that a restart which adoption causes falls into the phase.
var adoptFlags = []string{"--restart-workloads", "--restart-delay=1s"}

// estate is the namespaces that exist before there is any Tenant.
type estate struct{ namespaces int }

func (e estate) teams() int { return (e.namespaces + namespacesPerTeam - 1) / namespacesPerTeam }

func (e estate) labels(i int) map[string]string {
	return map[string]string{teamLabel: fmt.Sprint("g", i%e.teams()), envLabel: []string{"dev", "test", "prod"}[i%3]}
}

// folder returns the folder that the namespace with this index belongs below.
func (e estate) folder(i int) *v1alpha1.Tenant {
	team := e.labels(i)[teamLabel]
	return &v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{Name: teamLabel + "-" + team, Labels: map[string]string{teamLabel: team}},
		Spec:       v1alpha1.TenantSpec{Folder: true},
	}
}

func (e estate) tenant(i int) *v1alpha1.Tenant {
	return &v1alpha1.Tenant{
		ObjectMeta: metav1.ObjectMeta{
			Name: tenantName(i), Labels: map[string]string{envLabel: e.labels(i)[envLabel]},
			Annotations: map[string]string{v1alpha1.AnnotationAdopted: "true"},
		},
		Spec: v1alpha1.TenantSpec{Namespace: namespaceOf(tenantName(i)), Parent: e.folder(i).Name},
	}
}

// adopt times the contender until its last write is answered. The sample's other figures go on until the controller has
// delivered every copy.
func (r *run) adopt(ctx context.Context) error {
	e := estate{r.size.Tenants}
	if err := errors.Join(r.createEstate(ctx, e), r.prepareForPhase(ctx)); err != nil {
		return err
	}
	before, err := r.workloadVersions(ctx)
	if err != nil {
		return err
	}
	write := r.adoptByCommand
	if r.contenderName == baselineName {
		write = r.adoptByBareClient
	}
	r.tenants = e.namespaces
	var took time.Duration
	err = r.measure(ctx, adopt, r.copiesOf(r.sources, r.allTenants()), func([]*goal) error {
		began := time.Now()
		err := write(ctx, e)
		took = time.Since(began)
		return err
	})
	if err != nil {
		return err
	}
	r.lastSample().Seconds = took.Seconds()
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s\n", "until the last Tenant was made", took.Seconds())
	if err := errors.Join(r.awaitLongIdle(ctx), r.verifyAdopted(ctx, e)); err != nil {
		return err
	}
	after, err := r.workloadVersions(ctx)
	if err != nil {
		return err
	}
	return checkUnchanged(before, after)
}

// createEstate gives each namespace a pod, and a Deployment that asks to be restarted. Both read the first source.
func (r *run) createEstate(ctx context.Context, e estate) error {
	secret := r.sources[0].name()
	return inParallel(ctx, benchmarkWriters, e.namespaces, func(ctx context.Context, i int) error {
		namespace := namespaceOf(tenantName(i))
		if err := r.hub.Client.Create(ctx, newNamespace(namespace, e.labels(i))); err != nil {
			return err
		}
		d := standin.Deployment(namespace, "app", secret)
		d.Labels = map[string]string{v1alpha1.LabelOnRotation: v1alpha1.OnRotationRestart}
		template := standin.Template("bare", secret)
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
		pod.Namespace, pod.Name, pod.Spec.NodeName = namespace, "bare", standin.Name
		return errors.Join(r.hub.Client.Create(ctx, d), r.hub.Client.Create(ctx, pod))
	})
}

// adoptByCommand passes no --yes, since the command must not ask where the namespaces only gain.
func (r *run) adoptByCommand(ctx context.Context, e estate) error {
	output, err := exec.CommandContext(ctx, r.commands,
		"adopt", "-l", teamLabel, "--group-by", teamLabel, "--copy-labels", envLabel, "--kubeconfig="+r.hub.Kubeconfig).CombinedOutput()
	if err == nil {
		err = checkProgressShown(string(output), e.namespaces)
	}
	if err != nil {
		return fmt.Errorf("allotment adopt: %w\n%s", err, controlplane.Tail(string(output), 10))
	}
	return nil
}

// checkProgressShown looks for a count from before the end, since a last count alone tells the user nothing in time.
func checkProgressShown(output string, total int) error {
	for _, match := range regexp.MustCompile(fmt.Sprintf(`(?m)^(\d+)/%d namespaces adopted$`, total)).FindAllStringSubmatch(output, -1) {
		if match[1] != fmt.Sprint(total) {
			return nil
		}
	}
	return errors.New("it has shown no progress while it worked")
}

// adoptByBareClient makes the command's writes in the command's order, and reads nothing.
func (r *run) adoptByBareClient(ctx context.Context, e estate) error {
	err := inParallel(ctx, adoptWriters, e.teams(), func(ctx context.Context, i int) error { return r.hub.Client.Create(ctx, e.folder(i)) })
	if err != nil {
		return err
	}
	return inParallel(ctx, adoptWriters, e.namespaces, func(ctx context.Context, i int) error {
		t := e.tenant(i)
		label := fmt.Appendf(nil, `{"metadata":{"labels":{%q:%q}}}`, v1alpha1.LabelTenant, t.Name)
		if _, err := r.hub.core.Namespaces().Patch(ctx, t.Spec.Namespace, types.MergePatchType, label, metav1.PatchOptions{}); err != nil {
			return err
		}
		return r.hub.Client.Create(ctx, t)
	})
}

// verifyAdopted holds both contenders to the same Tenants, so that their times can be compared.
func (r *run) verifyAdopted(ctx context.Context, e estate) error {
	want := map[string]*v1alpha1.Tenant{}
	for i := range e.namespaces {
		want[e.folder(i).Name], want[tenantName(i)] = e.folder(i), e.tenant(i)
	}
	var tenants v1alpha1.TenantList
	if err := r.hub.Client.List(ctx, &tenants); err != nil {
		return err
	}
	if len(tenants.Items) != len(want) {
		return fmt.Errorf("there are %d Tenants where %d are wanted", len(tenants.Items), len(want))
	}
	for _, t := range tenants.Items {
		w := want[t.Name]
		if w == nil || !reflect.DeepEqual(t.Spec, w.Spec) || !maps.Equal(t.Labels, w.Labels) || !maps.Equal(t.Annotations, w.Annotations) {
			return fmt.Errorf("the Tenant %s has the labels %v, the annotations %v and the spec %+v, and should be %+v", t.Name, t.Labels, t.Annotations, t.Spec, w)
		}
	}
	return nil
}

// versions has resourceVersions, by the kind and the path of each object.
type versions map[string]string

func (r *run) workloadVersions(ctx context.Context) (versions, error) {
	var deployments appsv1.DeploymentList
	var pods corev1.PodList
	if err := errors.Join(r.hub.Client.List(ctx, &deployments), r.hub.Client.List(ctx, &pods)); err != nil {
		return nil, err
	}
	all := versions{}
	for _, d := range deployments.Items {
		all["Deployment "+d.Namespace+"/"+d.Name] = d.ResourceVersion
	}
	for _, p := range pods.Items {
		all["Pod "+p.Namespace+"/"+p.Name] = p.ResourceVersion
	}
	return all, nil
}

// checkUnchanged needs no finer comparison, because no controller of Kubernetes writes workloads in this scenario.
func checkUnchanged(before, after versions) error {
	for name, version := range before {
		if after[name] != version {
			return fmt.Errorf("%s was restarted, changed or deleted", name)
		}
	}
	if len(after) != len(before) {
		return fmt.Errorf("there are %d workloads where there were %d", len(after), len(before))
	}
	return nil
}
