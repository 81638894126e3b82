package page_test

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/inventory"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// estateNamed has one name in every field that takes text.
func estateNamed(name string) *inventory.Report {
	member := cluster.Member(name)
	reader := readers.Reader{Subject: v1alpha1.Subject{Kind: "Group", Name: name}, Can: readers.Read, Binding: name, Role: name, Tenant: name}
	wide := []readers.WideReader{{Reader: reader, Only: []string{name}}}
	return &inventory.Report{
		MadeAt: now, Tenant: name, OlderThan: name, Caveats: []string{name},
		Clusters:  []inventory.Cluster{{Read: true}, {ID: member, Server: name, Read: true, Readers: wide, Components: wide}},
		Unseen:    []usage.Gap{{Cluster: member, Namespace: name, Message: name}},
		Attention: []inventory.Finding{{Concern: inventory.Held, Source: name, Message: name}, {Concern: inventory.NotReady, Tenant: name, Message: name}},
		Tenants: []inventory.Tenant{{
			Name: name, Namespace: name, Reason: name, Message: name,
			Budget: []inventory.BudgetLine{{Cluster: member, Resource: name, Used: name, Granted: name}},
		}},
		Sources: []inventory.Source{{
			Label: name, Kind: name, Namespace: name, Name: name, Role: name, Reason: name, Message: name, ExpiresBy: name,
			Readers:      []readers.Reader{reader},
			Copies:       []inventory.Copy{{Cluster: member, Namespace: name, Tenant: name, Name: name + "2", State: rotation.Old, Readers: []readers.Reader{reader}}},
			OldWorkloads: []usage.Workload{{Cluster: member, Namespace: name, Kind: name, Name: name, State: rotation.Old, Why: name}},
		}},
	}
}

func TestNamesStayText(t *testing.T) {
	markup := `</script></title><!--<script>"'` + "`" + `><img src=x onerror=console.error(1)>{{.}}&amp;` + strings.Repeat("W", 300)
	r := estateNamed(markup + "\u202e\u200b\x1b")
	want := markup + "[U+202E][U+200B][U+001B]"
	if bytes.ContainsAny(write(t, r), "\u202e\u200b\x1b") {
		t.Error("the file has a character that cannot be seen")
	}
	for _, width := range []int64{360, 1280} {
		w := open(t, r, browser.Options{Width: width})
		w.assertTexts(tenantNames+", "+sourceNames, want, want)
		assertContains(t, w.search("<img src"), "1 tenant, 1 source, 2 cluster-wide bindings, 1 reader, 2 namespaces, 1 workload")
		for anchor, title := range map[string]string{"source-0": "", "tenant-0": "Tenant ", "namespace-0": "Namespace ", "reader-0": "Group "} {
			evaluate[any](w, `document.querySelector('main a[href="#%s"]').click()`, anchor)
			w.assertTexts("#panel-title", title+want)
			w.assertFits()
			if n := evaluate[int](w, `document.querySelectorAll("img, script").length`); n != 2 {
				t.Errorf("with %s open there are %d images and scripts, want the page's own two scripts", anchor, n)
			}
		}
	}
}

// The other tests show that the page works under its policy.
func TestPolicyAllowsOnlyThePagesOwnStyleAndScript(t *testing.T) {
	policy := regexp.MustCompile(`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ` +
		`style-src 'sha256-[^' ]+'; script-src 'sha256-[^' ]+'; [^"]*require-trusted-types-for 'script'`)
	head, _, _ := strings.Cut(html.UnescapeString(string(write(t, calmEstate()))), "<style>")
	if !policy.MatchString(head) {
		t.Errorf("the page does not begin with a strict policy:\n%s", head)
	}
}
