package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// Every contender logs in as the chart's ServiceAccount, so flow control and the guards treat them alike.
const (
	accountNamespace = "allotment-system"
	accountName      = "allotment"
)

// For this long after a CRD is established, the API server delays each create of its kind by two seconds. Nothing shows
// when that ends, and no real cluster is so young when its tenants are made.
const crdSettling = 5 * time.Second

// cluster is a fresh control plane, with a watch on its copies and a login for the contender.
type cluster struct {
	*controlplane.Plane
	core        *coreclient.CoreV1Client
	account     *rest.Config
	copyWatcher *copyWatcher
	// batches counts the calls of createMany, so that each call's objects get different names.
	batches atomic.Int64
}

func startCluster(ctx context.Context, options controlplane.Options) (*cluster, error) {
	plane, err := controlplane.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	c := &cluster{Plane: plane}
	if err := c.prepare(ctx); err != nil {
		plane.Stop()
		return nil, err
	}
	time.Sleep(crdSettling)
	return c, nil
}

func (c *cluster) prepare(ctx context.Context) (err error) {
	if err := errors.Join(
		c.Client.Create(ctx, newNamespace(accountNamespace, nil)),
		c.Client.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: accountNamespace, Name: accountName}}),
		c.bind(ctx, "cluster-admin", rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: accountNamespace, Name: accountName}),
		c.bind(ctx, "edit", rbacv1.Subject{Kind: rbacv1.UserKind, Name: guardedUser}),
	); err != nil {
		return err
	}
	if c.account, err = c.ServiceAccount(ctx, accountNamespace, accountName); err != nil {
		return err
	}
	if c.core, err = protobufClient(c.Config, true); err != nil {
		return err
	}
	c.copyWatcher, err = startCopyWatcher(ctx, c.core.Secrets(metav1.NamespaceAll))
	return err
}

func bindingOf(subject string) string { return "bench-" + subject }

func (c *cluster) bind(ctx context.Context, role string, subject rbacv1.Subject) error {
	return c.Client.Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: bindingOf(subject.Name)},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{subject},
	})
}

// traffic is what the API server has counted so far.
type traffic struct{ requests, writes, lists int }

// controllerResources are the resources that a controller might list. Lists of others are not counted, since the API
// server makes some for itself.
var controllerResources = []string{
	"tenants", "subtenants", "deliveries", "memberclusters", "vaultsecrets",
	"namespaces", "secrets", "configmaps", "serviceaccounts", "rolebindings",
}

func (c *cluster) traffic(ctx context.Context) (traffic, error) {
	m, err := c.Metrics(ctx)
	if err != nil {
		return traffic{}, err
	}
	lists := 0
	for _, resource := range controllerResources {
		lists += m.Requests("verb=LIST", "scope=cluster", "resource="+resource)
	}
	// Only the contender falls under this FlowSchema; the benchmark and Kubernetes' controllers have others.
	const contender = "flow_schema=service-accounts"
	return traffic{
		requests: int(m.Sum("apiserver_flowcontrol_dispatched_requests_total", contender) +
			m.Sum("apiserver_flowcontrol_rejected_requests_total", contender)),
		// Access reviews store nothing, and the API server renews a Lease of its own.
		writes: m.Writes() - m.Writes("group=authorization.k8s.io") - m.Writes("resource=leases"),
		lists:  lists,
	}, nil
}

// protobufClient has no rate limit. Over HTTP/1.1, each request in flight has a connection to itself.
func protobufClient(config *rest.Config, http1 bool) (*coreclient.CoreV1Client, error) {
	config = rest.CopyConfig(config)
	config.QPS, config.ContentType, config.DisableCompression = -1, runtime.ContentTypeProtobuf, true
	if http1 {
		config.NextProtos = []string{"http/1.1"}
	}
	return coreclient.NewForConfig(config)
}
