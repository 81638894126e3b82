package main

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"

	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// caRoots returns the certificates in a file, or Mozilla's if no file is given. The build machine's own roots are not
// the default, since the image would then trust any private authority that the machine trusts.
func caRoots(file string) ([]byte, error) {
	if file == "" {
		return mozillaRoots(), nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var roots []byte
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		// A private key that lies beside its certificate must not end up in the image.
		if _, err := x509.ParseCertificate(block.Bytes); err != nil {
			return nil, fmt.Errorf("%s has a %s block that is no certificate: %w", file, block.Type, err)
		}
		roots = append(roots, encode(block.Bytes)...)
	}
	if roots == nil {
		return nil, fmt.Errorf("%s has no certificate in PEM", file)
	}
	return roots, nil
}

func mozillaRoots() (roots []byte) {
	for root := range bundle.Roots() {
		// A PEM file cannot express a constraint, so a root that is trusted only in part is left out.
		if root.Constraint == nil {
			roots = append(roots, encode(root.Certificate)...)
		}
	}
	return roots
}

func encode(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
