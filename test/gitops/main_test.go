// Package gitops has the stories of Allotment under GitOps tools. It applies, waits and prunes with Flux's library, and runs the
// manual's health check for Argo CD in a Lua interpreter. It is a module of its own, so that those libraries stay out of the
// program.
package gitops

import (
	"encoding/json"
	"os/exec"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// versionsIn returns the version of each module that a go.mod requires, after its replacements.
func versionsIn(t *testing.T, file string) map[string]string {
	t.Helper()
	type module struct{ Path, Version string }
	var parsed struct {
		Require []module
		Replace []struct{ Old, New module }
	}
	out, err := exec.CommandContext(t.Context(), "go", "mod", "edit", "-json", file).Output()
	if err == nil {
		err = json.Unmarshal(out, &parsed)
	}
	if err != nil {
		t.Fatalf("reading %s: %v", file, err)
	}
	versions := map[string]string{}
	for _, m := range parsed.Require {
		versions[m.Path] = m.Version
	}
	for _, r := range parsed.Replace {
		versions[r.Old.Path] = r.New.Version
	}
	return versions
}

// If the two modules differed in any version, client-go and all that depends on it would be compiled a second time.
func TestModulesHaveTheProgramsVersions(t *testing.T) {
	t.Parallel()
	program := versionsIn(t, "../../go.mod")
	for path, version := range versionsIn(t, "go.mod") {
		if want, shared := program[path]; shared && version != want {
			t.Errorf("%s is at %s; in test/gitops, run `go mod edit -replace %[1]s=%[1]s@%[3]s && go mod tidy`", path, version, want)
		}
	}
}
