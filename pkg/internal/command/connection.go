package command

import (
	"errors"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// connection is kubectl's flags for reaching a cluster. cli-runtime's ConfigFlags has the same, but
// it imports kustomize and so package plugin, which keeps the linker from dropping unused code.
// That costs the controller, which is this same program, 18 MiB.
type connection struct {
	kubeconfig  string
	given       clientcmd.ConfigOverrides
	allowUnsafe bool
}

func (c *connection) flags() *pflag.FlagSet {
	flags, names := pflag.NewFlagSet("", pflag.ContinueOnError), clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	// A flag without a name is left out: the client sets these itself, and Kubernetes takes no passwords.
	names.Timeout, names.ClusterOverrideFlags.DisableCompression = clientcmd.FlagInfo{}, clientcmd.FlagInfo{}
	names.AuthOverrideFlags.Username, names.AuthOverrideFlags.Password = clientcmd.FlagInfo{}, clientcmd.FlagInfo{}
	clientcmd.BindOverrideFlags(&c.given, flags, names)
	flags.StringVar(&c.kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "The kubeconfig; by default KUBECONFIG, then ~/.kube/config, then the pod's own")
	flags.BoolVar(&c.allowUnsafe, "allow-unsafe-kubeconfigs", false, "Let a member's kubeconfig run programs and read files on this machine")
	return flags
}

func (c *connection) loader() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = c.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &c.given)
}

func (c *connection) restConfig() (*rest.Config, error) {
	config, err := c.loader().ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("none with a current context was found")
	} else if err != nil {
		return nil, err
	}
	// Inside a pod the loader ignores --as, which would leave the command with more rights than were asked for.
	if as := c.given.AuthInfo; as.Impersonate != "" {
		config.Impersonate = rest.ImpersonationConfig{UserName: as.Impersonate, UID: as.ImpersonateUID, Groups: as.ImpersonateGroups}
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	return config, nil
}
