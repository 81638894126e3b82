package source_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/hack/certificate"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var day0 = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func day(n int) time.Time { return day0.Add(time.Duration(n) * text.Day) }

// issued returns a certificate from day 0 on. It is a CA's if its subject ends in "CA".
func issued(subject, issuer string, until int) string {
	return certificate.Request{Subject: subject, Issuer: issuer, NotBefore: day0, NotAfter: day(until), IsCA: strings.HasSuffix(subject, "CA")}.PEM()
}

func TestWhenASourceEnds(t *testing.T) {
	leaf, oldCA, newCA := issued("web", "old CA", 90), issued("old CA", "old CA", 600), issued("new CA", "new CA", 1200)
	for name, c := range map[string]struct {
		values      []string
		annotation  string
		end, notice int
	}{
		"no certificate":                    {values: []string{"hunter2", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"}},
		"one certificate":                   {values: []string{leaf}, end: 90, notice: 75},
		"the earliest key":                  {values: []string{newCA, leaf, oldCA}, end: 90, notice: 75},
		"the last of a bundle":              {values: []string{newCA + oldCA}, end: 1200, notice: 1000},
		"a chain":                           {values: []string{leaf + oldCA}, end: 90, notice: 75},
		"a chain whose root ends first":     {values: []string{issued("web", "sub CA", 900) + issued("sub CA", "old CA", 1200) + oldCA}, end: 600, notice: 500},
		"a chain with a reissued CA":        {values: []string{issued("web", "old CA", 900) + oldCA + issued("old CA", "old CA", 1200)}, end: 900, notice: 750},
		"a CA that the chain does not need": {values: []string{issued("web", "new CA", 900) + oldCA + newCA}, end: 900, notice: 750},
		"saved on Windows":                  {values: []string{"\ufeff" + strings.ReplaceAll(leaf, "\n", "\r\n")}, end: 90, notice: 75},
		"indented in a file of settings":    {values: []string{"tls:\n  cert: |\n    " + strings.ReplaceAll(leaf, "\n", "\n    ")}, end: 90, notice: 75},
		"on one line":                       {values: []string{strings.ReplaceAll(leaf, "\n", " ")}, end: 90, notice: 75},
		"after a key":                       {values: []string{"-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n" + leaf}, end: 90, notice: 75},
		"an annotation":                     {annotation: "2027-01-31", end: 30, notice: 16},
		"an annotation before the end":      {values: []string{leaf}, annotation: "2027-03-31T00:00:00Z", end: 89, notice: 75},
		"an annotation with earlier notice": {values: []string{issued("web", "web", 30)}, annotation: "2027-02-01", end: 30, notice: 17},
	} {
		t.Run(name, func(t *testing.T) {
			secret := sourcetest.Secret()
			for i, value := range c.values {
				secret.Data[strconv.Itoa(i)] = []byte(value)
			}
			if c.annotation != "" {
				secret.Annotations[v1alpha1.AnnotationExpiresAt] = c.annotation
			}
			src := source.Read(sourcetest.Rules(t, nil), sourcetest.Secrets, secret)
			got := src.Lifetime.Expiry
			if c.end == 0 && got != (source.Expiry{}) || c.end != 0 && (!got.At.Equal(day(c.end)) || !got.NoticeAt.Equal(day(c.notice))) || src.Invalid != "" {
				t.Errorf("got %+v and the fault %q, want an end on day %d with notice from day %d", got, src.Invalid, c.end, c.notice)
			}
		})
	}
}

func TestHeldSourceKeepsItsLifetime(t *testing.T) {
	for mistake, want := range map[string]string{"/expires-at=soon": "write 2027-03-01", "/tenant=a=b": "did you mean"} {
		secret := sourcetest.Secret("/max-age=90d", mistake)
		secret.Data["tls.crt"] = []byte(issued("web", "web", 90))
		src := source.Read(sourcetest.Rules(t, nil), sourcetest.Secrets, secret)
		if l := src.Lifetime; !strings.Contains(src.Invalid, want) || l.MaxAge != 90*text.Day || !l.Expiry.At.Equal(day(90)) {
			t.Errorf("with %s, got %+v and the fault %q", mistake, l, src.Invalid)
		}
	}
}

func TestOnlyAVaultSecretSaysWhenVaultIssuedAValue(t *testing.T) {
	for id, want := range map[string]time.Time{"garden/cert": day0, "garden/original": {}} {
		secret := sourcetest.Secret(v1alpha1.AnnotationVaultID+"="+id, v1alpha1.AnnotationVaultWritten+"=path 2027-01-01T00:00:00Z")
		if got := source.Read(sourcetest.Rules(t, nil), sourcetest.Secrets, secret).Lifetime.IssuedAt; !got.Equal(want) {
			t.Errorf("with the id %s, got %s, want %s", id, got, want)
		}
	}
}
