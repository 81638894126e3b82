// Package certificate makes X.509 certificates with chosen lifetimes, for the tests, the benchmark and the demo.
package certificate

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"time"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// Request describes a certificate. Its issuer is only named, and has not signed it.
type Request struct {
	Subject, Issuer     string
	NotBefore, NotAfter time.Time
	IsCA                bool
}

// PEM returns a self-signed certificate for a server.
func PEM(notBefore, notAfter time.Time) string {
	return Request{Subject: "example.com", Issuer: "example.com", NotBefore: notBefore, NotAfter: notAfter}.PEM()
}

// PEM makes the certificate under a new key.
func (r Request) PEM() string {
	public, private, err := ed25519.GenerateKey(nil)
	utilruntime.Must(err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: r.Subject}, NotBefore: r.NotBefore, NotAfter: r.NotAfter, IsCA: r.IsCA, BasicConstraintsValid: true}
	der, err := x509.CreateCertificate(rand.Reader, template, &x509.Certificate{Subject: pkix.Name{CommonName: r.Issuer}}, public, private)
	utilruntime.Must(err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}
