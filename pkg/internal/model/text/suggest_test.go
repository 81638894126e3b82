package text

import (
	"strings"
	"testing"
)

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", ""}: 0, {"", "keys"}: 4, {"keys", "keys"}: 0, {"tenant", "tenants"}: 1, {"retain", "retian"}: 2, {"kitten", "sitting"}: 3,
	} {
		if there, back := Distance(pair[0], pair[1]), Distance(pair[1], pair[0]); there != want || back != want {
			t.Errorf("%q: %d there and %d back, want %d", pair, there, back, want)
		}
	}
}

func TestOnlyALikelyTypoGetsASuggestion(t *testing.T) {
	for _, c := range []struct{ word, candidates, want string }{
		{"RETIAN", "Delete Retain", "Retain"},
		{"shpo", "blog shop", "shop"},
		{"secrte", "secrets", "secrets"},
		{"paymnts-eu", "payments-us payments-eu", "payments-eu"},
		{"tenant-shpo", "tenant-blog tenant-shop", "tenant-shop"},
		{"ca_crt", "ca.crt tls.crt", "ca.crt"},
		{"shoq", "shop shod", "shod"},
		{"wildcard", "db-ml registry", ""},
		{"no", "true false", ""},
		{"x", "a b", ""},
		{"foo", "pods", ""},
		{"prod-eu", "prod-us", ""},
		{"tenant-web", "tenant-db", ""},
		{"shop", "", ""},
	} {
		want := ""
		if c.want != "" {
			want = `; did you mean "` + c.want + `"?`
		}
		if got := Suggest(c.word, strings.Fields(c.candidates)); got != want {
			t.Errorf("%q among %q: %q, want %q", c.word, c.candidates, got, want)
		}
	}
}
