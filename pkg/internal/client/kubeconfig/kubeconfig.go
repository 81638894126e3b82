// Package kubeconfig turns a MemberCluster's Secret into a client: Fetch reads the kubeconfig, and Client checks and
// uses it. A Login is a client whose token can be replaced, and a BoundToken is a token that the hub renews.
// A kubeconfig holds a credential, so no message quotes it, or quotes a parser's error about it.
package kubeconfig

import (
	"bytes"
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Stored is a kubeconfig, and the Secret that it was read from.
type Stored struct {
	Secret *corev1.Secret
	Key    string
}

// Data returns the kubeconfig itself.
func (s Stored) Data() []byte { return s.Secret.Data[s.Key] }

// Fetch reads a member's kubeconfig from the garden. A missing Secret or key is returned as a condition. An
// error means that the hub could not be read, and is worth a retry.
func Fetch(ctx context.Context, hub *kube.Client, garden string, m *v1alpha1.MemberCluster) ([]byte, condition.Condition, error) {
	stored, problem, err := FetchStored(ctx, hub, garden, m)
	if err != nil || problem.IsSet() {
		return nil, problem, err
	}
	return stored.Data(), problem, nil
}

// FetchStored is Fetch for a caller that may write the kubeconfig back.
func FetchStored(ctx context.Context, hub *kube.Client, garden string, m *v1alpha1.MemberCluster) (Stored, condition.Condition, error) {
	ref := m.Spec.KubeconfigSecretRef
	missing := func(a text.Advice) (Stored, condition.Condition, error) {
		return Stored{}, condition.Advise(v1alpha1.ReasonKubeconfigNotFound, a.WithPrefix("Secret %q in namespace %q ", ref.Name, garden)), nil
	}
	secret, err := hub.Secrets.Get(ctx, garden, ref.Name)
	if apierrors.IsNotFound(err) {
		return missing(text.Cause("does not exist").WithRemedy("create it, or correct spec.kubeconfigSecretRef"))
	}
	if err != nil {
		return Stored{}, condition.Condition{}, err
	}
	keys := []string{"kubeconfig", "value"}
	if ref.Key != "" {
		keys = []string{ref.Key}
	}
	for _, key := range keys {
		if _, ok := secret.Data[key]; ok {
			return Stored{secret, key}, condition.Condition{}, nil
		}
	}
	return missing(text.Cause("has no key %q", keys[0]).WithRemedy("add it, or set spec.kubeconfigSecretRef.key"))
}

// Client makes a client from a kubeconfig's current context, or its only one.
func Client(data []byte, allowUnsafe bool) (*kube.Client, condition.Condition) {
	login, problem := NewLogin(data, allowUnsafe)
	if problem.IsSet() {
		return nil, problem
	}
	return login.Client, problem
}

func invalid(cause, remedy string) condition.Condition {
	return condition.Advise(v1alpha1.ReasonKubeconfigInvalid, text.Advice{Cause: "The kubeconfig " + cause, Remedy: remedy})
}

// parse returns a kubeconfig that has only the current context, or the only one, with its cluster and its user.
func parse(data []byte) (*clientcmdapi.Config, condition.Condition) {
	config, err := clientcmd.Load(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil {
		return nil, invalid("cannot be parsed", "store the output of `kubectl config view --minify --flatten` for the member's context, encoded only once")
	}
	if config.CurrentContext == "" && len(config.Contexts) == 1 {
		for name := range config.Contexts {
			config.CurrentContext = name
		}
	}
	if clientcmdapi.MinifyConfig(config) != nil {
		return nil, invalid("has no current context with a cluster and a user", "set current-context")
	}
	return config, condition.Condition{}
}

// current returns the cluster and the user of a kubeconfig from parse. Either is empty if the context names none.
func current(config *clientcmdapi.Config) (*clientcmdapi.Cluster, *clientcmdapi.AuthInfo) {
	chosen := config.Contexts[config.CurrentContext]
	return cmp.Or(config.Clusters[chosen.Cluster], &clientcmdapi.Cluster{}), cmp.Or(config.AuthInfos[chosen.AuthInfo], &clientcmdapi.AuthInfo{})
}

// Read returns a kubeconfig's address and token. It returns nothing for a kubeconfig that cannot be used.
func Read(data []byte) (address *clientcmdapi.Cluster, token string) {
	config, problem := parse(data)
	if problem.IsSet() {
		return nil, ""
	}
	address, user := current(config)
	return address, user.Token
}

// WithToken returns a copy of the Secret in which the kubeconfig has another token.
func (s Stored) WithToken(token string) (Stored, error) {
	config, problem := parse(s.Data())
	if problem.IsSet() {
		return Stored{}, problem.Advice()
	}
	_, user := current(config)
	user.Token = token
	data, err := clientcmd.Write(*config)
	next := Stored{s.Secret.DeepCopy(), s.Key}
	next.Secret.Data[s.Key] = data
	return next, err
}

// unsafeField names a field that would make the controller run a program or read a local file, if there is such a field.
func unsafeField(config *clientcmdapi.Config) string {
	for _, user := range config.AuthInfos {
		switch {
		case user.Exec != nil:
			return "exec"
		case user.AuthProvider != nil:
			return "auth-provider"
		case user.TokenFile != "":
			return "tokenFile"
		case user.ClientCertificate != "":
			return "client-certificate"
		case user.ClientKey != "":
			return "client-key"
		}
	}
	for _, cluster := range config.Clusters {
		if cluster.CertificateAuthority != "" {
			return "certificate-authority"
		}
	}
	return ""
}
