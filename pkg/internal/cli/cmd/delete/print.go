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
func (d *deletion) show(ctx context.Context, s *session.Session) error {
	// A user may be allowed to delete Tenants and not to read sources, so a refusal is no error.
	if err := d.seen.ReadSources(ctx, s.Hub.SharedKinds(), metav1.NamespaceAll); apierrors.IsForbidden(err) {
		s.Note("note: you may not list all sources, so some that are left with no recipient may not be named")
	} else if err != nil {
		return err
	}
	leaving, copied := sets.Set[string]{}, sets.Set[object.Key]{}
	for _, t := range d.tenants {
		if d.seen.World.TenantOf(d.seen.World.Hub, t.NamespaceName) == t {
			leaving.Insert(t.NamespaceName)
		}
	}
	var guardRails []offboard.Removal
	if d.revoke {
		going, staying, err := offboard.NewRevocation(s, d.seen).Find(ctx, d.kept)
		if err != nil {
			return err
		}
		for _, r := range going {
			copied.Insert(r.Source)
		}
		guardRails = staying
	}
	var withoutRecipient [][]console.Text
	for _, key := range offboard.LeftWithoutRecipient(d.seen.World, leaving, copied) {
		withoutRecipient = append(withoutRecipient, console.Row(d.seen.Label(key)))
	}
	s.Table("", append([][]console.Text{console.Row("TENANT", "NAMESPACE", "OUTCOME")}, d.rows...))
	s.Section("Required copies that stay as guard rails, and are no longer updated", offboard.RowsBySource(d.seen, guardRails))
	s.Section("Sources that are left with no recipient", withoutRecipient)
	return nil
}
