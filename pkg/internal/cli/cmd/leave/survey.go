package leave

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// findings is what the member has of this hub before the user is asked.
type findings struct {
	setup
	removals   []offboard.Removal
	quotas     []*corev1.ResourceQuota
	namespaces []*corev1.Namespace
}

func (d *departure) survey(ctx context.Context) (f findings, err error) {
	if f.setup, err = readSetup(ctx, d.target); err != nil {
		return f, err
	}
	if d.contents, err = newContents(ctx, d.Session, d.target, d.keepCopies); err != nil {
		return f, err
	}
	if f.removals, err = d.contents.removals(ctx); err != nil {
		return f, err
	}
	f.removals = offboard.WithoutEmptied(ctx, d.contents.session, f.removals)
	if f.quotas, err = d.contents.quotas(ctx); err != nil {
		return f, err
	}
	f.namespaces, err = d.contents.namespaces(ctx)
	return f, err
}

// show prints what goes and what stays. It returns false if there is nothing to do.
func (d *departure) show(f findings) bool {
	inMember, inHub := d.memberRows(f), d.hubRows()
	unmarked := slices.ContainsFunc(f.namespaces, func(ns *corev1.Namespace) bool { return !hasBeenLeft(ns) })
	unrecorded := d.keepCopies && d.staysOnRecord() && !d.Past.Left
	if len(inMember)+len(inHub) == 0 && !unmarked && !unrecorded {
		d.Say(console.Plain, "There is nothing more to remove for %q.", d.Name)
		return false
	}
	d.Say(console.Bold, "The member %q, reached through the context %q, leaves the hub.", d.Name, d.member.context)
	d.Section("Removed from the member", inMember)
	d.Section("Removed from the hub", inHub)
	d.Gap()
	if len(f.namespaces) > 0 {
		d.Say(console.Plain, "Namespaces and workloads stay: this hub has %s there.", console.Count(len(f.namespaces), "namespace"))
	}
	if f.sharedWith != "" {
		d.Say(console.Plain, "The account and the common guards stay, since %s shows that another hub uses the member.", f.sharedWith)
	}
	if f.keepsPermanentToken {
		d.Say(console.Yellow, "So does the permanent token. To end it, delete the Secret %s/%s there, and join the other hubs again.", memberaccount.Namespace, memberaccount.TokenName)
	}
	if secret := d.ForeignKubeconfig; secret != nil {
		d.Say(console.Yellow, "The Secret %s/%s stays, since join has not made it. Delete it if nothing else uses it.", secret.Namespace, secret.Name)
	}
	switch {
	case !d.staysOnRecord():
	case d.keepCopies:
		d.Say(console.Yellow, "The copies stay, and are no longer updated. `allotment wait --unused` fails until `allotment leave %s` has removed them.", d.Name)
	default:
		d.Say(console.Yellow, "Pods there keep the values that they have read, and `allotment wait --unused` no longer counts them. A pod that needs a copy cannot start.")
	}
	return true
}

func removedRow(cells ...string) []console.Text {
	return append([]console.Text{console.Red.Of("-")}, console.Row(cells...)...)
}

func (d *departure) memberRows(f findings) [][]console.Text {
	var access, quotas []string
	for _, r := range f.removals {
		if isAccess(r) {
			access = append(access, r.Key.Namespace)
		}
	}
	for _, quota := range f.quotas {
		quotas = append(quotas, quota.Namespace)
	}
	rows := offboard.RemovalRows(d.contents.seen, slices.DeleteFunc(slices.Clone(f.removals), isAccess))
	if len(access) > 0 {
		rows = append(rows, removedRow("access", console.Count(len(access), "RoleBinding"), text.JoinFew(access, ", ")))
	}
	if len(quotas) > 0 {
		rows = append(rows, removedRow("budgets", console.Count(len(quotas), "ResourceQuota"), text.JoinFew(quotas, ", ")))
	}
	for _, p := range slices.Concat(f.logins, f.rest) {
		rows = append(rows, removedRow(p.String()))
	}
	return rows
}

func (d *departure) hubRows() (rows [][]console.Text) {
	for _, secret := range d.Kubeconfigs {
		rows = append(rows, removedRow("Secret "+secret.Namespace+"/"+secret.Name))
	}
	if d.Member != nil {
		rows = append(rows, removedRow("MemberCluster "+d.Name))
	}
	if d.Past.Cluster != "" && !d.keepCopies {
		rows = append(rows, removedRow("the record that this cluster has had copies"))
	}
	return rows
}
