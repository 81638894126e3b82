package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestSharingHoldsWhatItCannotUnderstand(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t, briefPruneDelay)
	mistakes := map[string]struct{ annotation, label, says string }{
		"empty":      {annotation: "allotment.dev/tenants= \n", says: "empty"},
		"selector":   {annotation: "allotment.dev/tenants=tier: gold", says: "tier=gold"},
		"unset":      {annotation: "allotment.dev/tenants=tier!=", says: "empty value"},
		"no-value":   {annotation: "allotment.dev/namespaces=<no value>", says: "allotment.dev/namespaces"},
		"glob":       {annotation: "allotment.dev/namespaces=pl*", says: `"pl.*"`},
		"key":        {annotation: "allotment.dev/keys=tokn", says: `"token"`},
		"word":       {annotation: "allotment.dev/deletion-policy=Retian", says: `"Retain"`},
		"unknown":    {annotation: "allotment.dev/tenant=tier=free", says: `"allotment.dev/tenants"`},
		"near-miss":  {annotation: "allotment.io/tenants=tier=free", says: `"allotment.dev/tenants"`},
		"suffix":     {annotation: "allotment.dev/keys.ca=token", says: "allotment.dev/tenants.ca"},
		"long":       {annotation: "allotment.dev/namespaces=" + strings.Repeat("plain,", 700), says: "4 KiB"},
		"as-a-label": {label: "allotment.dev/paused=true", says: `annotation "allotment.dev/paused"`},
	}
	names := slices.Sorted(maps.Keys(mistakes))
	g.Create(harness.Labelled(harness.Tenant("acme"), "tier=gold"), harness.Tenant("other"), harness.Namespace("plain"))
	for _, name := range names {
		g.Create(sourceWith(name, "tenants=tier=gold"))
	}
	g.AwaitCopies("acme", names...)
	g.AwaitReady("acme", "other")
	before := len(g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "secrets"}))

	for name, mistake := range mistakes {
		source := harness.Source(name)
		g.Edit(source, func() {
			source.Data["token"] = []byte(harness.Value())
			if mistake.label != "" {
				harness.Labelled(source, mistake.label)
			} else {
				harness.Annotated(source, mistake.annotation)
			}
		})
	}
	for name, mistake := range mistakes {
		event := g.AwaitEvent(name, v1alpha1.ReasonInvalidSource)
		delivery := g.AwaitDelivery(harness.GardenNamespace, "secret."+name, v1alpha1.ReasonInvalidSource)
		harness.AssertContains(t, event.Message, mistake.says)
		harness.AssertContains(t, harness.DeliveryMessage(delivery), mistake.says)
		if event.Type != corev1.EventTypeWarning || event.InvolvedObject.Kind != "Secret" {
			t.Errorf("want a Warning on the source, got %+v", event)
		}
	}
	g.Create(harness.Labelled(harness.Tenant("late"), "tier=gold"))
	g.AwaitReady("late")
	if writes := g.Proxy.Requests(harness.Match{Verb: harness.Write, Resource: "secrets"})[before:]; len(writes) > 0 {
		t.Errorf("held copies were written:\n%s", writes)
	}

	acme, corrected := harness.Tenant("acme"), harness.Source("key")
	g.Edit(acme, func() { acme.Spec.Roles = []string{"key", "word"} })
	g.AwaitCopies("acme", "key", "word")
	g.Annotate(corrected, v1alpha1.AnnotationKeys+"=token")
	g.AwaitCurrent(corrected, "acme", "late")
	g.AwaitCopies("other")
}

func TestSharingReadsValuesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	g.Create(harness.Labelled(harness.Tenant("acme"), "tier=gold", "region=eu"), harness.Labelled(harness.Tenant("other"), "tier=gold"))
	g.Create(harness.Namespace("dev"), harness.Namespace("team-a"))
	manifest := func(name, annotations string) string {
		return "apiVersion: v1\nkind: Secret\nstringData: {a: x, b: x, c: x}\nmetadata:\n  name: " + name +
			"\n  namespace: garden\n  labels: {allotment.dev/role: any}\n  annotations:" + annotations
	}
	const literal = `
    allotment.dev/tenants: |
      tier in (gold,
               silver)
      region = eu
    allotment.dev/namespaces: |+
      dev,
      team-.*

    allotment.dev/keys: |
      a
      d = b
    allotment.dev/deletion-policy: |
      retain
`
	const folded = `
    allotment.dev/tenants: >
      tier In (gold, silver),
      region=eu,
    allotment.dev/namespaces: >-
      dev
      team-.*
    allotment.dev/keys: >
      a
      d=b
    allotment.dev/deletion-policy: " RETAIN "
`
	// Helm's .Files.Get keeps a Windows file's byte-order mark and line ends, and quote escapes them.
	const quoted = `
    allotment.dev/tenants: "\ufefftier in (gold,silver)\r\nregion=eu\r\n"
    allotment.dev/namespaces: "\ufeffdev\r\nteam-.*\r\n"
    allotment.dev/keys: "a,\u00a0d=b,"
    allotment.dev/deletion-policy: "Retain\r\n"
`
	g.Apply(manifest("literal", literal) + "---\n" + manifest("folded", folded) + "---\n" + manifest("quoted", quoted)).OK()
	g.Apply("\ufeff" + strings.ReplaceAll(manifest("notepad", literal), "\n", "\r\n")).OK()

	for _, name := range []string{"literal", "folded", "quoted", "notepad"} {
		for _, namespace := range []string{"tenant-acme", "dev", "team-a"} {
			if copied := g.AwaitData(namespace, name, "a=x", "d=x"); copied.Annotations[v1alpha1.AnnotationCopyPolicy] != "retain" {
				t.Errorf("%s/%s has the annotations %v", namespace, name, copied.Annotations)
			}
		}
	}
	g.AwaitReady("other")
	g.AwaitCopies("other")
}
