package e2e

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const reflectorPrefix = "reflector.v1.k8s.emberstack.com/"

// reflectorRules are the annotations on a Secret that Reflector mirrors, without their prefix and "reflection-". The methods model
// Reflector 10, and share no code with Allotment.
type reflectorRules map[string]string

func (r reflectorRules) allows(ns corev1.Namespace) bool {
	return r["allowed"] == "true" && r.matches("allowed", ns)
}

func (r reflectorRules) pushesTo(ns corev1.Namespace) bool {
	return r.allows(ns) && r["auto-enabled"] == "true" && r.matches("auto", ns)
}

func (r reflectorRules) matches(rule string, ns corev1.Namespace) bool {
	list, selector := r[rule+"-namespaces"], r[rule+"-namespaces-selector"]
	for pattern := range strings.SplitSeq(list, ",") {
		// Reflector takes the first match, as Go does, and then asks whether that is the whole name.
		if regexp.MustCompile(strings.TrimSpace(pattern)).FindString(ns.Name) == ns.Name {
			return true
		}
	}
	if selector == "" {
		return list == ""
	}
	parsed, err := labels.Parse(selector)
	return err == nil && parsed.Matches(labels.Set(ns.Labels))
}

// reflectorSync does what Reflector does when an original has changed, and returns the mirrors that it serves.
func reflectorSync(g *harness.Garden, original *corev1.Secret, rules reflectorRules) map[string]types.UID {
	g.T.Helper()
	g.Get(original)
	var namespaces corev1.NamespaceList
	g.List(&namespaces)
	path, served := original.Namespace+"/"+original.Name, map[string]types.UID{}
	for _, ns := range namespaces.Items {
		if pushed := harness.Secret(ns.Name, original.Name); rules.pushesTo(ns) && !g.Exists(pushed) {
			g.Create(harness.Annotated(pushed, reflectorPrefix+"reflects="+path))
		}
		var secrets corev1.SecretList
		g.List(&secrets, client.InNamespace(ns.Name))
		for _, mirror := range secrets.Items {
			wasPushed := rules["auto-enabled"] == "true" && mirror.Name == original.Name
			switch {
			case mirror.Annotations[reflectorPrefix+"reflects"] != path:
			case wasPushed && !rules.pushesTo(ns):
				g.Delete(&mirror)
			case rules.allows(ns):
				g.Edit(&mirror, func() {
					harness.Annotated(&mirror, reflectorPrefix+"reflected-version="+original.ResourceVersion).Data = original.Data
				})
				served[ns.Name+"/"+mirror.Name] = mirror.UID
			}
		}
	}
	return served
}

// reflectorGarden returns a garden with namespaces for the rules to choose from, and the manual's page on Reflector.
func reflectorGarden(t *testing.T) (*harness.Garden, string) {
	t.Helper()
	g := harness.NewGarden(t)
	for _, spelled := range []string{
		"web", "web-2", "shop", "shop-prod tier=gold env=prod", "shop-eu-prod env=prod", "shop-dev tier=gold", "blog-prod tier=gold env=prod", "lab",
	} {
		words := strings.Fields(spelled)
		g.Create(harness.Labelled(harness.Namespace(words[0]), words[1:]...))
	}
	page, err := os.ReadFile("../../docs/guides/from-reflector.md")
	g.Must(err)
	return g, string(page)
}

// copiesFrom returns the copies of a source in the garden, by "namespace/name".
func copiesFrom(g *harness.Garden, name string) map[string]types.UID {
	g.T.Helper()
	var secrets corev1.SecretList
	g.List(&secrets, client.HasLabels{v1alpha1.LabelCopy})
	copies := map[string]types.UID{}
	for _, secret := range secrets.Items {
		if secret.Annotations[v1alpha1.AnnotationSource] == harness.GardenNamespace+"/"+name {
			copies[secret.Namespace+"/"+secret.Name] = secret.UID
		}
	}
	return copies
}

func TestManualsMigrationFromReflectorKeepsExactlyItsRecipients(t *testing.T) {
	t.Parallel()
	harness.RequireProgram(t, "jq")
	g, manual := reflectorGarden(t)
	steps := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(manual, -1)
	follow := func(step int, name string) harness.Result {
		return g.Shell("cd ../..\n" + strings.ReplaceAll(steps[step][1], "api-token", name))
	}
	g.Create(harness.Namespace("base"), harness.Tenant("acme"))
	mirror := func(namespace, name, of string) *corev1.Secret {
		return harness.Annotated(harness.Secret(namespace, name), reflectorPrefix+"reflects=base/"+of)
	}
	pushing := func(rules reflectorRules) reflectorRules {
		maps.Copy(rules, reflectorRules{"allowed": "true", "auto-enabled": "true"})
		return rules
	}
	cases := map[string]reflectorRules{
		"on-request":  {"allowed": "true", "auto-namespaces": ".*"},
		"two-lists":   pushing(reflectorRules{"allowed-namespaces": "shop-.*, web, default", "auto-namespaces": ".*-prod,lab,default"}),
		"either":      pushing(reflectorRules{"allowed-namespaces": "web", "allowed-namespaces-selector": "tier=gold"}),
		"first-match": pushing(reflectorRules{"auto-namespaces": "shop|shop-prod,web.*?"}),
		"nobody":      {"allowed": "true", "allowed-namespaces": "none"},
	}
	originals := map[string]*corev1.Secret{}
	g.Create(harness.Secret("shop-dev", "either", "token=their own"))
	for name, rules := range cases {
		originals[name] = harness.Secret("base", name, "token="+harness.Value())
		g.Create(originals[name], mirror("web", name+"-renamed", name), mirror("blog-prod", name+"-renamed", name))
		reflectorSync(g, originals[name], rules)
	}
	t.Log("One team loses the label that allowed its mirror, and another claims a mirror that it was never allowed.")
	g.Label(harness.Namespace("blog-prod"), "tier-")
	forged := mirror("lab", "forged", "two-lists")
	g.Create(forged)

	for name, rules := range cases {
		follow(0, name).OK()
		want := reflectorSync(g, originals[name], rules)
		g.Annotate(forged, reflectorPrefix+"reflected-version="+originals["two-lists"].ResourceVersion)
		result := follow(1, name)
		if name == "nobody" {
			result.Fails("base/nobody has no mirror")
		} else {
			result.OK()
			if len(want) == 0 {
				t.Fatalf("the model gives %s no recipient, so the case shows nothing", name)
			}
		}
		if diff := cmp.Diff(want, copiesFrom(g, name)); diff != "" {
			t.Errorf("the recipients of %s and their UIDs (-Reflector +Allotment):\n%s", name, diff)
		}
	}
}

func TestManualsAnnotationsSelectTheSameNamespacesAsReflectors(t *testing.T) {
	t.Parallel()
	g, manual := reflectorGarden(t)
	_, table, _ := strings.Cut(manual, "| Case | Reflector | Allotment |\n|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	entry := regexp.MustCompile("`([^:`]+): ([^`]+)`")
	var namespaces corev1.NamespaceList
	g.List(&namespaces)
	for i, row := range strings.Split(table, "\n") {
		cells := strings.Split(row, "|")
		if len(cells) != 5 {
			t.Fatalf("want a row of the manual's table, got %q", row)
		}
		rules, source := reflectorRules{"allowed": "true", "auto-enabled": "true"}, harness.Source(fmt.Sprint("row-", i))
		for _, found := range entry.FindAllStringSubmatch(cells[2], -1) {
			rules[found[1]] = found[2]
		}
		for _, found := range entry.FindAllStringSubmatch(cells[3], -1) {
			harness.Annotated(source, v1alpha1.Prefix+found[1]+"="+found[2])
		}
		var want []string
		for _, ns := range namespaces.Items {
			// A pattern does not reach the reserved namespaces. The manual says to list them by name.
			reserved := ns.Name == "default" || ns.Name == harness.GardenNamespace || strings.HasPrefix(ns.Name, "kube-")
			if rules.pushesTo(ns) && !reserved {
				want = append(want, ns.Name+"/"+source.Name)
			}
		}
		slices.Sort(want)
		g.Create(source)
		g.AwaitDelivery(source.Namespace, "secret."+source.Name, v1alpha1.ReasonDelivered)
		if diff := cmp.Diff(want, slices.Sorted(maps.Keys(copiesFrom(g, source.Name)))); diff != "" || len(want) == 0 {
			t.Errorf("%s(-Reflector +Allotment):\n%s", cells[1], diff)
		}
	}
}
