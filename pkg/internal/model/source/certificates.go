package source

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

const beginMarker, endMarker = "-----BEGIN CERTIFICATE-----", "-----END CERTIFICATE-----"

// onLinesOfTheirOwn puts the markers where the decoder wants them. A file may be indented, be folded into one line, or
// begin with a byte-order mark.
var onLinesOfTheirOwn = strings.NewReplacer(beginMarker, "\n"+beginMarker+"\n", endMarker, "\n"+endMarker+"\n")

// EndOfCertificates returns the earliest end among the keys that hold certificates in PEM.
func EndOfCertificates(content kinds.Content) (end Expiry) {
	for _, value := range content.Binary {
		end = end.Or(endOfFile(value))
	}
	for _, value := range content.Text {
		end = end.Or(endOfFile([]byte(value)))
	}
	return end
}

// endOfFile returns the end of the certificates under one key. A server's certificate stops working when it ends, or
// when a CA that it depends on does. A bundle of CAs works until its last one ends, since an old CA is left in it while
// a new one takes over.
func endOfFile(value []byte) (end Expiry) {
	leaves, authorities := readCertificates(value)
	// The CA that lasts longest comes first, so that each search finds it.
	slices.SortStableFunc(authorities, func(a, b *x509.Certificate) int { return b.NotAfter.Compare(a.NotAfter) })
	if len(leaves) == 0 && len(authorities) > 0 {
		return endOf(authorities[0])
	}
	// Each CA that is found is taken out of the search, so the loop ends.
	for needed := leaves; len(needed) > 0; needed = needed[1:] {
		end = end.Or(endOf(needed[0]))
		isIssuer := func(ca *x509.Certificate) bool { return bytes.Equal(ca.RawSubject, needed[0].RawIssuer) }
		if i := slices.IndexFunc(authorities, isIssuer); i >= 0 {
			needed = append(needed, authorities[i])
			authorities = slices.DeleteFunc(authorities, isIssuer)
		}
	}
	return end
}

// endOf gives notice in the last sixth of a certificate's life. Issuers commonly renew at the last third, so by then a
// renewal has been missed.
func endOf(c *x509.Certificate) Expiry {
	notice := c.NotAfter.Add(-max(c.NotAfter.Sub(c.NotBefore), 0) / 6).Truncate(time.Second)
	return Expiry{At: c.NotAfter, By: v1alpha1.ExpiresByCertificate, NoticeAt: notice}
}

// readCertificates passes over everything that is no certificate.
func readCertificates(value []byte) (leaves, authorities []*x509.Certificate) {
	if !bytes.Contains(value, []byte(beginMarker)) {
		return nil, nil
	}
	rest := []byte(onLinesOfTheirOwn.Replace(string(value)))
	for {
		var block *pem.Block
		if block, rest = pem.Decode(rest); block == nil {
			return leaves, authorities
		}
		c, err := x509.ParseCertificate(block.Bytes)
		switch {
		case err != nil:
		// Old roots have no extension that calls them a CA.
		case c.IsCA, !c.BasicConstraintsValid && bytes.Equal(c.RawSubject, c.RawIssuer):
			authorities = append(authorities, c)
		default:
			leaves = append(leaves, c)
		}
	}
}
