package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
)

const (
	loginsAtOnce = 16
	// contextTimeout is how long one context among all may take to answer.
	contextTimeout = 10 * time.Second
)

// login is one way into a cluster: a context of the user's, or a hub's account in a member.
type login struct {
	*kube.Client
	name string
	// clusterUID is "" if the login may not read it.
	clusterUID string
	// connection and namespace are the context's. A member's login has neither.
	connection *connection.Connection
	namespace  string
	// problem says why the login cannot be used.
	problem string
}

func (l *login) isContext() bool { return l.connection != nil }

// cluster is one cluster, with every login that leads to it. What one may not read, another may.
type cluster struct {
	logins []*login
	// catalog is nil if discovery has failed.
	catalog *kube.Catalog
}

func (c *cluster) name() string { return c.logins[0].name }

// mayServe is false only if the cluster certainly lacks a custom resource. A list cannot tell that, because a user without
// the right to it is refused either way.
func (c *cluster) mayServe(resource schema.GroupVersionResource) bool {
	return c.catalog == nil || c.catalog.Serves(resource) || c.catalog.Silent(resource.GroupResource().String())
}

func (c *cluster) discover() {
	if catalog, err := c.logins[0].Catalog(); err == nil {
		c.catalog = &catalog
	}
}

// findClusters returns the clusters of the contexts and then their members, and a gap for each that cannot be reached.
func (r Request) findClusters(ctx context.Context) (clusters []*cluster, gaps []Gap, err error) {
	logins, err := r.openContexts(ctx)
	if err != nil {
		return nil, nil, err
	}
	clusters, gaps = addLogins(ctx, nil, logins)
	inParallel(loginsAtOnce, clusters, (*cluster).discover)

	var members []*login
	for _, c := range clusters {
		found, unlisted := c.openMembers(ctx)
		members, gaps = append(members, found...), append(gaps, unlisted...)
	}
	known := len(clusters)
	clusters, unreached := addLogins(ctx, clusters, members)
	inParallel(loginsAtOnce, clusters[known:], (*cluster).discover)
	return clusters, append(gaps, unreached...), nil
}

// addLogins gives each login to the cluster that it leads to. One that does not work is a gap, unless another leads there.
func addLogins(ctx context.Context, clusters []*cluster, logins []*login) (_ []*cluster, gaps []Gap) {
	var broken []*login
	for _, l := range logins {
		if l.problem != "" {
			broken = append(broken, l)
		} else if i := slices.IndexFunc(clusters, func(c *cluster) bool { return c.isReachedBy(ctx, l) }); i >= 0 {
			clusters[i].logins = append(clusters[i].logins, l)
		} else {
			clusters = append(clusters, &cluster{logins: []*login{l}})
		}
	}
	for _, l := range broken {
		if !slices.ContainsFunc(clusters, func(c *cluster) bool { return c.hasUID(l.clusterUID) }) {
			gaps = append(gaps, Gap{Place: Place{Cluster: l.name}, Message: l.problem})
		}
	}
	return clusters, gaps
}

func (c *cluster) hasUID(uid string) bool {
	return uid != "" && slices.ContainsFunc(c.logins, func(l *login) bool { return l.clusterUID == uid })
}

// isReachedBy goes by UIDs alone. Behind a proxy or a tunnel, different clusters can have the same address.
func (c *cluster) isReachedBy(ctx context.Context, l *login) bool {
	return c.hasUID(l.clusterUID) || slices.ContainsFunc(c.logins, func(other *login) bool {
		return l.sharesNamespaceWith(ctx, other) || other.sharesNamespaceWith(ctx, l)
	})
}

// sharesNamespaceWith is for a login that may not read the cluster's UID. It can often read its own namespace, and if
// another login to the same address sees that with the same UID, both are in one cluster.
func (l *login) sharesNamespaceWith(ctx context.Context, other *login) bool {
	if l.clusterUID != "" || l.Host() != other.Host() {
		return false
	}
	own, err := l.Namespaces.Get(ctx, "", l.namespace)
	if err != nil {
		return false
	}
	same, err := other.Namespaces.Get(ctx, "", l.namespace)
	return err == nil && same.UID == own.UID
}

func (r Request) openContexts(ctx context.Context) ([]*login, error) {
	if !r.AllContexts {
		l, err := openContext(ctx, r.Connection)
		return []*login{l}, err
	}
	connections, err := r.Connection.EachContext()
	var logins []*login
	for _, conn := range connections {
		logins = append(logins, &login{name: conn.ContextName(), connection: conn})
	}
	inParallel(loginsAtOnce, logins, func(l *login) { *l = l.openInTime(ctx) })
	return logins, err
}

// openInTime returns the opened login, or one with a problem. It cannot leave the time-out to ctx, because client-go
// waits for a credential plugin without end.
func (l *login) openInTime(ctx context.Context) login {
	ctx, cancel := context.WithTimeout(ctx, contextTimeout)
	defer cancel()
	name, conn := l.name, l.connection
	answer := make(chan login, 1)
	go func() {
		if opened, err := openContext(ctx, conn); err != nil {
			answer <- login{name: name, problem: causeOf(err)}
		} else {
			answer <- *opened
		}
	}()
	select {
	case opened := <-answer:
		return opened
	case <-ctx.Done():
		return login{name: name, problem: causeOf(ctx.Err())}
	}
}

func openContext(ctx context.Context, conn *connection.Connection) (*login, error) {
	client, err := conn.Dial()
	if err != nil {
		return nil, err
	}
	l := &login{Client: client, name: cmp.Or(conn.ContextName(), client.Host()), connection: conn}
	if l.namespace, _, err = conn.Kubeconfig.Namespace(); err != nil {
		return nil, err
	}
	if l.clusterUID, err = client.ClusterUID(ctx); apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return l, nil
	}
	return l, err
}
