package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func assertOmits(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(harness.CollapseSpaces(output), part) {
			t.Errorf("want no %q in:\n%s", part, output)
		}
	}
}

// assertExit checks a command's exit code, and returns its standard output.
func assertExit(t *testing.T, code int, r harness.Result) string {
	t.Helper()
	if r.ExitCode != code {
		t.Fatalf("the command exited with %d, want %d:\n%s%s", r.ExitCode, code, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

func decode[T any](t *testing.T, output string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, output)
	}
	return value
}

// writesOf runs act as the administrator behind a proxy, and returns the writes that it made.
func writesOf(g *harness.Garden, act func(*harness.Cluster)) harness.Requests {
	g.T.Helper()
	proxy := harness.NewProxy(g.T, g.Config)
	act(g.Through(proxy.Config))
	return proxy.Requests(harness.Match{Verb: harness.Write})
}

func assertWritesNothing(g *harness.Garden, act func(*harness.Cluster)) {
	g.T.Helper()
	if writes := writesOf(g, act); len(writes) > 0 {
		g.T.Errorf("want no writes, got:\n%s", writes)
	}
}
