package substitute

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// The most that the API server stores: of a Secret's or ConfigMap's values, of any other object, and of annotations.
const (
	maxData     = corev1.MaxSecretSize
	maxObject   = 3 << 19
	maxMetadata = apivalidation.TotalAnnotationSizeLimitB
)

// Inputs has what the variables are filled in from, for one copy. Tenant is empty for a plain namespace, and Parent for
// a tenant that has none.
type Inputs struct {
	Tenant, Parent, Namespace, Epoch string
	// Labels are the tenant's, as audiences see them.
	Labels      labels.Labels
	Annotations Annotations
}

// Annotations looks up the annotations of a tenant and its ancestors.
type Annotations interface {
	Annotation(key string) (value string, found bool)
}

func (s *Substitution) valueOf(v Variable, t Inputs) (string, error) {
	lacks := func(why, remedy string) (string, error) {
		return "", text.Cause("needs the variable %s, but %s", v, why).WithRemedy("%s", remedy)
	}
	switch {
	case v.Kind == Namespace:
		return t.Namespace, nil
	case t.Tenant == "":
		return lacks("a plain namespace has only the variable namespace", "give such namespaces a share of their own")
	case v.Kind == Tenant:
		return t.Tenant, nil
	case v.Kind == Epoch:
		return t.Epoch, nil
	case v.Kind == Annotation:
		if value, found := t.Annotations.Annotation(v.Argument); found {
			return value, nil
		}
		return lacks(fmt.Sprintf("Tenant %q has no annotation %s", t.Tenant, v.Argument), "annotate it or an ancestor, or leave it out of the audience")
	case v.Kind == Generated:
		return generate(s.seed, v.Argument, t.Tenant, t.Epoch), nil
	case v.Kind == Parent && t.Parent == "":
		return lacks(fmt.Sprintf("Tenant %q has no parent", t.Tenant), "leave it out of the audience")
	case v.Kind == Parent:
		return t.Parent, nil
	case !t.Labels.Has(v.Argument):
		return lacks(fmt.Sprintf("Tenant %q has no label %s", t.Tenant, v.Argument), "label it or an ancestor, or leave it out of the audience")
	default:
		return t.Labels.Get(v.Argument), nil
	}
}

// Render returns the template as a target gets it. An error is worded to follow the copy's name, and quotes no value.
func (s *Substitution) Render(template object.Template, t Inputs) (object.Template, error) {
	values, contentGrows, metadataGrows := make([]string, len(s.Tokens)), 0, 0
	for i, token := range s.Tokens {
		var err error
		values[i], err = s.valueOf(token.Variable, t)
		if err != nil {
			return template, err
		}
		contentGrows += s.inContent[i] * (len(values[i]) - len(token.Text))
		metadataGrows += s.inMetadata[i] * (len(values[i]) - len(token.Text))
	}
	if err := s.checkSize(template, contentGrows, metadataGrows); err != nil {
		return template, err
	}
	content, err := mapContent(template.Content, func(text string) string { return replace(s, text, values) })
	if err != nil {
		return template, text.Cause("cannot be made: %s once the tokens are replaced", err).WithRemedy("make them differ by more than a token")
	}
	if len(s.labels)+len(s.annotations)+len(template.PullSecrets) == 0 {
		template.Content = content
		template.Sum = s.kind.Sum(content)
		template.Size += contentGrows
		return template, nil
	}
	meta := template.Clone()
	for _, key := range s.labels {
		meta.Labels[key] = replace(s, meta.Labels[key], values)
	}
	for _, key := range s.annotations {
		meta.Annotations[key] = replace(s, meta.Annotations[key], values)
	}
	var pullSecrets []string
	for _, name := range template.PullSecrets {
		pullSecrets = append(pullSecrets, replace(s, name, values))
	}
	object.SetList(meta.Annotations, v1alpha1.AnnotationSetPullSecrets, pullSecrets)
	rendered := object.NewTemplate(s.kind, meta, content)
	rendered.PullSecrets = pullSecrets
	return rendered, nil
}

// checkSize refuses a copy that the API server would not store. It works from the number of tokens, so that a copy
// which is too large is never built.
func (s *Substitution) checkSize(template object.Template, contentGrows, metadataGrows int) error {
	size, limit := s.contentSize+contentGrows, maxObject
	if s.kind.HasKeys() {
		limit = maxData
		for _, key := range template.Content.Keys() {
			size -= len(key)
		}
	}
	if metadata := template.Size - s.contentSize + metadataGrows; metadataGrows > 0 && metadata > maxMetadata {
		size, limit = metadata, maxMetadata
	}
	if size > limit {
		return text.Cause("would have %d bytes once the tokens are replaced, and the API server takes %d", size, limit).WithRemedy("make the source smaller")
	}
	return nil
}
