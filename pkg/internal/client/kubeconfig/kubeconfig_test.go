package kubeconfig_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kubeconfig"
)

const token = "confidential-token"

// sample returns a kubeconfig for a server that answers /version only if the request has the token.
func sample(t *testing.T) string {
	t.Helper()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, `{"gitVersion": "v1.34.0"}`)
	}))
	t.Cleanup(server.Close)
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: paris
contexts:
- name: paris
  context: {cluster: paris, user: hub}
clusters:
- name: paris
  cluster:
    server: %s
    certificate-authority-data: %s
users:
- name: hub
  user:
    token: %s
`, server.URL, base64.StdEncoding.EncodeToString(ca), token)
}

func assertLogsIn(t *testing.T, text string, allowUnsafe bool) {
	t.Helper()
	client, problem := kubeconfig.Client([]byte(text), allowUnsafe)
	if problem.IsSet() {
		t.Fatalf("got %+v", problem)
	}
	if version, err := client.Version(t.Context()); err != nil || version != "v1.34.0" {
		t.Errorf("the server answered %q, %v", version, err)
	}
}

func assertRefused(t *testing.T, text, reason, says string) {
	t.Helper()
	client, problem := kubeconfig.Client([]byte(text), false)
	if client != nil || problem.Reason != reason || !strings.Contains(problem.Message, says) || strings.Contains(problem.Message, token) {
		t.Errorf("got %+v, want %s with %q and no credential", problem, reason, says)
	}
}

func TestKubeconfigsAsPeopleSaveThem(t *testing.T) {
	clean := sample(t)
	asJSON, err := yaml.YAMLToJSON([]byte(clean))
	if err != nil {
		t.Fatal(err)
	}
	var fromPowerShell []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"))) {
		fromPowerShell = binary.LittleEndian.AppendUint16(fromPowerShell, unit)
	}
	for name, text := range map[string]string{
		"clean":                          clean,
		"Windows line ends":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte order mark":                "\uFEFF" + clean,
		"UTF-16":                         string(fromPowerShell),
		"JSON":                           string(asJSON),
		"JSON with a byte order mark":    "\uFEFF" + string(asJSON),
		"a comment and a document start": "# Paris\n---\n" + clean,
		"one context, and none current":  strings.Replace(clean, "current-context: paris\n", "", 1),
		"an unused user with a plug-in":  clean + "- name: me\n  user: {exec: {command: login}}\n",
	} {
		t.Run(name, func(t *testing.T) { assertLogsIn(t, text, false) })
	}
}

func TestBrokenKubeconfigIsExplainedAndNeverQuoted(t *testing.T) {
	clean := sample(t)
	replaced := func(old, with string) string { return strings.Replace(clean, old, with, 1) }
	for name, c := range map[string]struct{ text, says string }{
		"empty":                   {"", "current-context"},
		"only a token":            {token, "cannot be parsed"},
		"encoded twice":           {base64.StdEncoding.EncodeToString([]byte(clean)), "encoded only once"},
		"bad YAML":                {replaced(token, "["+token), "cannot be parsed"},
		"unknown current context": {replaced("current-context: paris", "current-context: "+token), "current-context"},
		"two contexts to guess":   {replaced("current-context: paris\ncontexts:", "contexts:\n- {name: other, context: {cluster: paris}}"), "current-context"},
		"unknown user":            {replaced("user: hub", "user: "+token), "user"},
		"no server":               {replaced("server:", "host:"), "incomplete"},
		"two logins":              {clean + "    username: admin\n    password: " + token, "contradicts"},
		"unusable certificate":    {clean + "    client-certificate-data: bm8=\n    client-key-data: bm8=", "certificate"},
	} {
		t.Run(name, func(t *testing.T) { assertRefused(t, c.text, v1alpha1.ReasonKubeconfigInvalid, c.says) })
	}
}

func TestProgramsAndFilesNeedTheFlag(t *testing.T) {
	clean, dir := sample(t), t.TempDir()
	file, trace := filepath.Join(dir, "token"), filepath.Join(dir, "ran")
	if err := os.WriteFile(file, []byte(token), 0o600); err != nil {
		t.Fatal(err)
	}
	login := func(with string) string { return strings.Replace(clean, "token: "+token, with, 1) }
	const version = "client.authentication.k8s.io/v1"
	script := fmt.Sprintf(`touch %s; echo '{"apiVersion":%q,"kind":"ExecCredential","status":{"token":%q}}'`, trace, version, token)
	unsafe := map[string]string{
		"exec":                  login(fmt.Sprintf("exec: {apiVersion: %s, interactiveMode: Never, command: sh, args: [-c, %q]}", version, script)),
		"auth-provider":         login("auth-provider: {name: oidc}"),
		"tokenFile":             login("tokenFile: " + file),
		"client-certificate":    clean + "    client-certificate: " + file,
		"client-key":            clean + "    client-key: " + file,
		"certificate-authority": strings.Replace(clean, "certificate-authority-data:", "certificate-authority: "+file+" #", 1),
	}
	for field, text := range unsafe {
		t.Run(field, func(t *testing.T) { assertRefused(t, text, v1alpha1.ReasonKubeconfigRefused, "uses "+field+",") })
	}
	if _, err := os.Stat(trace); err == nil {
		t.Fatal("a refused kubeconfig ran its program")
	}
	assertLogsIn(t, unsafe["exec"], true)
	assertLogsIn(t, unsafe["tokenFile"], true)
}

func TestOnlyANewTokenIsSwappedIn(t *testing.T) {
	good := sample(t)
	stale := strings.Replace(good, token, "stale", 1)
	login, _ := kubeconfig.NewLogin([]byte(stale), false)
	for name, other := range map[string]string{
		"another server": strings.Replace(good, "https://127.0.0.1:", "https://localhost:", 1),
		"a proxy":        strings.Replace(good, "    server:", "    proxy-url: http://127.0.0.1:1\n    server:", 1),
		"another user":   good + "    as: somebody\n",
		"no token":       strings.Replace(good, token, `""`, 1),
		"no kubeconfig":  "[",
	} {
		if login.SwapToken([]byte(other)) {
			t.Errorf("a kubeconfig with %s was taken for a new token", name)
		}
	}
	if _, err := login.Client.Version(t.Context()); err == nil {
		t.Error("the server took the stale token")
	}
	if !login.SwapToken([]byte(strings.ReplaceAll(good, "paris", "renamed"))) {
		t.Fatal("the new token was not swapped in")
	}
	if _, err := login.Client.Version(t.Context()); err != nil {
		t.Error(err)
	}
}
