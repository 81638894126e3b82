package e2e

import (
	"cmp"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// outcome is one row of lostMarks: what must happen when a mark is lost. Exactly one of its fields is set.
type outcome struct {
	// losses creates objects that have the mark, using name in their names, and returns the ways in which they can lose it.
	losses func(g *harness.Garden, name string) []markLoss
	// flag is a value for a flag. Once the controller has run with that value, it must refuse to start without the flag.
	flag string
	// test names another story that covers the loss. reason says why the loss needs no story.
	test, reason string
}

// markLoss is one way in which one object loses a mark.
type markLoss struct {
	lose func()
	// held waits until the controller holds the object, and returns its message. It is nil if the loss must simply change nothing.
	held func() string
	// released waits until the hold has ended, after the command in the message was run. It is nil if the message has no command.
	released func()
}

func refusesToStart(value string) outcome { return outcome{flag: value} }
func testedIn(test string) outcome        { return outcome{test: test} }
func harmless(reason string) outcome      { return outcome{reason: reason} }

// takesEffect is for a mark that people remove on purpose to get an effect, so that a hold would do more harm than good.
func takesEffect(reason string) outcome { return outcome{reason: reason} }

// holdsSource is the outcome for an annotation whose loss must hold its source. The first of annotations is "=" and the value for
// key. The rest are other annotations that key needs beside it. The annotation is lost in three ways: it is dropped, misspelt, or
// written without its prefix.
func holdsSource(key string, annotations ...string) outcome {
	if len(annotations) > 0 {
		annotations[0] = key + annotations[0]
	}
	return outcome{losses: func(g *harness.Garden, name string) (losses []markLoss) {
		for way, instead := range map[string]string{"dropped": "", "misspelt": key + "z", "bare": strings.TrimPrefix(key, v1alpha1.Prefix)} {
			source := sourceForGold(name+"-"+way, annotations...)
			g.Create(source)
			s := markLoss{held: deliveryAwaiter(g, source.Name, v1alpha1.ReasonInvalidSource), lose: func() {
				g.Edit(source, func() {
					if instead != "" {
						source.Annotations[instead] = source.Annotations[key]
					}
					delete(source.Annotations, key)
				})
			}}
			if instead == "" {
				s.released = func() { deliveryAwaiter(g, source.Name, v1alpha1.ReasonDelivered)() }
			}
			losses = append(losses, s)
		}
		return losses
	}}
}

func changesNothingOnSource(annotation string) outcome {
	return outcome{losses: func(g *harness.Garden, name string) []markLoss {
		source := sourceForGold(name, annotation)
		g.Create(source)
		return []markLoss{{lose: func() { g.Annotate(source, keyOf(annotation)+"-") }}}
	}}
}

// holdsCopiesOfAReplacedSource is the outcome for the role label. `kubectl replace` from a file without metadata removes the label
// and the annotations at once.
var holdsCopiesOfAReplacedSource = outcome{losses: func(g *harness.Garden, name string) []markLoss {
	source := sourceForGold(name)
	g.Create(source)
	return []markLoss{{
		lose: func() { g.Edit(source, func() { source.Labels, source.Annotations = nil, nil }) },
		held: deliveryAwaiter(g, name, v1alpha1.ReasonRemovalHeld),
	}}
}}

// holdsTenant is the outcome for a field whose loss must hold a Tenant and its children. spec has only that field. If parent is
// given, the Tenant has that parent both before and after the loss.
func holdsTenant(spec v1alpha1.TenantSpec, parent ...string) outcome {
	return outcome{losses: func(g *harness.Garden, name string) []markLoss {
		rest := v1alpha1.TenantSpec{Parent: cmp.Or(parent...)}
		tenant := harness.TenantWith(name, spec)
		tenant.Spec.Parent = cmp.Or(spec.Parent, rest.Parent)
		g.Create(tenant, harness.Child(name+"-child", name))
		return []markLoss{{
			lose: func() { g.Edit(tenant, func() { tenant.Spec = rest }) },
			held: func() string {
				g.AwaitReason(name+"-child", v1alpha1.ReasonFieldDropped)
				return g.AwaitReason(name, v1alpha1.ReasonFieldDropped)
			},
			released: func() { g.AwaitReady(name, name+"-child") },
		}}
	}}
}

func changesNothingOnTenant(spec v1alpha1.TenantSpec, annotations ...string) outcome {
	return outcome{losses: func(g *harness.Garden, name string) []markLoss {
		tenant := harness.Annotated(harness.TenantWith(name, spec), annotations...)
		g.Create(tenant)
		if spec.MaxSubtenants > 0 {
			g.AwaitReady(name)
			g.Create(harness.Subtenant(name, "preview"))
		}
		return []markLoss{{lose: func() { g.Edit(tenant, func() { tenant.Spec, tenant.Annotations = v1alpha1.TenantSpec{}, nil }) }}}
	}}
}

var keepsRolesOfSubtenant = outcome{losses: func(g *harness.Garden, name string) []markLoss {
	sub := harness.SubtenantWith(name, "preview", v1alpha1.SubtenantSpec{Roles: v1alpha1.Roles{}})
	g.Create(harness.TenantWith(name, v1alpha1.TenantSpec{MaxSubtenants: 1}))
	g.AwaitReady(name)
	g.Create(sub)
	g.AwaitSubtenant(sub, v1alpha1.ReasonSynced)
	return []markLoss{{
		lose:     func() { g.Edit(sub, func() { sub.Spec.Roles = nil }) },
		held:     func() string { return g.AwaitSubtenant(sub, v1alpha1.ReasonFieldDropped) },
		released: func() { g.AwaitPresent(harness.Secret(harness.NamespaceOf(name+"--preview"), "for-all")) },
	}}
}}

// lossOfKey returns the loss in which an object's label or annotation is removed, and nothing else may change.
func lossOfKey(g *harness.Garden, object client.Object, key string) []markLoss {
	return []markLoss{{lose: func() {
		g.Edit(object, func() {
			if object.GetLabels()[key]+object.GetAnnotations()[key] == "" {
				g.T.Errorf("%s lacks the mark %s that it is to lose", object.GetName(), key)
			}
			harness.Annotated(harness.Labelled(object, key+"-"), key+"-")
		})
	}}}
}

func changesNothingOnCopy(key string) outcome {
	return outcome{losses: func(g *harness.Garden, name string) []markLoss {
		source := sourceForGold(name, v1alpha1.AnnotationDeletionPolicy+"=Retain", v1alpha1.AnnotationImagePullSecretFor+"=default", "note=passed on")
		g.Create(source)
		return lossOfKey(g, harness.CopyOf(source, "gold"), key)
	}}
}

func changesNothingOnNamespace(key string) outcome {
	return outcome{losses: func(g *harness.Garden, name string) []markLoss {
		g.Create(harness.Protected(harness.Tenant(name)))
		return lossOfKey(g, harness.Namespace(harness.NamespaceOf(name)), strings.ReplaceAll(key, "NAME", name))
	}}
}
