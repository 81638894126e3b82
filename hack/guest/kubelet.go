package guest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"

	"github.com/allotment-dev/allotment/hack/controlplane"
)

// kubelet is a client for the kubelet's own API. The API server cannot reach the kubelet, so `kubectl exec` and
// `kubectl logs` do not work.
type kubelet struct {
	// address is on the host's loopback, and is forwarded into the guest.
	address   string
	cert, key []byte
	http      *http.Client
}

func newKubelet(plane *controlplane.Plane) (k *kubelet, err error) {
	k = &kubelet{}
	if k.address, err = controlplane.FreeAddress(); err != nil {
		return nil, err
	}
	if k.cert, k.key, err = cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil); err != nil {
		return nil, err
	}
	config := rest.CopyConfig(plane.Config)
	config.CAData = k.cert
	k.http, err = rest.HTTPClientFor(config)
	return k, err
}

// Run runs a command in a pod's first container, and returns its output. The kubelet splits the command at each space.
func (n *Node) Run(ctx context.Context, pod *corev1.Pod, command string) (string, error) {
	return n.kubelet.ask(ctx, http.MethodPost, "run", pod, url.Values{"cmd": {command}})
}

// Log returns what a pod's first container has printed.
func (n *Node) Log(ctx context.Context, pod *corev1.Pod) (string, error) {
	return n.kubelet.ask(ctx, http.MethodGet, "containerLogs", pod, nil)
}

func (k *kubelet) ask(ctx context.Context, method, verb string, pod *corev1.Pod, query url.Values) (string, error) {
	target := url.URL{Scheme: "https", Host: k.address, Path: path.Join("/", verb, pod.Namespace, pod.Name, pod.Spec.Containers[0].Name), RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), nil)
	if err != nil {
		return "", err
	}
	response, err := k.http.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the kubelet answers %s for the pod %s: %s", response.Status, pod.Name, strings.TrimSpace(string(body)))
	}
	return string(body), err
}
