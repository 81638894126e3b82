package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAnotherCommandSaysWhereToFindIt(t *testing.T) {
	root := newRoot()
	root.SetArgs([]string{"who", "secret/db", "--output=json"})
	code, message := exitStatus(root.ExecuteC())
	if code != 1 || !strings.Contains(message, `"who" is not a command here: the first argument must be run or version`) {
		t.Errorf("got the exit code %d and the message %q", code, message)
	}
}

// The program exists to be small, so an import that undoes that must not pass unseen.
func TestProgramHasTheLoginPluginsButNotTheReportsPage(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(string(out))
	if !slices.Contains(packages, "k8s.io/client-go/plugin/pkg/client/auth") || slices.Contains(packages, "html/template") {
		t.Error("the program must have client-go's login plugins, and must not import html/template")
	}
}
