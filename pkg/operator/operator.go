// Package operator adds Allotment to another program's controller-runtime manager. Start with Add and its example.
package operator

import (
	"cmp"
	"context"
	"time"

	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/engine"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Options are the flags of `allotment run`. A zero field has its flag's default.
type Options struct {
	// GardenNamespace is --garden-namespace.
	GardenNamespace string
	// NamespacePrefix is --namespace-prefix. It is a pointer so that it can be set to "".
	NamespacePrefix *string
	// RoleLabel is --role-label.
	RoleLabel string
	// SourceSelector is --source-selector.
	SourceSelector string
	// Kinds is --kinds.
	Kinds []string
	// TenantKinds is --tenant-kinds; an empty list that is not nil means none.
	TenantKinds []string
	// RequireAudience is --require-audience.
	RequireAudience bool
	// SkipMetadata is --skip-metadata.
	SkipMetadata []string
	// ExcludeNamespaces is --exclude-namespaces.
	ExcludeNamespaces []string
	// PruneDelay is --prune-delay. It is a pointer so that it can be set to 0.
	PruneDelay *time.Duration
	// MaxConcurrentWrites is --max-concurrent-writes.
	MaxConcurrentWrites int
	// AllowUnsafeKubeconfigs is --allow-unsafe-kubeconfigs.
	AllowUnsafeKubeconfigs bool
	// ControllerNamespace is where the program itself runs. No Tenant can have it.
	ControllerNamespace string
	// DefaultDeletionPolicy is --default-deletion-policy.
	DefaultDeletionPolicy v1alpha1.DeletionPolicy
	// RestartWorkloads is --restart-workloads.
	RestartWorkloads bool
	// RestartDelay is --restart-delay.
	RestartDelay time.Duration
	// ReloadDelay is --reload-delay.
	ReloadDelay time.Duration
	// MaxConcurrentRestarts is --max-concurrent-restarts.
	MaxConcurrentRestarts int
	// KeepMetadata is --keep-metadata.
	KeepMetadata []string
	// Unset is --unset.
	Unset []string
}

// Add has the manager run Allotment, which writes only while the manager leads.
// Allotment keeps a cache and a scheme of its own, and leaves the manager's as they are.
//
// Add fails if an option is wrong, the cluster cannot be reached, or CRDs or
// permissions are missing. ctx bounds only those checks.
func Add(ctx context.Context, mgr manager.Manager, o Options) error {
	s := settings.Default()
	s.Garden = cmp.Or(o.GardenNamespace, s.Garden)
	s.NamespacePrefix = ptr.Deref(o.NamespacePrefix, s.NamespacePrefix)
	s.RoleLabel = cmp.Or(o.RoleLabel, s.RoleLabel)
	s.PruneDelay.Duration = ptr.Deref(o.PruneDelay, s.PruneDelay.Duration)
	s.DefaultDeletionPolicy = cmp.Or(o.DefaultDeletionPolicy, s.DefaultDeletionPolicy)
	s.SourceSelector = o.SourceSelector
	s.RequireAudience = o.RequireAudience
	s.ControllerNamespace = o.ControllerNamespace
	s.SkipMetadata = o.SkipMetadata
	s.KeepMetadata = o.KeepMetadata
	s.ExcludeNamespaces = o.ExcludeNamespaces
	s.RestartWorkloads = o.RestartWorkloads
	s.RestartDelay.Duration = cmp.Or(o.RestartDelay, s.RestartDelay.Duration)
	s.ReloadDelay.Duration = cmp.Or(o.ReloadDelay, s.ReloadDelay.Duration)
	s.MaxConcurrentRestarts = cmp.Or(o.MaxConcurrentRestarts, s.MaxConcurrentRestarts)
	if o.Kinds != nil {
		s.Kinds = o.Kinds
	}
	if o.TenantKinds != nil {
		s.TenantKinds = o.TenantKinds
	}
	return engine.Add(ctx, mgr, engine.Config{
		Settings: s, Writers: cmp.Or(o.MaxConcurrentWrites, engine.DefaultWriters), AllowUnsafeKubeconfigs: o.AllowUnsafeKubeconfigs, Unset: o.Unset,
	})
}
