// Package settings holds the flags that decide who gets what. The controller publishes them, so that the commands plan
// by the same rules. Start reading at Settings; Rules is their checked and compiled form.
package settings

import (
	"time"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Where the controller publishes its settings, as JSON under one key of a ConfigMap.
const (
	Namespace = metav1.NamespacePublic
	Name      = "allotment-settings"
	Key       = "settings.json"
)

// Settings are the flags as typed. NewRules checks and compiles them.
type Settings struct {
	Garden            string          `json:"gardenNamespace"`
	NamespacePrefix   string          `json:"namespacePrefix"`
	RoleLabel         string          `json:"roleLabel"`
	SourceSelector    string          `json:"sourceSelector,omitempty"`
	Kinds             []string        `json:"kinds"`
	TenantKinds       []string        `json:"tenantKinds"`
	RequireAudience   bool            `json:"requireAudience,omitempty"`
	SkipMetadata      []string        `json:"skipMetadata,omitempty"`
	KeepMetadata      []string        `json:"keepMetadata,omitempty"`
	ExcludeNamespaces []string        `json:"excludeNamespaces,omitempty"`
	PruneDelay        metav1.Duration `json:"pruneDelay"`
	// DefaultDeletionPolicy is for a Tenant that names none, and whose namespace Allotment made.
	DefaultDeletionPolicy v1alpha1.DeletionPolicy `json:"defaultDeletionPolicy"`
	// The commands restart workloads and judge pods as the controller does, so these are published too.
	RestartWorkloads      bool            `json:"restartWorkloads,omitempty"`
	RestartDelay          metav1.Duration `json:"restartDelay"`
	MaxConcurrentRestarts int             `json:"maxConcurrentRestarts"`
	// ReloadDelay is zero in the settings that the release 5ab94ce has published. Rules.ReloadTime then gives the
	// default.
	ReloadDelay metav1.Duration `json:"reloadDelay,omitzero"`
	// ControllerNamespace is reserved, like the garden. It is empty outside a pod.
	ControllerNamespace string `json:"controllerNamespace,omitempty"`
}

// Default returns the settings of a controller that was given no flags.
func Default() Settings {
	return Settings{
		Garden:          "garden",
		NamespacePrefix: "tenant-",
		RoleLabel:       v1alpha1.LabelRole,
		Kinds:           []string{"secrets", "configmaps"},
		TenantKinds:     []string{"secrets", "configmaps"},
		PruneDelay:      metav1.Duration{Duration: 5 * time.Second},

		DefaultDeletionPolicy: v1alpha1.DeletionPolicyDelete,
		RestartDelay:          metav1.Duration{Duration: 10 * time.Second},
		MaxConcurrentRestarts: 10,
		ReloadDelay:           metav1.Duration{Duration: leastReloadDelay},
	}
}

// AddFlags binds the settings to flags, with their present values as defaults.
func (s *Settings) AddFlags(f *pflag.FlagSet) {
	f.StringVar(&s.Garden, "garden-namespace", s.Garden, "The namespace whose sources are offered to all tenants")
	f.StringVar(&s.NamespacePrefix, "namespace-prefix", s.NamespacePrefix, "What a new Tenant's namespace has before the Tenant's name")
	f.StringVar(&s.RoleLabel, "role-label", s.RoleLabel, "The label that makes an object a source")
	f.StringVar(&s.SourceSelector, "source-selector", s.SourceSelector, "A label selector that sources must match as well")
	f.StringSliceVar(&s.Kinds, "kinds", s.Kinds, "The resources to copy, as kubectl spells them")
	f.StringSliceVar(&s.TenantKinds, "tenant-kinds", s.TenantKinds, "Those of --kinds that a tenant may share with its descendants")
	f.BoolVar(&s.RequireAudience, "require-audience", s.RequireAudience, "Hold a source that names no audience, instead of offering it to all tenants")
	f.StringSliceVar(&s.SkipMetadata, "skip-metadata", s.SkipMetadata, "More labels and annotations to keep off copies; * matches any text")
	f.StringSliceVar(&s.KeepMetadata, "keep-metadata", s.KeepMetadata, "Labels and annotations to copy although they would be kept off; * matches any text")
	f.StringArrayVar(&s.ExcludeNamespaces, "exclude-namespaces", s.ExcludeNamespaces, "More reserved namespaces: names, globs or regular expressions, separated by commas")
	f.DurationVar(&s.PruneDelay.Duration, "prune-delay", s.PruneDelay.Duration, "How long copies outlive a source that has vanished")
	f.StringVar((*string)(&s.DefaultDeletionPolicy), "default-deletion-policy", string(s.DefaultDeletionPolicy),
		"Delete or Retain: the policy of a Tenant that names none, and whose namespace Allotment made")
	f.BoolVar(&s.RestartWorkloads, "restart-workloads", s.RestartWorkloads, "Restart the workloads labelled "+v1alpha1.LabelOnRotation+"=restart or restart-any when what they read changes")
	f.DurationVar(&s.RestartDelay.Duration, "restart-delay", s.RestartDelay.Duration, "How long after a copy's change its users are restarted; half of it is the margin for kubelets and clocks")
	f.DurationVar(&s.ReloadDelay.Duration, "reload-delay", s.ReloadDelay.Duration, "How long a kubelet may take to refresh a volume; less than 2m counts as 2m")
	f.IntVar(&s.MaxConcurrentRestarts, "max-concurrent-restarts", s.MaxConcurrentRestarts, "How many restarts may roll at once in each cluster")
}
