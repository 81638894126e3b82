package release

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/cli/session"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// nameMembers names the clusters that may still have the hub's account and guards. It leaves their removal to `allotment
// leave`, which needs an administrator of each.
func nameMembers(ctx context.Context, s *session.Session) error {
	all, err := offboard.ReadRegistrations(ctx, s.Hub)
	if apierrors.IsForbidden(err) {
		s.Note("note: you may not read which clusters are members; have an administrator run `allotment leave` for each before the CRDs are deleted")
		return nil
	} else if err != nil {
		return fmt.Errorf("looking for members: %w", err)
	}
	var rows [][]console.Text
	for _, r := range all {
		if r.HasLeft() {
			continue
		}
		state, remedy := "is still joined", "run `allotment leave "+text.ShellWord(r.Name)+" --keep-copies`"
		if r.Member == nil {
			state = "has no MemberCluster, but has not left"
		}
		if r.Member == nil && len(r.Kubeconfigs) > 0 {
			// `leave --forget` deletes a kubeconfig only together with its MemberCluster.
			remedy += ", or delete the Secret " + r.Kubeconfigs[0].Namespace + "/" + r.Kubeconfigs[0].Name + " if that cluster is gone"
		}
		rows = append(rows, console.Row(r.Name, state, remedy))
	}
	if len(rows) > 0 {
		s.Say(console.Yellow, "Before you delete the CRDs, take the hub's account, its token and the guards out of %s:", console.Count(len(rows), "member"))
		s.Table("  ", rows)
	}
	return nil
}
