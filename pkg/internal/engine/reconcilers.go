package engine

import (
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/allotment-dev/allotment/pkg/internal/controller/delivery"
	"github.com/allotment-dev/allotment/pkg/internal/controller/epochhistory"
	"github.com/allotment-dev/allotment/pkg/internal/controller/member"
	"github.com/allotment-dev/allotment/pkg/internal/controller/quota"
	"github.com/allotment-dev/allotment/pkg/internal/controller/restart"
	"github.com/allotment-dev/allotment/pkg/internal/controller/subtenant"
	"github.com/allotment-dev/allotment/pkg/internal/controller/tenant"
	"github.com/allotment-dev/allotment/pkg/internal/controller/tenantfinalizer"
	"github.com/allotment-dev/allotment/pkg/internal/controller/tenantreaders"
	"github.com/allotment-dev/allotment/pkg/internal/controller/vaultsecret"
)

// addReconcilers has the manager run every reconciler while it leads. A new reconciler is added here.
func addReconcilers(mgr manager.Manager, c *core, config Config) error {
	quotas := quota.New(quota.Config{State: c.state, Tenants: c.client.Tenants, Clock: c.clock})
	tenants := tenant.New(tenant.Config{
		State: c.state, Tenants: c.client.Tenants, Syncer: c.syncer, Progress: c.progress, Quotas: quotas, Events: c.events, Clock: c.clock,
		SuspectSecondController: c.settingsWriter.Recheck,
	})
	finalizers := tenantfinalizer.New(tenantfinalizer.Config{
		State: c.state, Tenants: c.client.Tenants, HubNamespaces: c.client.Namespaces, CRDs: c.client, Member: tenantfinalizer.OnlineMembers(c.state),
	})
	readers := tenantreaders.New(tenantreaders.Config{State: c.state, Client: c.client})
	subtenants := subtenant.New(subtenant.Config{Client: c.client, State: c.state, Hub: c.state.Hub, Events: c.events, Clock: c.clock})
	epochs := epochhistory.New(epochhistory.Config{State: c.state, Store: epochhistory.GardenStore{Hub: c.client, Rules: c.rules}, Audit: c.audit})
	vaultSecrets := vaultsecret.New(vaultsecret.Config{Client: c.client, State: c.state, Hub: c.state.Hub, Events: c.events, Clock: c.clock})
	deliveries := delivery.New(delivery.Config{
		State: c.state, Cache: c.state.Deliveries, Deliveries: c.client.Deliveries, Metadata: c.client.Metadata, Progress: c.progress,
		Rotations: c.rotations, History: c.history, Leases: vaultSecrets, Events: c.events, Clock: c.clock, Busy: c.syncer.Busy,
		Probe: c.secondController.Probe(), SuspectSecondController: c.settingsWriter.Recheck,
	})
	restarts := restart.New(restart.Config{State: c.state, Workloads: c.workloads, Progress: c.progress, Events: c.events, Clock: c.clock})
	members := member.New(member.Config{
		State: c.state, Members: c.client.Members, History: c.history, Events: c.events,
		Dialer: member.GardenDialer{Hub: c.client, Garden: c.rules.Garden, AllowUnsafe: config.AllowUnsafeKubeconfigs},
	})

	// Most reconcilers begin once the state is up to date and every namespace has been planned.
	planned := c.syncer.Started()
	return errors.Join(
		tenants.AddTo(mgr, planned),
		finalizers.AddTo(mgr, planned),
		readers.AddTo(mgr, planned),
		subtenants.AddTo(mgr, planned),
		quotas.AddTo(mgr, planned),
		epochs.AddTo(mgr, planned),
		deliveries.AddTo(mgr, planned),
		c.rotations.AddTo(mgr, planned),
		restarts.AddTo(mgr, planned),
		members.AddTo(mgr, planned),
		// This one does not wait for the syncer, but only for the check for a second controller.
		vaultSecrets.AddTo(mgr, c.settingsWriter.Cleared()),
	)
}
