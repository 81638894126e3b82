package adopt

import (
	"cmp"
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// preview shows what the namespaces would gain and lose, and says whether they would only gain.
func (o *options) preview(ctx context.Context, s *session.Session, folders []*tenancy.Tenant, due []adoption) (harmless bool, err error) {
	if len(due) == 0 {
		return true, nil
	}
	result, err := simulateAdoptions(ctx, s.Hub, folders, due)
	if err != nil && !apierrors.IsForbidden(err) {
		return false, err
	}
	if o.consent.DryRun {
		s.Table("", rowsOf(due, result))
		s.Gap()
	}
	if err != nil {
		s.Say(console.Yellow, "%s", snapshot.MissingRight(err, "What the namespaces would lose is unknown"))
		return false, nil
	}
	result.Print(s.Console)
	s.Gap()
	var endangered []string
	for _, a := range due {
		if a.Spec.DeletionPolicy == v1alpha1.DeletionPolicyDelete {
			endangered = append(endangered, a.inMembers()...)
		}
	}
	if len(endangered) > 0 {
		s.Say(console.Yellow, "Their Tenants say deletionPolicy: Delete, so these would be deleted with them: %s", text.JoinFew(endangered, ", "))
	}
	if result.Disturbs() {
		s.Note("To keep what a namespace has, pass the labels and the parent that it needs with --copy-labels and --parent, or make its Tenant first.")
	}
	return !result.Disturbs() && len(endangered) == 0, nil
}

// rowsOf gives each namespace a row, with the names of the objects that it would gain and lose in any cluster.
func rowsOf(due []adoption, result simulate.Result) [][]console.Text {
	gains, losses := index.Sets[string, string]{}, index.Sets[string, string]{}
	for _, c := range result.Changes {
		if c.Name != "" && c.Action == decide.Create.String() {
			gains.Insert(c.Namespace, c.Name)
		} else if c.Name != "" && c.Effect == simulate.Removes {
			losses.Insert(c.Namespace, c.Name)
		}
	}
	rows := [][]console.Text{console.Row("NAMESPACE", "TENANT", "PARENT", "GAINS", "LOSES")}
	for _, a := range due {
		list := func(of index.Sets[string, string]) string {
			return cmp.Or(strings.Join(sets.List(of[a.NamespaceName]), ","), "-")
		}
		rows = append(rows, console.Row(a.NamespaceName, a.Name, cmp.Or(a.Spec.Parent, "-"), list(gains), list(losses)))
	}
	return rows
}

// simulateAdoptions makes the writes of adoption.write in a simulation, and returns what follows from them.
func simulateAdoptions(ctx context.Context, hub *connection.Hub, folders []*tenancy.Tenant, due []adoption) (simulate.Result, error) {
	simulation, err := simulate.StartWhole(ctx, hub)
	if err != nil {
		return simulate.Result{}, err
	}
	for _, folder := range folders {
		simulation.CreateTenant(folder.Tenant)
	}
	for _, a := range due {
		for _, unlabelled := range a.unlabelled {
			// The simulation has a snapshot of its own, in which a member or the namespace may be missing.
			view := simulation.ClusterOf(unlabelled.ID)
			if view == nil || view.Namespaces[a.NamespaceName] == nil {
				continue
			}
			labelled := *view.Namespaces[a.NamespaceName]
			labelled.Metadata = labelled.Clone()
			tenancy.LabelFor(labelled.Metadata, a.Tenant.Tenant)
			simulation.World.SetNamespace(view.ClusterContents, a.NamespaceName, &labelled)
		}
		if a.UID == "" {
			simulation.CreateTenant(a.Tenant.Tenant)
		}
	}
	return simulation.Finish(ctx)
}
