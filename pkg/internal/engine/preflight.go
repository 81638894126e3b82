package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/client/rights"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// preflight checks the connection, the CRDs and the rights. Without it, the controller would wait for those in silence.
func preflight(ctx context.Context, client *kube.Client, rules *settings.Rules) error {
	reaching, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if _, err := client.Version(reaching); apierrors.IsUnauthorized(err) {
		return fmt.Errorf("the cluster at %s refuses the login; renew the credential in the kubeconfig", client.Host())
	} else if err != nil {
		return fmt.Errorf("cannot reach the cluster at %s; check --kubeconfig or KUBECONFIG, and that the cluster is up: %w", client.Host(), err)
	}
	catalog, err := client.Catalog()
	if err != nil {
		return fmt.Errorf("cannot learn what the cluster at %s serves; check the kubeconfig's credential: %w", client.Host(), err)
	}
	for _, plural := range []string{"tenants", "subtenants", "deliveries", "memberclusters", "vaultsecrets"} {
		if resource := v1alpha1.GroupVersion.WithResource(plural); !catalog.Serves(resource) {
			return fmt.Errorf("the CRD %s is not installed; run `allotment crds | kubectl apply -f -`", resource.GroupResource())
		}
	}
	found, errs := catalog.Kinds(rules.Kinds, rules.TenantKinds)
	for _, err := range errs {
		// A kind's CRD may be installed later. The state logs that it is missing, and the other kinds go ahead.
		if !errors.Is(err, kube.ErrNotServed) && !errors.Is(err, kube.ErrUndiscovered) {
			return fmt.Errorf("%w; take it off the list", err)
		}
	}
	if err := rights.Check(ctx, client, "", rights.Hub(kinds.Copied(found))); err != nil || !rules.RestartWorkloads {
		return err
	}
	if err := rights.Check(ctx, client, "", rights.Restarts()); err != nil {
		return fmt.Errorf("--restart-workloads needs the rights that the chart's restarts.enabled grants: %w", err)
	}
	return nil
}

// refuseDroppedFlags compares the flags with those that the last leader has published. In a Deployment, the earlier pods
// keep running while this pod refuses to start.
func refuseDroppedFlags(ctx context.Context, client *kube.Client, rules *settings.Rules, meant parse.UnsetList) error {
	before := settings.Default()
	switch published, err := client.ConfigMaps.Get(ctx, settings.Namespace, settings.Name); {
	case err == nil:
		before, _ = settings.Decode(published.Data) // A damaged ConfigMap counts as the defaults, and is replaced later.
	case !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err):
		return fmt.Errorf("cannot read the ConfigMap %s/%s, which has the flags of the last run: %w", settings.Namespace, settings.Name, err)
	}
	return rules.CheckDropped(before, meant)
}
