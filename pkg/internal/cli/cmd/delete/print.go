package delete

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// show prints what becomes of each namespace, the guard rails that stay, and the sources that nobody gets any more.
func (o *deletion) show(ctx context.Context, s *session.Session) error {
	// Deleting a Tenant takes no right to read sources, so we do without them if we must.
	if err := o.seen.ReadSources(ctx, s.Hub.SharedKinds(), metav1.NamespaceAll); apierrors.IsForbidden(err) {
		s.Note("note: you may not list all sources, so some that are left with no recipient may not be named")
	} else if err != nil {
		return err
	}
	leaving, copied := sets.Set[string]{}, sets.Set[object.Key]{}
	for _, t := range o.tenants {
		if o.seen.World.Owner(o.seen.World.Hub, t.Home) == t {
			leaving.Insert(t.Home)
		}
	}
	var guardRails []offboard.Removal
	if o.revoke {
		going, staying, err := offboard.NewRevocation(s, o.seen).Find(ctx, o.kept)
		if err != nil {
			return err
		}
		for _, r := range going {
			copied.Insert(r.Source)
		}
		guardRails = staying
	}
	var unwanted [][]console.Text
	for _, key := range offboard.LeftWithoutRecipient(o.seen.World, leaving, copied) {
		unwanted = append(unwanted, console.Row(o.seen.Label(key)))
	}
	s.Table("", append([][]console.Text{console.Row("TENANT", "NAMESPACE", "OUTCOME")}, o.rows...))
	s.Section("Required copies that stay as guard rails, and are no longer updated", offboard.RowsBySource(o.seen, guardRails))
	s.Section("Sources that are left with no recipient", unwanted)
	return nil
}
