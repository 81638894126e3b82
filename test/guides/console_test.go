package guides_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

// step is one command of a guide's console blocks, and the output that the guide shows for it.
type step struct{ command, output string }

type guide struct {
	text  string
	steps []step
	// shellSetup runs before each command, and files are in the folder in which the commands are typed.
	shellSetup string
	files      map[string][]byte
}

func readGuide(t *testing.T, name string) guide {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../docs/guides", name))
	harness.Must(t, err)
	g := guide{text: string(text)}
	for _, block := range g.blocks("console") {
		for _, typed := range strings.Split("\n"+block, "\n$ ")[1:] {
			end := "\n"
			if first, _, _ := strings.Cut(typed, "\n"); strings.HasSuffix(first, "<<EOF") {
				end = "\nEOF\n"
			}
			command, output, _ := strings.Cut(typed+"\n", end)
			g.steps = append(g.steps, step{command + end, output})
		}
	}
	if len(g.steps) == 0 {
		t.Fatalf("%s has no command", name)
	}
	return g
}

func (g guide) blocks(language string) (blocks []string) {
	for _, found := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(g.text, -1) {
		blocks = append(blocks, found[1])
	}
	return blocks
}

var (
	// readOnlyCommand matches the commands that may be repeated until their output is right. Unlike a reader, the test types faster
	// than the controller works.
	readOnlyCommand = regexp.MustCompile(`^(kubectl (get|auth)|allotment (tree|explain|who)|jq) `)
	failure         = regexp.MustCompile(`(?m)^(error:|Error from server)`)
	timestamp       = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}(Z|[-+]\d\d:\d\d)`)
)

// outputMatches says whether a command's output is what a guide shows. Spacing and times may differ, and "…" matches any text or
// none.
func outputMatches(guide, output string) bool {
	plain := func(text string) string {
		return strings.Join(strings.Fields(timestamp.ReplaceAllString(text, "TIME")), " ")
	}
	pattern := regexp.MustCompile(" ?… ?").ReplaceAllString(regexp.QuoteMeta(plain(guide)), ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString(plain(output))
}

// follow types the guide's commands as user, in a folder that has the examples and the controller's log.
func (g guide) follow(user *harness.Cluster, controller *harness.Controller) {
	user.T.Helper()
	dir := user.T.TempDir()
	examples, err := filepath.Abs("../../examples")
	user.Must(errors.Join(err, os.Symlink(examples, filepath.Join(dir, "examples"))))
	for name, content := range g.files {
		user.Must(os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	for _, s := range g.steps {
		try := func() error {
			user.Must(os.WriteFile(filepath.Join(dir, "allotment.log"), []byte(controller.Log()), 0o600))
			result := user.Shell("cd '" + dir + "'\nexec 2>&1\n" + g.shellSetup + s.command)
			if (result.ExitCode != 0) != failure.MatchString(s.output) || !outputMatches(s.output, result.Stdout) {
				return errors.New("it printed:\n" + result.Stdout + "\nbut the guide has:\n" + s.output)
			}
			return nil
		}
		if readOnlyCommand.MatchString(s.command) {
			user.Await(s.command, try)
		} else if err := try(); err != nil {
			user.T.Error(s.command, err)
		}
	}
}

func TestOutputMustMatchButForSpacingTimesAndEllipses(t *testing.T) {
	for output, want := range map[string]bool{
		"a   b\nat 2027-01-02T03:04:05Z: any\ntext (end)": true,
		"a b at 2027-01-02T03:04:05+01:00: (end)":         true,
		"a c at 2027-01-02T03:04:05Z: x (end)":            false,
		"a b at 2027-01-02T03:04:05Z: x (end) and more":   false,
	} {
		if got := outputMatches("a b\nat 2026-03-03T09:30:12Z: … (end)\n", output); got != want {
			t.Errorf("%q matches: %t", output, got)
		}
	}
}
