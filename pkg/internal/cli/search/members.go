package search

import (
	"context"
	"errors"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

// openMembers logs in to the members, if the cluster is a hub. It returns a gap if it cannot tell which there are.
func (c *cluster) openMembers(ctx context.Context) (members []*login, gaps []Gap) {
	if !c.mayServe(c.logins[0].Members.GroupVersionResource) {
		return nil, nil
	}
	byName := map[string]*login{}
	var err error
	listed := false
	// A user who may list the members may still be unable to read their kubeconfigs, so each context gets its turn.
	for _, l := range c.logins {
		var registered []*v1alpha1.MemberCluster
		_, err = l.Members.Each(ctx, "", "", func(m *v1alpha1.MemberCluster) { registered = append(registered, m) })
		listed = listed || err == nil || errors.Is(err, kube.ErrNotServed)
		openHub := sync.OnceValues(func() (*connection.Hub, error) { return l.connection.Open(ctx) })
		var dialing sync.WaitGroup
		for _, m := range registered {
			if byName[m.Name] == nil {
				byName[m.Name] = &login{name: c.name() + "/" + m.Name, clusterUID: m.Annotations[v1alpha1.AnnotationClusterUID]}
				members = append(members, byName[m.Name])
			}
			if member := byName[m.Name]; member.Client == nil {
				dialing.Go(func() { member.Client, member.problem = dialMember(ctx, openHub, m) })
			}
		}
		dialing.Wait()
	}
	if !listed {
		gaps = []Gap{{
			Place: Place{Cluster: c.name(), Kind: "MemberCluster"}, Forbidden: apierrors.IsForbidden(err),
			Message: whyUnlisted(c.logins[0], err) + ", so any members were not searched",
		}}
	}
	return members, gaps
}

func dialMember(ctx context.Context, openHub func() (*connection.Hub, error), m *v1alpha1.MemberCluster) (_ *kube.Client, problem string) {
	if m.Annotations[v1alpha1.AnnotationClusterUID] == "" {
		return nil, "the controller has not reached this member yet"
	}
	hub, err := openHub()
	if err != nil {
		return nil, causeOf(err)
	}
	client, failure := hub.DialMember(ctx, m)
	return client, failure.Message
}
