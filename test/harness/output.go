package harness

import (
	"strings"
	"testing"
)

// AssertContains fails the test unless text contains each of the parts.
func AssertContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

// CollapseSpaces replaces each run of spaces and line ends in output with one space.
func CollapseSpaces(output string) string { return strings.Join(strings.Fields(output), " ") }

// AssertSays is AssertContains after CollapseSpaces. Use it for output whose columns are padded.
func AssertSays(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(CollapseSpaces(output), part) {
			t.Errorf("want %q in:\n%s", part, output)
		}
	}
}

// checkOutput fails the test if output from allotment shows a data race, a panic or a secret value.
func checkOutput(t *testing.T, who, output string) {
	t.Helper()
	for _, sign := range []string{"DATA RACE", "panic: ", "Observed a panic", "fatal error: ", Canary} {
		if at := strings.Index(output, sign); at >= 0 {
			t.Errorf("%s printed %q:\n%s", who, sign, output[max(0, at-300):min(len(output), at+6000)])
		}
	}
}
