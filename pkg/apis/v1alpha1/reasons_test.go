package v1alpha1_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestManualHasEveryReason(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	manual := read("../../../docs/reference/reasons.md")
	reasons := regexp.MustCompile(`Reason\w+ += "(\w+)"`).FindAllStringSubmatch(read("reasons.go")+read("vault_names.go"), -1)
	if len(reasons) == 0 {
		t.Fatal("found no reasons in the source")
	}
	for _, reason := range reasons {
		if !strings.Contains(manual, "`"+reason[1]+"`") {
			t.Errorf("docs/reference/reasons.md lacks %s", reason[1])
		}
	}
}
