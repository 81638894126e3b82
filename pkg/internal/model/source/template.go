package source

import (
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// template builds what a share's copies have in common. keys is nil for a share with all keys.
// The metadata is built once and used by all shares, because it may be large.
func (p *parser) template(keys map[string]string) object.Template {
	whole := keys == nil
	t, built := p.templates[whole]
	if !built {
		pullSecrets := p.passedPullSecrets()
		t = object.NewTemplate(p.source.Kind, p.copyMetadata(whole, pullSecrets), p.content)
		t.PullSecrets = pullSecrets
		p.templates[whole] = t
	}
	if !whole {
		t.Content = p.content.Select(keys)
		t.Sum = p.source.Kind.Sum(t.Content)
	}
	return t
}

func (p *parser) copyMetadata(whole bool, pullSecrets []string) object.Metadata {
	meta := object.Metadata{Labels: p.passedOn(p.meta.Labels), Annotations: map[string]string{}}
	// An annotation may quote a key that a share leaves out, so only whole copies get annotations.
	if whole {
		meta.Annotations = p.passedOn(p.meta.Annotations)
	}
	meta.Labels[p.rules.RoleLabel] = p.source.Role
	meta.RecordKeys()

	meta.Labels[v1alpha1.LabelCopy] = "true"
	meta.Annotations[v1alpha1.AnnotationSource] = p.source.Path()
	var policy []string
	if p.source.Protected {
		policy = append(policy, object.PolicyProtected)
	}
	if p.source.Required {
		policy = append(policy, object.PolicyRequired)
	}
	if p.source.Retain {
		policy = append(policy, object.PolicyRetain)
	}
	object.SetList(meta.Annotations, v1alpha1.AnnotationCopyPolicy, policy)
	object.SetList(meta.Annotations, v1alpha1.AnnotationPulledBy, p.pulledBy)
	object.SetList(meta.Annotations, v1alpha1.AnnotationSetPullSecrets, pullSecrets)
	return meta
}
