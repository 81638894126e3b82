package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os/exec"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const tenantPrefix = "tenant-"

var roleLabel = map[string]string{v1alpha1.LabelRole: "bench"}

type allotment struct {
	contenderDefaults
	metrics, pprof string
	// readyTenants is how many Tenants were last seen to be Ready.
	readyTenants int
}

func (*allotment) conventions() conventions {
	return conventions{labels: roleLabel, prefix: tenantPrefix}
}

func (a *allotment) command(_ context.Context, r *run, kubeconfig string) (_ *exec.Cmd, err error) {
	if a.metrics, err = controlplane.FreeAddress(); err != nil {
		return nil, err
	}
	args := []string{"run", "--kubeconfig=" + kubeconfig, "--prune-delay=0s", "--metrics-bind-address=" + a.metrics, "--health-probe-bind-address=0"}
	if r.profile != "" {
		if a.pprof, err = controlplane.FreeAddress(); err != nil {
			return nil, err
		}
		args = append(args, "--pprof-bind-address="+a.pprof)
	}
	return exec.Command(r.programs[allotmentName], slices.Concat(args, r.phaseFlags, r.flags)...), nil
}

// checkStarted passes once the controller has checked every copy, so that a needless write cannot come after the writes
// were counted.
func (a *allotment) checkStarted(ctx context.Context, r *run) error {
	if err := checkLogHas(r, "Delivering", 1); err != nil {
		return err
	}
	metrics, err := controlplane.Scrape(ctx, http.DefaultClient, "http://"+a.metrics+"/metrics")
	if err != nil {
		return err
	}
	want := len(r.sources) * r.copiesPerSource()
	if current := int(metrics.Sum("allotment_copies_current")); current < want {
		return fmt.Errorf("the controller counts %d current copies of %d", current, want)
	}
	return nil
}

func (*allotment) createTenants(ctx context.Context, r *run, tenants tenantRange) error {
	// A deep tree is created level by level, so that a parent is created before its child.
	width := (r.size.Tenants + r.size.Depth - 1) / r.size.Depth
	if r.budget {
		first := v1alpha1.TenantSpec{Quota: shareOf(r.budgetCPUs()), DefaultQuota: shareOf(defaultCPUs)}
		if err := r.hub.Client.Create(ctx, &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: tenantName(0)}, Spec: first}); err != nil {
			return err
		}
		tenants.From++
	}
	return inParallel(ctx, benchmarkWriters, tenants.len(), func(ctx context.Context, n int) error {
		i := tenants.From + n
		tenant := &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: tenantName(i)}}
		if n >= width {
			tenant.Spec.Parent = tenantName(i - width)
		}
		if r.budget {
			tenant.Spec.Parent = tenantName(0)
		}
		if r.members {
			tenant.Spec.MemberSelector = &metav1.LabelSelector{MatchLabels: selectedLabel}
		}
		if r.spread {
			r.assignToMember(i, &tenant.Spec)
		}
		if r.audited {
			tenant.Spec.Access = teamAccess(tenant.Name)
		}
		return r.hub.Client.Create(ctx, tenant)
	})
}

// checkFinished passes once the statuses are written, since those writes count towards the phase.
func (a *allotment) checkFinished(ctx context.Context, r *run) error {
	if err := cmp.Or(deliveriesAreCurrent(ctx, r), withdrawalsAreRecorded(ctx, r)); err != nil || a.readyTenants == r.tenants {
		return err
	}
	if err := tenantsAreReady(ctx, r); err != nil {
		return err
	}
	a.readyTenants = r.tenants
	return nil
}

func tenantsAreReady(ctx context.Context, r *run) error {
	var tenants v1alpha1.TenantList
	if err := r.hub.Client.List(ctx, &tenants); err != nil {
		return err
	}
	for _, tenant := range tenants.Items {
		if !meta.IsStatusConditionTrue(tenant.Status.Conditions, "Ready") {
			return fmt.Errorf("the Tenant %s is not Ready: %v", tenant.Name, tenant.Status.Conditions)
		}
	}
	return nil
}

// withdrawalsAreRecorded passes once each revocation has its Event, which comes a moment after the last copy is
// deleted.
func withdrawalsAreRecorded(ctx context.Context, r *run) error {
	if r.withdrawn == 0 {
		return nil
	}
	events, err := r.hub.core.Events(garden).List(ctx, metav1.ListOptions{FieldSelector: "reason=Withdrawn"})
	if err == nil && len(events.Items) < r.withdrawn {
		return fmt.Errorf("there are %d Events for %d withdrawals", len(events.Items), r.withdrawn)
	}
	return err
}

func deliveriesAreCurrent(ctx context.Context, r *run) error {
	var deliveries v1alpha1.DeliveryList
	if err := r.hub.Client.List(ctx, &deliveries, client.InNamespace(garden)); err != nil {
		return err
	}
	if len(deliveries.Items) != len(r.sources) {
		return fmt.Errorf("there are %d Deliveries for %d sources", len(deliveries.Items), len(r.sources))
	}
	statuses := map[string]v1alpha1.DeliveryStatus{}
	for _, d := range deliveries.Items {
		statuses[d.Name] = d.Status
	}
	for _, s := range r.sources {
		status := statuses["secret."+s.name()]
		if version, _ := r.versions.Load(s.name()); version != status.SourceVersion || int(status.Current) < r.copiesPerSource() {
			return fmt.Errorf("the Delivery of %s is behind version %s: %+v", s.name(), version, status)
		}
		if s.Certificate != "" && (status.OverdueAt == nil || !status.ExpiresAt.Equal(&metav1.Time{Time: s.certificateEnd()})) {
			return fmt.Errorf("the Delivery of %s lacks its max-age or its certificate's end: %+v", s.name(), status)
		}
	}
	return nil
}
