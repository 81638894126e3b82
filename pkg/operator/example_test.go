package operator_test

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/operator"
	"github.com/allotment-dev/allotment/test/harness"
)

func ExampleAdd() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	cluster, err := controlplane.Start(ctx, controlplane.Options{})
	check(err)
	defer cluster.Stop()

	// A manager like any other, and one call.
	mgr, err := manager.New(cluster.Config, manager.Options{Metrics: server.Options{BindAddress: "0"}})
	check(err)
	check(operator.Add(ctx, mgr, operator.Options{NamespacePrefix: new("team-")}))
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(ctx) }()

	for _, object := range []client.Object{
		harness.Namespace("garden"),
		harness.Source("registry", "token=shared"),
		harness.Secret("default", "unrelated", "token=private"),
		harness.Tenant("acme"),
	} {
		check(cluster.Client.Create(ctx, object))
	}

	// The manager's cache still holds every Secret, labelled or not, with its content.
	printCached(ctx, mgr, client.ObjectKey{Namespace: "team-acme", Name: "registry"})
	printCached(ctx, mgr, client.ObjectKey{Namespace: "default", Name: "unrelated"})

	stop()
	check(<-stopped)
	// Output:
	// team-acme/registry: shared
	// default/unrelated: private
}

func printCached(ctx context.Context, mgr manager.Manager, key client.ObjectKey) {
	var secret corev1.Secret
	check(wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, harness.Patience, true, func(ctx context.Context) (bool, error) {
		return mgr.GetCache().Get(ctx, key, &secret) == nil, nil
	}))
	fmt.Printf("%s: %s\n", key, secret.Data["token"])
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
