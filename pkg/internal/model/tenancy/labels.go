package tenancy

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Labels returns the labels that a tenants selector is matched against: the first tenant's own, those that it
// inherits, and those that give its place in the tree.
func (c Chain) Labels() labels.Set {
	set := c.treeLabels()
	for _, t := range slices.Backward(c) {
		for key, value := range t.Labels {
			if !object.IsOurs(key) {
				set[key] = value
			}
		}
	}
	if SelfMade(c[0].Name) {
		set[v1alpha1.LabelSelfMade] = "true"
	}
	return set
}

func (c Chain) treeLabels() map[string]string {
	set := map[string]string{v1alpha1.LabelTenant: c[0].Name}
	for depth, t := range c {
		set[t.Name+v1alpha1.LabelDepthSuffix] = strconv.Itoa(depth)
	}
	return set
}

// Matches says whether a selector matches the chain's first tenant. With asSelfMade, the tenant has the self-made label.
func (c Chain) Matches(selector labels.Selector, asSelfMade bool) bool {
	return selector.Matches(chainLabels{c, asSelfMade})
}

// LabelView returns the same labels as Labels, but looks each up on demand instead of building a map.
func (c Chain) LabelView() labels.Labels { return chainLabels{c, SelfMade(c[0].Name)} }

// chainLabels answers as Chain.Labels does, without building the set for every decision.
type chainLabels struct {
	chain    Chain
	selfMade bool
}

func (l chainLabels) Has(key string) bool { _, ok := l.Lookup(key); return ok }

func (l chainLabels) Get(key string) string { value, _ := l.Lookup(key); return value }

func (l chainLabels) Lookup(key string) (string, bool) {
	if ancestor, isDepth := strings.CutSuffix(key, v1alpha1.LabelDepthSuffix); isDepth {
		if depth := l.chain.Index(ancestor); depth >= 0 {
			return strconv.Itoa(depth), true
		}
	}
	switch {
	case key == v1alpha1.LabelTenant:
		return l.chain[0].Name, true
	case key == v1alpha1.LabelSelfMade && l.selfMade:
		return "true", true
	case object.IsOurs(key):
		return "", false
	}
	for _, t := range l.chain {
		if value, ok := t.Labels[key]; ok {
			return value, true
		}
	}
	return "", false
}

// Annotation returns the value of an annotation on the nearest tenant that has it.
func (c Chain) Annotation(key string) (value string, found bool) {
	for _, t := range c {
		if value, found = t.Annotations[key]; found {
			break
		}
	}
	return value, found
}
