// Package engine puts the controller together. core.go has the parts that observe the clusters and write the copies,
// and reconcilers.go connects the reconcilers to those parts and to each other.
package engine

import (
	"context"
	"errors"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
)

// Add checks the configuration and the cluster, and has the manager run the controller.
func Add(ctx context.Context, mgr manager.Manager, config Config) error {
	rules, err := config.Compile()
	if err != nil {
		return err
	}
	client, err := kube.New(mgr.GetConfig())
	if err != nil {
		return fmt.Errorf("cannot use the kubeconfig: %w", err)
	}
	if err := preflight(ctx, client, rules); err != nil {
		return err
	}
	if err := refuseDroppedFlags(ctx, client, rules, parse.UnsetOf(config.Unset...)); err != nil {
		return err
	}
	if config.AuditLog.IsZero() {
		config.AuditLog = mgr.GetLogger()
	}
	c := newCore(client, rules, config)
	return errors.Join(c.addTo(mgr), addReconcilers(mgr, c, config))
}
