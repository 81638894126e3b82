// Package source decides what the labels and annotations of a source ask for, or why the source is invalid and must be
// held. It knows nothing of tenants or clusters, and does no I/O.
//
// Start reading at Read, which turns an object into a Source with its Shares. parse.go lists the annotations.
package source

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/substitute"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// OnConflict says what may be done to a foreign object in a copy's way.
type OnConflict string

// The values of allotment.dev/on-conflict.
const (
	Skip      OnConflict = "Skip"
	Adopt     OnConflict = "Adopt"
	Overwrite OnConflict = "Overwrite"
)

// Source is what the labels, annotations and content of one version of a source ask for.
type Source struct {
	object.Key
	UID     types.UID
	Version string
	Role    string

	Required bool
	Retain   bool
	Paused   bool
	// Protected is also set on an invalid source that may have been meant to be protected.
	Protected  bool
	OnConflict OnConflict
	// Waves is nil if new content goes to all at once.
	Waves *Waves
	// Shares has the share without a suffix first, and then the others sorted by suffix.
	Shares []*Share
	// Invalid says what could not be understood. Such a source has no shares.
	Invalid string
	// Fault is Invalid as a cause and a remedy.
	Fault text.Advice
	// Exceeds is set if the source is Invalid only because there is no room for it.
	Exceeds Limit
	// StaticRole is the annotation with which a VaultSecret says which password of a static role this is.
	StaticRole string

	Lifetime Lifetime

	fromVault bool
	// content is kept only for a source in the garden, since a rotation may have to store it.
	content     kinds.Content
	annotations annotationNames
}

// Share is one audience of a source, and what that audience gets.
type Share struct {
	Source *Source
	// Suffix is what follows the dot in the share's annotations, such as "ca" in allotment.dev/keys.ca. It may be empty.
	Suffix string
	// Name is the copies' name.
	Name string
	// Tenants is nil if the share is not for tenants.
	Tenants labels.Selector
	// NamespaceSelector and Namespaces are nil where not given.
	NamespaceSelector labels.Selector
	Namespaces        *parse.Patterns
	// SomeKeys says that the share lists the keys that its copies get.
	SomeKeys bool
	Template object.Template
	// Substitution is nil if every target gets the Template as it is.
	Substitution *substitute.Substitution
	// audienceText is the audience as the annotations have it.
	audienceText v1alpha1.DeliveryShare
	shape        Shape
}

// Annotation returns the key under which this share spells an annotation.
func (s *Share) Annotation(key string) string {
	if s.Suffix == "" {
		return key
	}
	return key + "." + s.Suffix
}

// Read parses an object that Classify has found to be Marked. If that fails, the result's Invalid says why.
func Read(rules *settings.Rules, kind kinds.Kind, obj kinds.Object) *Source {
	s := &Source{
		Key: object.KeyOf(kind.ID, obj), UID: obj.GetUID(), Version: obj.GetResourceVersion(),
		Role: obj.GetLabels()[rules.RoleLabel], OnConflict: Skip,
	}
	p := parser{rules: rules, source: s, kindName: kind.GVK.Kind, meta: object.MetadataOf(obj), templates: map[bool]object.Template{}}
	p.content, p.shared = kind.Read(obj)
	if s.Namespace == rules.Garden {
		s.content = p.content
		s.StaticRole = p.meta.Annotations[v1alpha1.AnnotationVaultStaticRole]
		s.fromVault = p.meta.Annotations[v1alpha1.AnnotationVaultID] == s.Path()
	}
	s.annotations = readAnnotationNames(p.meta.Annotations)
	lifetimeErr := p.readLifetime(obj)
	if err := cmp.Or(p.read(), lifetimeErr); err != nil {
		s.hold(text.AdviceOf(err))
		s.Protected = p.mayAskForProtection()
	}
	s.annotations.guarded = p.guarded()
	// Only a valid source needs these lists. An invalid one may have any number of annotations, which would take memory.
	if s.Invalid != "" {
		s.annotations.present, s.annotations.unset = nil, nil
	}
	return s
}

// hold makes the source invalid, so that it has no shares and its copies stay as they are.
func (s *Source) hold(fault text.Advice) {
	s.Shares, s.Waves = nil, nil
	// Libraries quote what they were given in full, so the message is cut to one printable line.
	s.Invalid = text.OneLine(fault.Error(), maxCause)
	s.Fault = fault
	if fault.Error() != s.Invalid {
		s.Fault = text.Advice{Cause: s.Invalid}
	}
}

// Generates says whether any share gives each tenant a generated value.
func (s *Source) Generates() bool { return slices.ContainsFunc(s.Shares, (*Share).Generates) }

// Generates says whether the share's copies have a generated value.
func (s *Share) Generates() bool { return len(s.generatedTokens()) > 0 }

// IsPullSecret says whether the source has image-pull-secret-for.
func (s *Source) IsPullSecret() bool {
	return len(s.Shares) > 0 && s.Shares[0].Template.Annotations[v1alpha1.AnnotationPulledBy] != ""
}

// Content returns all that the source holds, its seed included.
func (s *Source) Content() kinds.Content { return s.content }
