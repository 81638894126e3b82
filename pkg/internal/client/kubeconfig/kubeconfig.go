// Package kubeconfig turns a MemberCluster's Secret into a client: Fetch reads the kubeconfig, and Client checks and
// uses it. A kubeconfig holds a credential, so no message quotes it, or quotes a parser's error about it.
package kubeconfig

import (
	"bytes"
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Fetch reads a member's kubeconfig from the garden. A missing Secret or key is returned as a condition. An
// error means that the hub could not be read, and is worth a retry.
func Fetch(ctx context.Context, hub *kube.Client, garden string, m *v1alpha1.MemberCluster) ([]byte, condition.Condition, error) {
	ref := m.Spec.KubeconfigSecretRef
	missing := func(a text.Advice) ([]byte, condition.Condition, error) {
		return nil, condition.Advise(v1alpha1.ReasonKubeconfigNotFound, a.WithPrefix("Secret %q in namespace %q ", ref.Name, garden)), nil
	}
	secret, err := hub.Secrets.Get(ctx, garden, ref.Name)
	if apierrors.IsNotFound(err) {
		return missing(text.Cause("does not exist").WithRemedy("create it, or correct spec.kubeconfigSecretRef"))
	}
	if err != nil {
		return nil, condition.Condition{}, err
	}
	keys := []string{"kubeconfig", "value"}
	if ref.Key != "" {
		keys = []string{ref.Key}
	}
	for _, key := range keys {
		if data, ok := secret.Data[key]; ok {
			return data, condition.Condition{}, nil
		}
	}
	return missing(text.Cause("has no key %q", keys[0]).WithRemedy("add it, or set spec.kubeconfigSecretRef.key"))
}

// Client makes a client from a kubeconfig's current context, or its only one.
func Client(data []byte, allowUnsafe bool) (*kube.Client, condition.Condition) {
	const tryIt = "give it to kubectl as --kubeconfig, which says why"
	invalid := func(cause, remedy string) (*kube.Client, condition.Condition) {
		return nil, condition.Advise(v1alpha1.ReasonKubeconfigInvalid, text.Advice{Cause: "The kubeconfig " + cause, Remedy: remedy})
	}
	config, err := clientcmd.Load(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil {
		return invalid("cannot be parsed", "store the output of `kubectl config view --minify --flatten` for the member's context, encoded only once")
	}
	if config.CurrentContext == "" && len(config.Contexts) == 1 {
		for name := range config.Contexts {
			config.CurrentContext = name
		}
	}
	if clientcmdapi.MinifyConfig(config) != nil {
		return invalid("has no current context with a cluster and a user", "set current-context")
	}
	if field := unsafeField(config); field != "" && !allowUnsafe {
		return nil, condition.New(v1alpha1.ReasonKubeconfigRefused,
			"The kubeconfig uses %s, which would run a program or read a file of the controller's", field).
			WithRemedy("embed the credential, or pass --allow-unsafe-kubeconfigs")
	}
	rest, err := clientcmd.NewNonInteractiveClientConfig(*config, config.CurrentContext, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return invalid("is incomplete or contradicts itself", tryIt)
	}
	client, err := kube.New(rest)
	if err != nil {
		return invalid("has a server address, certificate or key that cannot be used", tryIt)
	}
	return client, condition.Condition{}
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
