package controlplane

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// authority signs the API server's certificate and those of its users.
type authority struct {
	key  *ecdsa.PrivateKey
	cert *x509.Certificate
}

func newAuthority() (*authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	root, err := cert.NewSelfSignedCACert(cert.Config{CommonName: "allotment-test", NotBefore: time.Now().Add(-time.Hour)}, key)
	return &authority{key: key, cert: root}, err
}

func (a *authority) issue(name string, groups []string, usage x509.ExtKeyUsage) (certPEM, keyPEM []byte, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject:     pkix.Name{CommonName: name, Organization: groups},
		NotBefore:   a.cert.NotBefore,
		NotAfter:    a.cert.NotAfter,
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{usage},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}, a.cert, key.Public(), a.key)
	if err != nil {
		return nil, nil, err
	}
	keyPEM, err = keyutil.MarshalPrivateKeyToPEM(key)
	return encodeCert(der), keyPEM, err
}

func encodeCert(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: cert.CertificateBlockType, Bytes: der})
}

func (p *Plane) writeServerKeys() error {
	certPEM, keyPEM, err := p.authority.issue("kube-apiserver", nil, x509.ExtKeyUsageServerAuth)
	if err != nil {
		return err
	}
	tokenKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	return errors.Join(err,
		os.WriteFile(p.path("ca.crt"), encodeCert(p.authority.cert.Raw), 0o600),
		os.WriteFile(p.path("server.crt"), certPEM, 0o600),
		os.WriteFile(p.path("server.key"), keyPEM, 0o600),
		os.WriteFile(p.path("token.key"), tokenKey, 0o600),
	)
}

// User returns a client configuration for any user. Unless the groups include system:masters, the user has only what
// RBAC grants and is under flow control.
func (p *Plane) User(name string, groups ...string) (*rest.Config, error) {
	certPEM, keyPEM, err := p.authority.issue(name, groups, x509.ExtKeyUsageClientAuth)
	if err != nil {
		return nil, err
	}
	config := p.anonymous()
	config.CertData, config.KeyData = certPEM, keyPEM
	return config, nil
}

// ServiceAccount returns a client configuration with a bearer token for an existing ServiceAccount.
func (p *Plane) ServiceAccount(ctx context.Context, namespace, name string, audiences ...string) (*rest.Config, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{
		Audiences:         audiences,
		ExpirationSeconds: new(int64(24 * time.Hour / time.Second)),
	}}
	if err := p.Client.SubResource("token").Create(ctx, account, request); err != nil {
		return nil, fmt.Errorf("requesting a token for %s/%s: %w", namespace, name, err)
	}
	config := p.anonymous()
	config.BearerToken = request.Status.Token
	return config, nil
}

func (p *Plane) anonymous() *rest.Config {
	return &rest.Config{
		Host:            "https://" + p.apiAddress,
		TLSClientConfig: rest.TLSClientConfig{CAData: encodeCert(p.authority.cert.Raw)},
		QPS:             -1,
	}
}
