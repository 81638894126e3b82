package plan

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
)

func TestNamesStayTextInMarkdown(t *testing.T) {
	var got strings.Builder
	result := simulate.Result{NotJudged: []simulate.NotJudged{{Where: "a|b_c_.yaml:1", Object: "Note <b>@team</b>\n````\n# [x](y)", Reason: "why"}}}
	if err := writeMarkdown(&got, result); err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(`## Allotment plan

'''text
No changes. Some of what is in the files was not judged.
'''

### Not judged

'''''diff
?  a|b_c_.yaml:1  why: Note <b>@team</b> '''' # [x](y)
'''''
`, "'", "`")
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
