package controlplane

import (
	"errors"
	"os"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Kubeconfig renders config as a kubeconfig that refers to no other file.
func Kubeconfig(config *rest.Config) ([]byte, error) {
	const name = "allotment"
	return clientcmd.Write(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{name: {
			ClientCertificateData: config.CertData, ClientKeyData: config.KeyData, Token: config.BearerToken,
		}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	})
}

// WriteKubeconfig saves config in a new file, and returns its path. The file is removed when the plane stops.
func (p *Plane) WriteKubeconfig(config *rest.Config) (string, error) {
	text, err := Kubeconfig(config)
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp(p.Dir, "kubeconfig-")
	if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	return file.Name(), errors.Join(err, file.Close())
}
