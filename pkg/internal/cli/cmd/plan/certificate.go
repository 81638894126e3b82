package plan

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/cli/neighbour"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

const caKey = "ca.crt"

var certificates = &writerKind{
	Kind: neighbour.Certificates, new: func() secretWriter { return &certificate{} },
	confidential: []string{"spec.keystores.jks.password", "spec.keystores.pkcs12.password"},
}

// certificate has the fields of cert-manager's Certificate that shape its Secret.
type certificate struct {
	Spec struct {
		issuance
		SecretName     string           `json:"secretName"`
		SecretTemplate templateMetadata `json:"secretTemplate"`
		Keystores      struct {
			JKS    keystore `json:"jks"`
			PKCS12 keystore `json:"pkcs12"`
		} `json:"keystores"`
		AdditionalOutputFormats []struct {
			Type string `json:"type"`
		} `json:"additionalOutputFormats"`
	} `json:"spec"`
}

// issuance has the fields whose change can make cert-manager issue another certificate. They are only compared.
type issuance struct {
	IssuerRef      json.RawMessage `json:"issuerRef"`
	Subject        json.RawMessage `json:"subject"`
	LiteralSubject string          `json:"literalSubject"`
	CommonName     string          `json:"commonName"`
	DNSNames       []string        `json:"dnsNames"`
	IPAddresses    []string        `json:"ipAddresses"`
	URIs           []string        `json:"uris"`
	EmailAddresses []string        `json:"emailAddresses"`
	OtherNames     json.RawMessage `json:"otherNames"`
	Duration       string          `json:"duration"`
	IsCA           bool            `json:"isCA"`
	Usages         []string        `json:"usages"`
	PrivateKey     json.RawMessage `json:"privateKey"`
}

type keystore struct {
	Create   bool   `json:"create"`
	Password string `json:"password"`
}

// outputKeys has the key that each additional output format adds.
var outputKeys = map[string]string{"DER": "key.der", "CombinedPEM": "tls-combined.pem"}

func (c *certificate) secretName() string { return c.Spec.SecretName }

func (c *certificate) secretMetadata() object.Metadata { return object.Metadata(c.Spec.SecretTemplate) }

func (c *certificate) literals() map[string][]byte {
	return map[string][]byte{"jks": []byte(c.Spec.Keystores.JKS.Password), "pkcs12": []byte(c.Spec.Keystores.PKCS12.Password)}
}

func (c *certificate) check() error {
	if c.Spec.SecretName == "" {
		return errors.New("it needs spec.secretName")
	}
	for _, format := range c.Spec.AdditionalOutputFormats {
		if err := checkOneOf("a type in spec.additionalOutputFormats", format.Type, slices.Sorted(maps.Keys(outputKeys))...); err != nil {
			return err
		}
	}
	return nil
}

// write does as cert-manager's server-side apply does: what it has set before and does not set again goes, and what
// others have set stays.
func (c *certificate) write(d *draft, old secretWriter) (whyNot string) {
	before, known := old.(*certificate)
	if !known {
		before = c
	}
	if d.live == nil {
		d.Type = corev1.SecretTypeTLS
	}
	own := d.fieldsOf(neighbour.CertificateManager)
	d.replaceMetadata(own, "cert-manager.io/", c.secretMetadata())
	maps.DeleteFunc(d.Data, func(key string, _ []byte) bool { return own.hasKey(key) })

	reissued := !reflect.DeepEqual(before.Spec.issuance, c.Spec.issuance) || before.Spec.SecretName != c.Spec.SecretName
	issuerIsNew := d.live == nil || !known || !slices.Equal(before.Spec.IssuerRef, c.Spec.IssuerRef)
	d.setUnknown(corev1.TLSCertKey, reissued)
	d.setUnknown(corev1.TLSPrivateKeyKey, reissued)
	for _, format := range c.Spec.AdditionalOutputFormats {
		d.setUnknown(outputKeys[format.Type], reissued)
	}
	hasCA := slices.Contains(d.earlierKeys, caKey) || (issuerIsNew && slices.ContainsFunc(d.neededKeys(), needsCA))
	if hasCA {
		d.setUnknown(caKey, known && issuerIsNew)
	}
	// cert-manager encodes its keystores anew, with another salt, whenever it writes the Secret.
	written := !reflect.DeepEqual(before.Spec, c.Spec)
	for ending, store := range map[string]keystore{".jks": c.Spec.Keystores.JKS, ".p12": c.Spec.Keystores.PKCS12} {
		if store.Create {
			d.setUnknown("keystore"+ending, written)
		}
		if store.Create && hasCA {
			d.setUnknown("truststore"+ending, written)
		}
	}
	if d.guessed || !known {
		d.unknown = append(d.unknown, "the certificate and its key, since the issuer was not asked")
	}
	if issuerIsNew {
		d.unknown = append(d.unknown, "whether the issuer gives a "+caKey)
	}
	return ""
}

func needsCA(key string) bool {
	return key == caKey || key == "truststore.jks" || key == "truststore.p12"
}
