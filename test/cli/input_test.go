package cli_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
)

// Both commands have to validate the files themselves: `render` needs no cluster, and this user may not ask the server for a dry
// run.
func TestEveryCommandRefusesTheSameFiles(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	reviewer := grant(g, "reviewer", "list get", readOnlyResources+" subtenants resourcequotas")
	var cycle strings.Builder
	for i := range 3000 {
		cycle.WriteString(tenantYAML(fmt.Sprint("c", i), "", fmt.Sprintf("parent: c%d, quota: {pods: 1}", (i+1)%3000)))
	}
	good, other := tenantYAML("shop", "", "")+sourceYAML("garden", "db", "", "1"), tenantYAML("x", "", "")
	for name, c := range map[string]struct{ manifest, says string }{
		"two of one name":      {tenantYAML("shop", "env: prod", ""), "Tenant shop is at standard input:2 and, with other content, at standard input:12"},
		"a quoted number":      {tenantYAML("x", "", `maxSubtenants: "5"`), "input:12: Tenant x: spec.maxSubtenants must be of type integer; write it without quotes"},
		"a kind in capitals":   {strings.Replace(other, "Tenant", "TENANT", 1), `input:12: there is no kind "allotment.dev/v1alpha1 TENANT"; did you mean "allotment.dev/v1alpha1 Tenant"?`},
		"a no-break space":     {strings.Replace(other, "name: ", "name:\u00a0", 1), "input:14: there is a no-break space"},
		"a huge exponent":      {tenantYAML("x", "", "quota: {requests.cpu: '1e999999999'}"), "spec.quota.requests.cpu should be"},
		"a parentless preview": {tenantYAML("x--y", "", "") + subtenantYAML("tenant-x--y", "s", "", ""), "Tenant x--y: '--' is reserved"},
		"a long cycle":         {cycle.String(), "input:12: Tenant c0 has more than 64 ancestors"},
	} {
		for _, command := range []string{"plan", "render secret/db shop"} {
			t.Run(name+"/"+command, func(t *testing.T) {
				harness.Run(t, reviewer.Env(), good+c.manifest, harness.CommandBinary(t), append(strings.Fields(command), "-f", "-")...).Fails(c.says)
			})
		}
	}
}

func TestEncryptedSecretIsJudgedByItsMetadata(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	const cipher = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]"
	encrypted := func(field, annotations string) string {
		return fmt.Sprintf("---\napiVersion: v1\nkind: Secret\nmetadata: {namespace: garden, name: db, labels: {allotment.dev/role: db}, annotations: {%s}}\n"+
			"%s:\n  token: %s\nsops:\n  mac: %[3]s\n", annotations, field, cipher)
	}
	shop := tenantYAML("shop", "", "")
	g.Apply(shop + sourceYAML("garden", "db", "", "1") + sourceYAML("garden", "plain", "", "1")).OK()
	g.AwaitCopies("shop", "db", "plain")
	g.AwaitQuiet()
	for _, field := range []string{"data", "stringData"} {
		harness.AssertSays(t, g.AllotmentWithInput(encrypted(field, ""), "plan", "-f", "-").OK(), "No changes.", "encrypted with SOPS: Secret garden/db")
		harness.AssertSays(t, assertExit(t, 1, g.AllotmentWithInput(encrypted(field, "allotment.dev/tenants: env=prod"), "plan", "-f", "-", "--fail-on=loss")),
			"- Secret db from garden/db tenant-shop")
	}
	files := shop + encrypted("data", "") + sourceYAML("garden", "plain", "", "1")
	harness.AssertSays(t, g.AllotmentWithInput(files, "render", "secret/plain", "shop", "-f", "-").OK(), "namespace: tenant-shop")
	g.AllotmentWithInput(files, "render", "secret/db", "shop", "-f", "-").Fails("encrypted with SOPS")
}

func TestRenderSaysWhenTheTenantHasSomethingElse(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	source := harness.Source("db")
	g.Create(source, harness.Tenant("shop"))
	g.AwaitCurrent(source, "shop")
	assertOmits(t, g.Allotment("render", "secret/db", "shop").Stderr, "note")
	g.Annotate(source, "allotment.dev/paused=true")
	g.Rotate(source)
	harness.AssertSays(t, g.Allotment("render", "secret/db", "shop").Stderr, "Secret tenant-shop/db has other content at present")
}

func TestCommandThatWaitsForItsInputEndsOnSIGTERM(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(harness.Binary(t), "plan", "-f", "-")
	cmd.Env = harness.Env(t)
	stdin, err := cmd.StdinPipe()
	harness.Must(t, err)
	process, err := controlplane.StartProcess(cmd, filepath.Join(t.TempDir(), "plan.log"))
	harness.Must(t, err)
	defer process.Kill()
	// This is more than a pipe holds, so the command is reading once the write returns.
	if _, err := stdin.Write(make([]byte, 2<<20)); err != nil {
		t.Fatal(err)
	}
	state := process.Stop(harness.Patience)
	if state.ExitCode() != 2 || !strings.Contains(process.Log(), "interrupted") {
		t.Errorf("the command ended with %v:\n%s", state, process.Log())
	}
}
