package plan

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/kinds"
)

// Name is an object's place within a namespace.
type Name struct {
	Kind kinds.ID
	Name string
}

// In places the name in a namespace.
func (n Name) In(namespace string) Ref { return Ref{n.Kind, namespace, n.Name} }

// Ref names a source, or the slot that a copy fills.
type Ref struct {
	Kind      kinds.ID
	Namespace string
	Name      string
}

// Local drops the namespace.
func (r Ref) Local() Name { return Name{r.Kind, r.Name} }

// Path is "<namespace>/<name>".
func (r Ref) Path() string { return r.Namespace + "/" + r.Name }

// Compare orders by namespace, kind and name.
func (r Ref) Compare(other Ref) int {
	return cmp.Or(cmp.Compare(r.Namespace, other.Namespace), cmp.Compare(r.Kind, other.Kind), cmp.Compare(r.Name, other.Name))
}

// OnConflict says what may be done to a foreign object in a copy's way.
type OnConflict string

// The values of allotment.dev/on-conflict.
const (
	Skip      OnConflict = "Skip"
	Adopt     OnConflict = "Adopt"
	Overwrite OnConflict = "Overwrite"
)

// Source is one version of a source, as understood.
type Source struct {
	Ref
	UID     types.UID
	Version string
	Role    string

	Required   bool
	Retain     bool
	Paused     bool
	OnConflict OnConflict
	// Shares has the plain share first, then the others by suffix.
	Shares []*Share
	// Invalid says what could not be understood. Such a source has no shares.
	Invalid string
}

// Share is one audience of a source, and what that audience gets.
type Share struct {
	Source *Source
	// Suffix is empty for the plain share.
	Suffix string
	// Name is the copies' name.
	Name string
	// Tenants is nil if the share is not for tenants.
	Tenants labels.Selector
	// NamespaceSelector and namespaces are nil where not given.
	NamespaceSelector labels.Selector
	namespaces        *namePatterns
	Template          *Template
}

// Annotation returns the key under which this share spells an annotation.
func (s *Share) Annotation(key string) string {
	if s.Suffix == "" {
		return key
	}
	return key + "." + s.Suffix
}

// Template is what a copy or an access RoleBinding should be, wherever it stands.
type Template struct {
	Metadata
	Content     kinds.Content
	Sum         kinds.Sum
	PullSecrets []string
}

// ReadSource understands an object for which MarkedAsSource holds, or says why it cannot.
func (r *Rules) ReadSource(kind kinds.Kind, obj kinds.Object) *Source {
	s := &Source{
		Ref: Ref{kind.ID, obj.GetNamespace(), obj.GetName()},
		UID: obj.GetUID(), Version: obj.GetResourceVersion(), Role: obj.GetLabels()[r.RoleLabel],
		OnConflict: Skip,
	}
	p := parser{rules: r, source: s, meta: Metadata{obj.GetLabels(), obj.GetAnnotations()}}
	p.content, p.shared = kind.Read(obj)
	if err := p.parse(); err != nil {
		s.Shares, s.Invalid = nil, err.Error()
	}
	return s
}

// template builds a share's copy from named fields only.
func (p *parser) template(keys map[string]string) *Template {
	t := &Template{
		Metadata:    Metadata{p.rules.passedOn(p.meta.Labels), map[string]string{}},
		Content:     p.content,
		PullSecrets: p.shared.PullSecrets,
	}
	if keys != nil {
		// An annotation may quote a key that is being cut.
		t.Content = p.content.Select(keys)
	} else {
		t.Annotations = p.rules.passedOn(p.meta.Annotations)
	}
	t.Sum = p.source.Kind.Sum(t.Content)
	t.Labels[p.rules.RoleLabel] = p.source.Role
	t.record()

	t.Labels[v1alpha1.LabelCopy] = "true"
	t.Annotations[v1alpha1.AnnotationSource] = p.source.Path()
	var policy []string
	if p.source.Required {
		policy = append(policy, policyRequired)
	}
	if p.source.Retain {
		policy = append(policy, policyRetain)
	}
	setList(t.Annotations, v1alpha1.AnnotationCopyPolicy, policy)
	setList(t.Annotations, v1alpha1.AnnotationPulledBy, p.pulledBy)
	setList(t.Annotations, v1alpha1.AnnotationSetPullSecrets, slices.Clone(t.PullSecrets))
	return t
}

// DeliveryName returns the name of the Delivery for a source of a kind such as "Secret".
func DeliveryName(kind, source string) string {
	name := strings.ToLower(kind) + "." + source
	if len(validation.IsDNS1123Subdomain(name)) == 0 {
		return name
	}
	readable := strings.Map(func(r rune) rune {
		if (r < 'a' || r > 'z') && (r < '0' || r > '9') {
			return '-'
		}
		return r
	}, strings.ToLower(source))
	readable = strings.Trim(readable[:min(len(readable), 160)], "-")
	hash := sha256.Sum256([]byte(source))
	return strings.ToLower(kind) + "." + strings.TrimPrefix(fmt.Sprintf("%s-%x", readable, hash[:6]), "-")
}
