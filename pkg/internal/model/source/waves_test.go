package source

import (
	"bytes"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestWavesAsTheyAreTyped(t *testing.T) {
	rules := sourcetest.Rules(t, nil)
	read := func(waves, soak string) *Waves {
		return Read(rules, sourcetest.Secrets, sourcetest.Secret("/waves="+waves, "/soak="+soak)).Waves
	}
	clean := read("env=dev;env in (a,b),tier=x", "90s")
	if clean == nil || clean.Total() != 3 || clean.Soak != 90*time.Second || !read("env=dev", " Manual\n").Manual {
		t.Fatalf("got %+v", clean)
	}
	for _, typed := range [][2]string{{" env = dev ;\r\n env IN (a, b,) , tier=x;\r\n", "1m 30s\r\n"}, {"env=dev\n\nenv in (\n a,\n b\n), tier=x\n", "1M30S,"}} {
		if got := read(typed[0], typed[1]); got == nil || got.Order() != clean.Order() || got.Soak != clean.Soak {
			t.Errorf("%q gives %+v", typed, got)
		}
	}
}

func TestBadWavesAndTokensHoldTheSource(t *testing.T) {
	seed := func(value string) func(*corev1.Secret) {
		return func(s *corev1.Secret) { s.Type, s.Data["seed"] = v1alpha1.SecretTypeSeeded, []byte(value) }
	}
	good, inTeam := seed(strings.Repeat("s", 32)), func(s *corev1.Secret) { s.Namespace, s.Data["many"] = "tenant-a", bytes.Repeat([]byte("@"), 257) }
	for want, c := range map[string]struct {
		annotations []string
		change      func(*corev1.Secret)
	}{
		"waves: the value is empty":         {[]string{"/waves= ; "}, nil},
		"wave 2: ":                          {[]string{"/waves=env=dev; env=a env=b"}, nil},
		"leaves none for the next":          {[]string{"/waves=*; env=prod"}, nil},
		"neither a duration nor manual":     {[]string{"/waves=env=dev", "/soak=10"}, nil},
		`"-1m" is neither`:                  {[]string{"/waves=env=dev", "/soak=-1m"}, nil},
		"would go to all at once":           {[]string{"/soak=manual"}, nil},
		`did you mean "allotment.dev/waves`: {[]string{"/wave=env=dev"}, nil},
		"in the garden only":                {[]string{"/waves=env=dev"}, inTeam},
		"occur 257 times":                   {[]string{"/substitute=@=tenant"}, inTeam},
		`"private" occurs nowhere`:          {[]string{"/substitute=private=tenant", "/keys=ca.crt"}, nil},
		`"tls" occurs nowhere`:              {[]string{"/substitute=tls=tenant"}, nil},
		`"sss" occurs nowhere`:              {[]string{"/substitute=sss=tenant"}, good},
		"no tenant has the label":           {[]string{"/substitute=root=label:allotment.dev/team"}, nil},
		"no effect on shares with a suffix": {[]string{"/substitute=root=tenant", "/tenants.a=*"}, nil},
		"needs a Secret of type":            {[]string{"/substitute=root=generated:a"}, nil},
		"would give the generated value":    {[]string{"/substitute=root=generated:a", "note=root"}, good},
		"the key seed is never copied":      {[]string{"/keys=harmless=seed"}, good},
		"at least 32 bytes":                 {nil, seed(strings.Repeat("s", 31))},
		"does not know the type":            {nil, func(s *corev1.Secret) { s.Type = "allotment.dev/seed" }},
	} {
		secret := sourcetest.Secret(c.annotations...)
		if c.change != nil {
			c.change(secret)
		}
		if src := Read(sourcetest.Rules(t, nil), sourcetest.Secrets, secret); !strings.Contains(src.Invalid, want) || len(src.Shares) > 0 || src.Waves != nil {
			t.Errorf("%v: got %q, want %q", c.annotations, src.Invalid, want)
		}
	}
}
