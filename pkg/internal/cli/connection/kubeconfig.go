package connection

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Kubeconfig chooses a cluster and a login, as kubectl's flags do.
//
// cli-runtime's ConfigFlags does the same, but it imports kustomize, and through that the package plugin. The linker
// then cannot drop unused code, which costs 18 MiB in the controller, since that is this same program.
type Kubeconfig struct {
	// Path is the value of --kubeconfig.
	Path string
	// Overrides has the values of kubectl's other flags, such as --context and -n.
	Overrides clientcmd.ConfigOverrides
}

func (k *Kubeconfig) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	// A flag without a name is left out: the client sets these itself, and Kubernetes takes no passwords.
	names.Timeout, names.ClusterOverrideFlags.DisableCompression = clientcmd.FlagInfo{}, clientcmd.FlagInfo{}
	names.AuthOverrideFlags.Username, names.AuthOverrideFlags.Password = clientcmd.FlagInfo{}, clientcmd.FlagInfo{}
	clientcmd.BindOverrideFlags(&k.Overrides, flags, names)
	flags.StringVar(&k.Path, clientcmd.RecommendedConfigPathFlag, "", "The kubeconfig; by default KUBECONFIG, then ~/.kube/config, then the pod's own")
	return flags
}

func (k *Kubeconfig) loader() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = k.Path
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &k.Overrides)
}

func (k *Kubeconfig) restConfig() (*rest.Config, error) {
	config, err := k.loader().ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("none with a current context was found")
	} else if err != nil {
		return nil, err
	}
	// Inside a pod the loader ignores --as, which would leave the command with more rights than were asked for.
	if as := k.Overrides.AuthInfo; as.Impersonate != "" {
		config.Impersonate = rest.ImpersonationConfig{UserName: as.Impersonate, UID: as.ImpersonateUID, Groups: as.ImpersonateGroups}
	}
	config.QPS = -1
	config.WarningHandler = rest.NoWarnings{}
	return config, nil
}

// Client returns a controller-runtime client for the cluster, with the user's own rights.
func (k *Kubeconfig) Client(options client.Options) (client.Client, error) {
	config, err := k.restConfig()
	if err != nil {
		return nil, err
	}
	config.Timeout = 30 * time.Second
	return client.New(config, options)
}

// Address returns the context's cluster, with its certificate authority embedded.
func (k *Kubeconfig) Address() (*clientcmdapi.Cluster, error) {
	config, err := k.loader().RawConfig()
	if err != nil {
		return nil, err
	}
	name := cmp.Or(k.Overrides.CurrentContext, config.CurrentContext)
	chosen := config.Contexts[name]
	if chosen == nil || config.Clusters[chosen.Cluster] == nil {
		return nil, fmt.Errorf("there is no context %q with a cluster%s", name, text.Suggest(name, slices.Sorted(maps.Keys(config.Contexts))))
	}
	only := clientcmdapi.Config{Clusters: map[string]*clientcmdapi.Cluster{name: config.Clusters[chosen.Cluster]}}
	err = clientcmdapi.FlattenConfig(&only)
	return only.Clusters[name], err
}

// NamespaceFlag returns the value of -n, or "" if it was not given.
func (k *Kubeconfig) NamespaceFlag() string { return k.Overrides.Context.Namespace }

// Namespace returns the namespace that kubectl would use, and says whether -n has chosen it.
func (k *Kubeconfig) Namespace() (namespace string, explicit bool, err error) {
	return k.loader().Namespace()
}
