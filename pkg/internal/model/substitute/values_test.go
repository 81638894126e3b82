package substitute

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// renderValue replaces a token with "shop" in one value of a Secret, whose other value has the token too.
func renderValue(token, value string) (string, error) {
	template := object.NewTemplate(kinds.Secrets, object.Metadata{}, kinds.Content{Binary: map[string][]byte{"value": []byte(value), "other": []byte(token)}})
	s, err := New([]Token{{token, Variable{Kind: Tenant}}}, kinds.Secrets, template, object.Metadata{}, nil)
	if err != nil {
		return "", err
	}
	got, err := s.Render(template, Inputs{Tenant: "shop"})
	return string(got.Content.Binary["value"]), err
}

func TestLoginsOfAPullSecretAgree(t *testing.T) {
	login := func(user, auth string) string {
		return `{"auths": {"r.example": {"username":"` + user + `", "password":"pw", "auth" : "` + auth + `"}}}`
	}
	auth := func(user string) string { return base64.StdEncoding.EncodeToString([]byte(user + ":pw")) }
	for name, c := range map[string]struct{ token, value, want string }{
		"as kubectl writes it":      {"WHO", login("robot-WHO", auth("robot-WHO")), login("robot-shop", auth("robot-shop"))},
		"in auth alone":             {"WHO", `{"r": {"auth":"` + auth("WHO") + `"}}`, `{"r": {"auth":"` + auth("shop") + `"}}`},
		"without padding":           {"WHO", login("aWHO1", strings.TrimRight(auth("aWHO1"), "=")), login("ashop1", auth("ashop1"))},
		"escaped in JSON":           {"<who>", login(`\u003cwho\u003e`, auth("<who>")), login("shop", auth("shop"))},
		"by chance in the base64":   {auth("robot")[:4], login("robot", auth("robot")), login("robot", auth("robot"))},
		"a token in place of auth":  {"AUTH", login("robot", "AUTH"), login("robot", "shop")},
		"a token in the host's key": {"r.example", login("robot", auth("robot")), strings.Replace(login("robot", auth("robot")), "r.example", "shop", 1)},
	} {
		if got, err := renderValue(c.token, c.value); got != c.want || err != nil {
			t.Errorf("%s: got %s and %v, want %s", name, got, err, c.want)
		}
	}
}

func TestValueThatIsNotTextIsNeverChanged(t *testing.T) {
	for _, value := range []string{"\xfe\xed\xfe\xed\x00\x00WHO\x01", "\xff\xfeWHO\x80", "ustar\x00WHO"} {
		if got, err := renderValue("WHO", value); got != value || err != nil {
			t.Errorf("%q became %q, %v", value, got, err)
		}
	}
	// Leaving the token in would give every tenant the same word for a password.
	if _, err := renderValue("WHO", "# M\xfcller's account\npassword=WHO\n"); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("text in another encoding gives %v", err)
	}
}
