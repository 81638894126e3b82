package source

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

// follow reads versions of a source one after the other. It returns the last, held if it has lost an annotation.
func follow(t *testing.T, versions ...string) (src *Source, remembered []string) {
	t.Helper()
	for _, annotations := range versions {
		src, remembered = Read(sourcetest.Rules(t, nil), sourcetest.Secrets, sourcetest.Secret(strings.Fields(annotations)...)).HoldIfLost(remembered, "secret")
	}
	return src, remembered
}

func TestSourceIsHeldForWhatItHasLost(t *testing.T) {
	for _, c := range []struct{ versions, want string }{
		{"/tenants=a=b |", "allotment.dev/tenants=*"},
		{"/tenants=a=b | | /keys=ca.crt", "lost the annotation allotment.dev/tenants"},
		{"/tenants= |", "lost the annotation allotment.dev/tenants"},
		{"/tenants=a=b | /tenant=a=b |", "lost the annotation allotment.dev/tenants"},
		{"/tenants=* /namespaces=ci | /namespaces=ci", "allotment.dev/unset=tenants`"},
		{"/namespaces=ci /namespace-selector=a=b | /tenants=* /namespace-selector=a=b", "allotment.dev/unset=namespaces`"},
		{"/tenants=* /tenants.ca=* /keys.ca=ca.crt | /tenants=* /unset=rename", "allotment.dev/unset=rename,keys.ca,tenants.ca`"},
		{"/waves=a=b /soak=1h | /waves=a=b", "allotment.dev/soak"},
		{"/keys=no-such-key |", "to give out every key"},
		{"/namespaces=ci /keys=no-such-key | /keys=ca.crt", "unset=namespaces` to share it with all tenants"},
		{"/tenants.a=x: |", "to share it with all tenants"},
		{"/tenants=a=b | vault.allotment.dev/id=garden/cert", "spec.template.annotations of the VaultSecret to share it with all tenants"},
		{"Tenants=a=b", "lacks the prefix"},
		{"/keys=ca.crt /unset=keys", "names keys, which is set"},

		{"/tenants=* |", ""},
		{"/tenants=a=b | | /tenants=*", ""},
		{"/namespaces=ci | /tenants=*", ""},
		{"/keys=ca.crt | /unset=allotment.dev/keys |", ""},
		{"/rename=No-Name |", ""},
		{"/required=false /protected=false /deletion-policy=Delete /paused=true /on-conflict=Adopt |", ""},
		{"/protected=true | /protected=false |", ""},
		{"/waves=a=b /soak=0s | /waves=a=b", ""},
		{"keys=of-another-tool /unset=keys", ""},
	} {
		if src, _ := follow(t, strings.Split(c.versions, "|")...); (src.Invalid == "") != (c.want == "") || !strings.Contains(src.Invalid, c.want) {
			t.Errorf("%q: want %q, got %q", c.versions, c.want, src.Invalid)
		}
	}
	if src, _ := follow(t, "/protected=true", ""); !src.Protected {
		t.Error("a source that is held for having lost its protection must keep it")
	}
}

func TestLeavingAnnotationsOutNeverChangesASourceThatIsNotHeld(t *testing.T) {
	all := strings.Fields("/tenants=a=b /namespaces=ci /namespace-selector=c=d /keys=ca.crt /rename=other /required=true /protected=true /deletion-policy=Retain /waves=e=f")
	for seed := range uint64(500) {
		dice := rand.New(rand.NewPCG(seed, 0))
		some := func(of []string) []string {
			return slices.DeleteFunc(slices.Clone(of), func(string) bool { return dice.IntN(3) == 0 })
		}
		first := some(all)
		last := some(first)
		// Versions in between may lack anything.
		src, _ := follow(t, strings.Join(first, " "), strings.Join(some(first), " "), strings.Join(last, " "))
		if (src.Invalid == "") != slices.Equal(first, last) {
			t.Fatalf("seed %d: from %v to %v gives %q", seed, first, last, src.Invalid)
		}
	}
}

func TestDeliveryWithoutAListIsRememberedByItsAudience(t *testing.T) {
	src, want := follow(t, "/tenants=a=b /required=true /tenants.ca=* /rename.ca=ca")
	if got := RememberedBy(&v1alpha1.Delivery{Status: v1alpha1.DeliveryStatus{Audience: src.Audience()}}); len(got) != 4 || !slices.Equal(got, want) {
		t.Errorf("want %v, got %v", want, got)
	}
}

func TestOneGeneratedTokenCannotBeLostByItself(t *testing.T) {
	var remembered []string
	for _, step := range []struct{ substitute, unset, want string }{
		{"root=generated:a,leaf=generated:b", "", ""},
		{"root=generated:a", "", "allotment.dev/unset=token:leaf`"},
		{"root=generated:a", "token:leaf", ""},
	} {
		secret := sourcetest.Secret("/substitute="+step.substitute, "/unset="+step.unset)
		secret.Type, secret.Data[v1alpha1.SeedKey] = v1alpha1.SecretTypeSeeded, []byte(strings.Repeat("s", 32))
		var src *Source
		src, remembered = Read(sourcetest.Rules(t, nil), sourcetest.Secrets, secret).HoldIfLost(remembered, "secret")
		if (src.Invalid == "") != (step.want == "") || !strings.Contains(src.Invalid, step.want) {
			t.Errorf("%+v: got %q", step, src.Invalid)
		}
	}
}
