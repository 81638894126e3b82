package leave

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/offboard"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// target is the cluster that is to leave, once its identity has been checked.
type target struct {
	// Registration has only a name and a cluster if the hub knows nothing of it, as after a join that stopped early.
	*offboard.Registration
	member *login
	// hubID is what the marks in the member call this hub. hubUID is the UID of the hub's kube-system.
	hubID, hubUID string
}

// identify finds the cluster that the user means, and the user's way into it. It returns nil if the hub knows no such
// member and the user has no context for one, as when the command is run once more after it has finished.
func (o options) identify(ctx context.Context, hub *connection.Hub, name string) (*target, error) {
	all, err := offboard.ReadRegistrations(ctx, hub)
	if err != nil {
		return nil, err
	}
	named := slices.DeleteFunc(slices.Clone(all), func(r *offboard.Registration) bool { return r.Name != name })
	t := &target{}
	if t.hubUID, err = hub.ClusterUID(ctx); err != nil {
		return nil, err
	}
	if t.member, err = o.reach(ctx, hub, name, named); err != nil {
		return nil, err
	} else if t.member == nil {
		return nil, refuseTypo(name, all)
	}

	isThere := func(r *offboard.Registration) bool { return r.ClusterUID == t.member.clusterUID }
	through := fmt.Sprintf("the context %q leads to", t.member.context)
	if t.member.clusterUID == t.hubUID {
		return nil, fmt.Errorf("%s the hub itself; give the member's as --member-context, or run `allotment leave %s --forget` if the MemberCluster leads there too", through, name)
	}
	if i := slices.IndexFunc(all, func(r *offboard.Registration) bool { return r.Name != name && isThere(r) }); i >= 0 {
		return nil, fmt.Errorf("%s the cluster that has joined as %q; use that name, or run `allotment leave %s --forget` to drop only this one", through, all[i].Name, name)
	}
	switch i := slices.IndexFunc(named, isThere); {
	case i >= 0:
		t.Registration = named[i]
	case len(named) > 0:
		return nil, fmt.Errorf("%s another cluster than the member %q; check --member-context, or pass --forget if that cluster is gone for good", through, name)
	default:
		t.Registration = &offboard.Registration{Name: name, ClusterUID: t.member.clusterUID}
	}
	t.hubID = cmp.Or(t.Past.Hub, t.hubUID)
	if t.Member != nil {
		t.hubID = cmp.Or(t.Member.Annotations[v1alpha1.AnnotationHub], t.hubID)
	}
	return t, nil
}

// reach logs in through the context that the user has named, or else through one that leads to the member.
func (o options) reach(ctx context.Context, hub *connection.Hub, name string, named []*offboard.Registration) (*login, error) {
	var server string
	if len(named) > 0 && named[0].Member != nil {
		var err error
		if server, err = readKubeconfig(ctx, hub, named[0]); err != nil {
			return nil, err
		}
		// A former member of the same name is another cluster, and is meant only if the user names its context.
		if o.memberContext == "" {
			named = named[:1]
		}
	}
	available, err := loadContexts(cmp.Or(o.memberKubeconfig, hub.Kubeconfig.Path))
	switch {
	case err != nil:
		return nil, err
	case o.memberContext != "":
		return available.open(ctx, o.memberContext)
	case len(named) == 0 && available.Contexts[name] != nil:
		return available.open(ctx, name)
	case len(named) == 0 && o.memberKubeconfig != "":
		return available.open(ctx, available.CurrentContext)
	case len(named) == 0:
		return nil, nil
	}
	var clusterUIDs []string
	for _, r := range named {
		clusterUIDs = append(clusterUIDs, r.ClusterUID)
	}
	member, err := available.search(ctx, name, server, clusterUIDs)
	if err != nil {
		return nil, fmt.Errorf("nothing was changed, since the member %q cannot be reached with your rights: %w; give an administrator's as --member-context or --member-kubeconfig, or pass --forget if the cluster is gone for good", name, err)
	}
	return member, nil
}

// readKubeconfig returns the server in the hub's kubeconfig for a MemberCluster, or "". If nothing records which
// cluster that is, it asks the server and fills in r.ClusterUID.
func readKubeconfig(ctx context.Context, hub *connection.Hub, r *offboard.Registration) (server string, err error) {
	data, _, err := kubeconfig.Fetch(ctx, hub.Client, hub.Rules.Garden, r.Member)
	if err != nil {
		return "", err
	}
	if address, _ := kubeconfig.Read(data); address != nil {
		server = address.Server
	}
	if r.ClusterUID != "" {
		return server, nil
	}
	if client, problem := kubeconfig.Client(data, false); !problem.IsSet() {
		ctx, cancel := context.WithTimeout(ctx, searchTimeout)
		defer cancel()
		if r.ClusterUID, err = client.ClusterUID(ctx); err == nil {
			return server, nil
		}
	}
	return "", fmt.Errorf("the hub has never reached MemberCluster %q, and its kubeconfig does not tell which cluster that is; run `allotment leave %s --forget`, and then this command with --member-context", r.Name, r.Name)
}

// refuseTypo fails if a name that the hub does not know looks like one that it does.
func refuseTypo(name string, all []*offboard.Registration) error {
	var known []string
	for _, r := range all {
		known = append(known, r.Name)
	}
	if hint := text.Suggest(name, known); hint != "" {
		return fmt.Errorf("there is no member or former member %q%s", name, hint)
	}
	return nil
}
