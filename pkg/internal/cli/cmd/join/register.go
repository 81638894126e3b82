package join

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/memberaccount"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
)

// registration is what the two clusters know of each other before anything is written.
type registration struct {
	hubID, clusterUID string
	ref               v1alpha1.KubeconfigSecretRef
	// address is how the hub reaches the member at present, or nil.
	address *clientcmdapi.Cluster
	// token is the hub's present token. ttl is the lifetime that was chosen for it, or zero if it is permanent.
	token string
	ttl   time.Duration
}

// readRegistration reads what the hub knows of the member. It refuses to register a cluster twice, or to overwrite the
// kubeconfig of another cluster.
func (j *joiner) readRegistration(ctx context.Context) (found registration, err error) {
	if found.hubID, err = j.hub.uid(ctx); err != nil {
		return found, err
	}
	if found.clusterUID, err = j.member.uid(ctx); err != nil {
		return found, err
	}
	if found.clusterUID == found.hubID {
		return found, errors.New("--member-context leads to the hub itself; --context chooses the hub")
	}
	var members v1alpha1.MemberClusterList
	if err := j.hub.List(ctx, &members); err != nil {
		return found, err
	}
	found.ref.Name = j.Name + "-kubeconfig"
	remedy := "choose another NAME, or delete that Secret"
	for _, m := range members.Items {
		switch uid := m.Annotations[v1alpha1.AnnotationClusterUID]; {
		case m.Name != j.Name && uid == found.clusterUID:
			return found, fmt.Errorf("that cluster has joined as %q already; use that name", m.Name)
		case m.Name == j.Name && uid != "" && uid != found.clusterUID:
			return found, fmt.Errorf("MemberCluster %q is another cluster; choose another NAME, or delete it and its kubeconfig first", m.Name)
		case m.Name == j.Name:
			found.hubID = cmp.Or(m.Annotations[v1alpha1.AnnotationHub], found.hubID)
			found.ref = m.Spec.KubeconfigSecretRef
			remedy = "to replace it, give the MemberCluster's spec.kubeconfigSecretRef a name that is free"
		}
	}
	return j.withStoredLogin(ctx, found, remedy)
}

// uid returns the UID of the namespace kube-system, which identifies a cluster.
func (c clusterClient) uid(ctx context.Context) (string, error) {
	system := &corev1.Namespace{}
	if err := c.Get(ctx, client.ObjectKey{Name: metav1.NamespaceSystem}, system); err != nil {
		return "", fmt.Errorf("in the %s: %w", c.name, err)
	}
	return string(system.UID), nil
}

func (r registration) key() string { return cmp.Or(r.ref.Key, "kubeconfig") }

// withStoredLogin adds the address and the token from the kubeconfig that the hub has for the member, if it has one. It
// accepts only a kubeconfig that this command made for this cluster, or that has the account's token. Any other
// kubeconfig is somebody else's, and may log in as a user whom the guards would shut out.
func (j *joiner) withStoredLogin(ctx context.Context, found registration, remedy string) (_ registration, err error) {
	secret := &corev1.Secret{}
	if err := j.hub.Get(ctx, client.ObjectKey{Namespace: j.Settings.Garden, Name: found.ref.Name}, secret); client.IgnoreNotFound(err) != nil {
		return found, err
	}
	found.address, found.token = kubeconfig.Read(secret.Data[found.key()])
	if secret.UID != "" && secret.Annotations[v1alpha1.AnnotationClusterUID] != found.clusterUID {
		permanent, err := j.permanentToken(ctx)
		if err != nil {
			return found, err
		}
		if permanent == "" || found.token != permanent {
			return found, fmt.Errorf("the Secret %s/%s exists, and was not made for this cluster by join; %s", secret.Namespace, secret.Name, remedy)
		}
	}
	found.ttl, err = j.chosenTTL(ctx, found, secret.Annotations[v1alpha1.AnnotationTokenTTL])
	return found, err
}

// addressForHub keeps the address that the hub was given before, unless the user gives another. If the hub and the user
// have the same address, it takes the user's certificate authority, which may have been renewed.
//
// A context's proxy-url and tls-server-name describe the user's route to the member. The hub does not get them once it
// has been given an address of its own.
func addressForHub(users, stored *clientcmdapi.Cluster, server string) *clientcmdapi.Cluster {
	address := users.DeepCopy()
	hubHasOwnAddress := stored != nil && stored.Server != users.Server
	keepsOwnAddress := hubHasOwnAddress && (server == "" || server == stored.Server)
	if keepsOwnAddress {
		address = stored.DeepCopy()
	}
	hubGoesDirectly := stored != nil && stored.ProxyURL == "" && stored.TLSServerName == ""
	if server != "" || hubGoesDirectly {
		// A stored value that is not the user's was put there for the hub, and stays.
		if address.ProxyURL == users.ProxyURL {
			address.ProxyURL = ""
		}
		if address.TLSServerName == users.TLSServerName {
			address.TLSServerName = ""
		}
	}
	address.Server = cmp.Or(server, address.Server)
	address.Extensions = nil
	return address
}

func (j *joiner) register(ctx context.Context, found registration, token string) error {
	address := addressForHub(j.Address, found.address, j.Server)
	if j.Server != "" && (address.ProxyURL != j.Address.ProxyURL || address.TLSServerName != j.Address.TLSServerName) {
		j.report.note("the hub does not get your context's proxy-url or tls-server-name, so it must reach %s itself, and find that name in the certificate", j.Server)
	}
	data, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{j.Name: address},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{memberaccount.Name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{j.Name: {Cluster: j.Name, AuthInfo: memberaccount.Name}},
		CurrentContext: j.Name,
	})
	if err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: j.Settings.Garden, Name: found.ref.Name}}
	if err := j.ensure(ctx, j.hub, secret, func() {
		metav1.SetMetaDataAnnotation(&secret.ObjectMeta, v1alpha1.AnnotationClusterUID, found.clusterUID)
		setTTL(secret, j.ttl)
		if j.ttl != 0 && found.ttl == 0 && found.token != "" {
			secret.Annotations[v1alpha1.AnnotationSwitchingToken] = "true"
		}
		if secret.Data == nil {
			secret.Data = map[string][]byte{}
		}
		j.kubeconfigChanged = secret.ResourceVersion != "" && !bytes.Equal(secret.Data[found.key()], data)
		secret.Data[found.key()] = data
	}); err != nil {
		return err
	}
	member := &v1alpha1.MemberCluster{ObjectMeta: metav1.ObjectMeta{Name: j.Name}}
	return j.ensure(ctx, j.hub, member, func() {
		member.Labels = labels.Merge(member.Labels, j.Labels)
		// Joining calls off a leave that has stopped half way.
		delete(member.Annotations, v1alpha1.AnnotationLeaving)
		member.Spec.KubeconfigSecretRef = found.ref
	})
}
