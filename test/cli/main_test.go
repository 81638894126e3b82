// Package cli_test runs the commands as a user would, against a real control plane and controller.
//
// Most files have the stories of the command that they are named after. The others cover all commands:
//   - interrupted: dry runs, and a kill after each write, for each row of writing_commands;
//   - input: which files the commands accept;
//   - kubectl_conventions, terminal and oidc: flags, settings, prompts and logins;
//   - members: the commands in a hub that has a member.
package cli_test

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

func TestMain(m *testing.M) {
	vaults.Find()
	harness.Main(m)
}
