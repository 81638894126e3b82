package source

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

// meaning prints all that was understood of a source.
func meaning(s *Source) string {
	var out strings.Builder
	fmt.Fprintln(&out, s.Required, s.Retain, s.Paused, s.Protected, s.OnConflict, s.Invalid, s.annotations.unset, s.Lifetime.MaxAge, s.Lifetime.Expiry)
	if s.Waves != nil {
		fmt.Fprintln(&out, s.Waves.Selectors, s.Waves.Soak, s.Waves.Manual, s.Waves.Order(), s.Fingerprint().Digest)
	}
	for _, share := range s.Shares {
		fmt.Fprintln(&out, share.Suffix, share.Name, share.Tenants, share.NamespaceSelector, share.Template.Content.Keys(), share.Template.Metadata)
		if share.Namespaces != nil {
			fmt.Fprintln(&out, share.Namespaces)
		}
		if share.Substitution != nil {
			fmt.Fprintf(&out, "%#v\n", share.Substitution.Tokens)
		}
	}
	return out.String()
}

// readWith reads a source with one annotation, written as "key=value". A soak gets the waves that it needs.
func readWith(rules *settings.Rules, annotation string) *Source {
	if strings.HasPrefix(annotation, "/soak=") {
		return Read(rules, sourcetest.Secrets, sourcetest.Secret(annotation, "/waves=env=dev"))
	}
	return Read(rules, sourcetest.Secrets, sourcetest.Secret(annotation))
}

// spellings maps a clean annotation to other ways of writing its value.
var spellings = map[string][]string{
	"/max-age=90d":                         {"2160h", " 90 days\r\n", "\ufeff90D,"},
	"/expires-at=2027-03-01":               {"2027-03-01T00:00:00Z", "2027-03-01 01:00:00+01:00\n"},
	"/tenants=*":                           {" * ", "*,"},
	"/tenants=tier=gold,region=eu":         {"tier = gold, region = eu", "tier=gold\nregion=eu", "tier=gold,\r\n\r\nregion=eu,", "tier=gold\rregion=eu"},
	"/tenants=tier in (a,b),x notin (c)":   {"tier In (a, b,)\nx NotIn(c)", "tier IN (\n  a,\n  b,\n), x notin (c)"},
	"/namespace-selector=a.io/b=c":         {"a.io/b =\tc"},
	"/namespaces=dev,team-.*":              {"dev, team-.*", "dev\nteam-.*", "dev team-.*", "dev,\u00a0team-.*", "dev,,team-.*,"},
	"/namespaces=(a|b)-[0-9]{1,3},*":       {"(a | b)-[0-9]{1, 3}, *", "(a|\n b)-[0-9]{1,3}\n*"},
	"/keys=ca.crt,cert=tls.crt":            {"ca.crt\ncert = tls.crt", "cert=tls.crt ca.crt", "ca.crt, ca.crt, cert=tls.crt"},
	"/rename=ca":                           {"ca,", "c\u200ba"},
	"/required=true":                       {"True", "TRUE,"},
	"/paused=true":                         {"True"},
	"/deletion-policy=Retain":              {"retain", "RETAIN"},
	"/on-conflict=Overwrite":               {"overwrite"},
	"/image-pull-secret-for=a,b":           {"b, a", "a\nb\na"},
	"/protected=true":                      {"True", "true ,", "true,,"},
	"/waves=env=dev;env in (a,b),x":        {"env = dev ;\r\n env IN (a, b,) , x;", "env=dev\n\nenv in (\n a,\n b\n), x", "env=dev;,;env in (a,b),x;,"},
	"/soak=90s":                            {"1m 30s", "1M30S,", "90 s", "1.5m"},
	"/unset=keys":                          {"keys,", " allotment.dev/keys\r\n"},
	"/soak=manual":                         {"Manual,"},
	"/substitute=root=tenant,leaf=label:a": {"leaf = Label: a\r\nroot=tenant,", "root=tenant leaf=label:a root=tenant"},
}

func TestValuesMeanTheSameHoweverTheyAreSaved(t *testing.T) {
	rules := sourcetest.Rules(t, nil)
	bare := meaning(Read(rules, sourcetest.Secrets, sourcetest.Secret()))
	for clean, others := range spellings {
		want := readWith(rules, clean)
		if want.Invalid != "" || (meaning(want) == bare && clean != "/tenants=*") {
			t.Errorf("%q is not understood: %s", clean, meaning(want))
		}
		key, value, _ := strings.Cut(clean, "=")
		for _, other := range append(others, value+"\n", value+"\r\n\r\n", "\n  "+value+" ", "\ufeff"+value) {
			if diff := cmp.Diff(meaning(want), meaning(readWith(rules, key+"="+other))); diff != "" {
				t.Errorf("%s: %q (-want +got):\n%s", key, other, diff)
			}
		}
	}
}

// slips maps a mistyped annotation, which must hold its source, to a part of what the user is told.
var slips = map[string]string{
	"/tenants=":                                 "empty",
	"/tenants= ,\r\n":                           "empty",
	"/tenants=tier: gold":                       "such as tier=gold",
	"/tenants=tier=gold region=eu":              "not a label selector",
	"/tenants=*, tier=gold":                     "not a label selector",
	`/tenants="*"`:                              "not a label selector",
	"/tenants=tier in (gold":                    "not a label selector",
	"/tenants=# all but free\ntier!=free":       "not a label selector",
	"/tenants=map[tier:gold]":                   "not a label selector",
	"/tenants=tier!=<no value>":                 "not a label selector",
	"/tenants=tier!=":                           "empty value",
	"/tenants=tier notin ()":                    "empty value",
	"/tenants=tier=gold\ntier=silver":           "tier in (a, b)",
	"/tenants=All":                              `"*" for all`,
	"/tenants=null":                             "template",
	"/tenants=\x00tier=gold":                    "UTF-8",
	"/tenants=t\x00i\x00e\x00r\x00":             "UTF-8",
	"/tenants=allotment.dev/tenat!=acme":        `"allotment.dev/tenant"`,
	"/tenants=!acme.tree.allotment.dev/dept":    "tree.allotment.dev/depth",
	"/tenants=allotment.dev/self-made=false":    "!allotment.dev/self-made",
	"/namespace-selector=":                      "empty",
	"/namespaces=":                              "empty",
	"/namespaces=team-*":                        `"team-.*"`,
	"/namespaces=*-prod":                        `".*-prod"`,
	"/namespaces=team .*":                       "space",
	"/namespaces=team-. *":                      "space",
	"/namespaces=a)|(.*":                        "not a regular expression",
	"/namespaces=team-(a, dev":                  "not a regular expression",
	"/namespaces=Dev":                           "can match no namespace",
	"/namespaces=Team-.*":                       "can match no namespace",
	"/namespaces=dev;prod":                      "can match no namespace",
	"/namespaces='dev'":                         "can match no namespace",
	"/namespaces=*, !prod":                      "can match no namespace",
	"/namespaces=dev\n# prod":                   "can match no namespace",
	"/namespaces=- dev\n- prod":                 "can match no namespace",
	"/namespaces=team-{a,b}":                    "can match no namespace",
	"/namespaces=(a,b)":                         "can match no namespace",
	"/namespaces=[dev prod]":                    "can match no namespace",
	"/namespaces=[team-a]":                      "can match no namespace",
	`/namespaces=["dev","prod"]`:                "can match no namespace",
	"/namespaces=[]":                            "can match no namespace",
	"/namespaces=<no value>":                    "can match no namespace",
	"/namespaces={{ .Values.namespaces }}":      "can match no namespace",
	"/namespaces=$(team)":                       "can match no namespace",
	"/namespaces=-.*":                           "can match no namespace",
	"/namespaces=team-":                         "can match no namespace",
	"/namespaces=" + strings.Repeat("a", 64):    "can match no namespace",
	"/namespaces=" + strings.Repeat("a,", 2049): "4 KiB",
	"/keys=,":                        "empty",
	"/keys=CA.crt":                   `did you mean "ca.crt"`,
	"/keys=ca.crt=root":              `no key "root"`,
	"/keys=a/b=ca.crt":               "cannot be a key",
	"/keys=a=ca.crt,a=tls.key":       "twice",
	"/rename=":                       "empty",
	"/rename=a,b":                    "one object's name",
	"/rename=My_CA":                  "one object's name",
	"/required=no":                   "not one of true, false",
	"/paused=ture":                   `did you mean "true"`,
	"/deletion-policy=Orphan":        "Delete, Retain",
	"/on-conflict=adpot":             `did you mean "Adopt"`,
	"/image-pull-secret-for=":        "empty",
	"/image-pull-secret-for=build-*": "neither",
	"/protected=yes":                 "not one of true, false",
	"/protect=true":                  `"allotment.dev/protected"`,
	"/waves=;":                       "empty",
	"/waves=env=dev; env: prod":      "wave 2: ",
	"/waves=*; env=prod":             "leaves none for the next",
	"/waves=" + strings.Repeat("a;", maxWaves+1): "limit of 32 waves",
	"/soak=":                                       "empty",
	"/unset=kyes":                                  `did you mean "keys"`,
	"/max-age=3 months":                            "as in 90d or 2160h",
	"/expires-at=03/01/2027":                       "write 2027-03-01",
	"/maxage=90d":                                  `"allotment.dev/max-age"`,
	"/soak=3d":                                     "neither a duration nor manual",
	"/substitute=root":                             "TOKEN=VARIABLE",
	"/substitute=stem=tenant":                      "occurs nowhere",
	"/substitute=root=generated:a":                 "needs a Secret of type",
	"/tenant=tier=gold":                            `"allotment.dev/tenants"`,
	"/Tenants=tier=gold":                           `"allotment.dev/tenants"`,
	"/tenants.=tier=gold":                          `"allotment.dev/tenants"`,
	"/key.ca=ca.crt":                               `"allotment.dev/keys.ca"`,
	"/keys.ca=ca.crt":                              "add allotment.dev/tenants.ca",
	"/paused.ca=true":                              "take a suffix",
	"/role=tls":                                    "is a label",
	"allotment.io/tenants=tier=gold":               `"allotment.dev/tenants"`,
	"allotmnet.io/tenants=tier=gold":               `"allotment.dev/tenants"`,
	"alotment.dev/keys=ca.crt":                     `"allotment.dev/keys"`,
	"allotment/tenants=tier=gold":                  `"allotment.dev/tenants"`,
	"allotment.dev.tenants=tier=gold":              `"allotment.dev/tenants"`,
	"allotment_tenants=tier=gold":                  `"allotment.dev/tenants"`,
	"dev.allotment/tenants=tier=gold":              `"allotment.dev/tenants"`,
	"v1.allotment.dev/tenants=tier=gold":           `"allotment.dev/tenants"`,
	"allotment-operator.io/tenants.ca=tier=silver": `"allotment.dev/tenants.ca"`,
}

func assertHeld(t *testing.T, s *Source, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(s.Invalid, part) || len(s.Shares) > 0 {
			t.Errorf("want a hold that says %q, got %q and %d shares", parts, s.Invalid, len(s.Shares))
		}
	}
}

func TestSlipsHoldTheSourceAndSayWhy(t *testing.T) {
	rules := sourcetest.Rules(t, nil)
	for annotation, says := range slips {
		t.Run(annotation[:min(len(annotation), 50)], func(t *testing.T) {
			key, _, _ := strings.Cut(annotation, "=")
			if key == "/keys.ca" {
				key = `"ca"`
			}
			assertHeld(t, readWith(rules, annotation), key, says)
		})
	}
}

// These tables seed FuzzAnnotation, so a new annotation is fuzzed as soon as this test passes.
func TestEveryAnnotationHasASpellingAndASlip(t *testing.T) {
	for _, key := range sourceAnnotations {
		isAbout := func(annotation string) bool {
			return strings.HasPrefix(v1alpha1.GroupVersion.Group+annotation, key+"=")
		}
		if !slices.ContainsFunc(slices.Collect(maps.Keys(spellings)), isAbout) || !slices.ContainsFunc(slices.Collect(maps.Keys(slips)), isAbout) {
			t.Errorf("%s needs an entry in both spellings and slips", key)
		}
	}
}

func TestSourceIsHeldForWhatAndWhereItIs(t *testing.T) {
	rules := sourcetest.Rules(t, nil)
	for label, says := range map[string]string{
		"allotment.dev/tenants": `annotation "allotment.dev/tenants"`, "allotment.io/paused": `annotation "allotment.dev/paused"`, v1alpha1.LabelRole: "is empty",
	} {
		secret := sourcetest.Secret()
		secret.Labels[label] = ""
		assertHeld(t, Read(rules, sourcetest.Secrets, secret), label, says)
	}
	for _, annotation := range []string{"/namespaces=*", "/namespace-selector.x=a=b", "/required=true", "/on-conflict=Adopt"} {
		secret := sourcetest.Secret(annotation)
		secret.Namespace = "tenant-acme"
		assertHeld(t, Read(rules, sourcetest.Secrets, secret), "garden only")
	}
	for _, c := range []struct {
		kind             kinds.ID
		annotation, says string
	}{
		{kinds.Roles, "/keys=rules", "only Secrets and ConfigMaps"},
		{kinds.Roles, "/rename=<nil>", "one object's name"},
		{kinds.Roles, "/rename=" + strings.Repeat("a", 254), "one object's name"},
		{kinds.RoleBindings, "/rename=allotment:acme:admin", "spec.access"},
		{kinds.ConfigMaps, "/image-pull-secret-for=*", "only a Secret"},
		{kinds.ConfigMaps, "/rename=kube-root-ca.crt", "CA bundle"},
	} {
		kind, meta := kinds.Kind{ID: c.kind}, sourcetest.Secret(c.annotation)
		obj := kind.New()
		obj.SetNamespace(meta.Namespace)
		obj.SetLabels(meta.Labels)
		obj.SetAnnotations(meta.Annotations)
		assertHeld(t, Read(rules, kind, obj), c.says)
	}
	assertHeld(t, Read(rules, sourcetest.Secrets, sourcetest.Secret("/tenants.ca=*", "/keys=ca.crt")), v1alpha1.AnnotationKeys, "suffix")
}

func TestSuffixedSharesInheritNothingAndReplaceTheDefault(t *testing.T) {
	strict := sourcetest.Rules(t, func(s *settings.Settings) { s.RequireAudience = true })
	assertHeld(t, Read(strict, sourcetest.Secrets, sourcetest.Secret("/keys=ca.crt")), "no audience")

	for want, annotations := range map[string][]string{
		"ca:ca:[ca.crt]": {"/tenants.ca=*", "/keys.ca=ca.crt", "/rename.ca=ca"},
		":leaf:[tls.crt] all:cert:[ca.crt tls.crt tls.key]": {"/tenants=a=b", "/keys=tls.crt", "/rename=leaf", "/namespaces.all=dev"},
	} {
		var got []string
		for _, share := range Read(strict, sourcetest.Secrets, sourcetest.Secret(annotations...)).Shares {
			got = append(got, fmt.Sprint(share.Suffix, ":", share.Name, ":", share.Template.Content.Keys()))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", annotations, got, want)
		}
	}
}

func TestOnlyHarmlessMetadataIsPassedOn(t *testing.T) {
	kept := []string{
		"team", "allotment", "app.kubernetes.io/name", "alignment.io/tenants", "example.com/allotment", "allotment-team", "helm.shop/a", argoSecretType,
	}
	dropped := []string{
		corev1.LastAppliedConfigAnnotation, "kapp.k14s.io/original", "app.kubernetes.io/instance", "argocd.argoproj.io/tracking-id",
		"cert-manager.io/issuer-name", "velero.io/backup-name", "reflector.v1.k8s.emberstack.com/reflection-allowed",
		"vault.allotment.dev/lease", "example.org/skipped",
	}
	secret := sourcetest.Secret()
	for _, key := range slices.Concat(kept, dropped) {
		secret.Labels[key], secret.Annotations[key] = "x", "x"
	}
	source := Read(sourcetest.Rules(t, func(s *settings.Settings) { s.SkipMetadata = []string{" example.org/*"} }), sourcetest.Secrets, secret)
	if source.Invalid != "" {
		t.Fatal(source.Invalid)
	}
	copied := source.Shares[0].Template
	for _, key := range slices.Concat(kept, dropped) {
		if want := slices.Contains(kept, key); (copied.Labels[key] == "x") != want || (copied.Annotations[key] == "x") != want {
			t.Errorf("%s: want it passed on: %t", key, want)
		}
	}
}

func TestManualNamesEveryAnnotationAndSkippedKey(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/reference/annotations.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range slices.Concat(sourceAnnotations, neverPassedOn, otherCopiers) {
		if !strings.Contains(string(manual), "`"+key+"`") {
			t.Errorf("docs/reference/annotations.md lacks %s", key)
		}
	}
}
