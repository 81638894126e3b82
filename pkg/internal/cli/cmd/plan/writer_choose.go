package plan

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/input"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// sourcesInPlay has what shows that a secretWriter has to do with a source, even if its template has no role label.
type sourcesInPlay struct {
	// keys are the live sources, and the Secrets in the files that have the role label.
	keys   sets.Set[object.Key]
	owners sets.Set[owner]
}

func (s *applier) sourcesInPlay(req request) sourcesInPlay {
	found := sourcesInPlay{sets.KeySet(s.World.Sources.ByKey), sets.KeySet(s.owned)}
	for _, m := range req.Manifests {
		if _, hasRole := m.GetLabels()[s.World.Rules.RoleLabel]; hasRole && m.GroupVersionKind() == corev1.SchemeGroupVersion.WithKind("Secret") {
			found.keys.Insert(secretKey(cmp.Or(m.GetNamespace(), req.Namespace), m.GetName()))
		}
	}
	return found
}

// writerOfSource returns the kind of a manifest that is a secretWriter, if its Secret is or would be a source. For any
// other manifest it returns nil. That costs no request, and a mistake in such a manifest is not ours to report.
func (s *applier) writerOfSource(m input.Manifest, namespace string, inPlay sourcesInPlay) (*writerKind, error) {
	kind := writerKindOf(m.GroupVersionKind().GroupKind())
	if _, copied := s.World.Kinds[kinds.Secrets]; kind == nil || !copied {
		return nil, checkWriterSpelling(m.GroupVersionKind().GroupKind())
	}
	w, err := kind.read(m.Unstructured)
	namespace = cmp.Or(m.GetNamespace(), namespace)
	_, asksForRole := w.secretMetadata().Labels[s.World.Rules.RoleLabel]
	if asksForRole || inPlay.keys.Has(secretKey(namespace, w.secretName())) || inPlay.owners.Has(owner{kind.GroupKind, namespace, m.GetName()}) {
		return kind, err
	}
	return nil, nil //nolint:nilnil // A manifest that does not matter is no error.
}

// warnOfMisplacedRole is for a manifest that is not judged.
func (s *applier) warnOfMisplacedRole(m input.Manifest) {
	_, hasRole := m.GetLabels()[s.World.Rules.RoleLabel]
	if kind := writerKindOf(m.GroupVersionKind().GroupKind()); kind != nil && hasRole {
		s.Warn("%s has the label %s, but does not pass it on to its Secret; put it in %s.labels", labelOf(m.GetKind(), m), s.World.Rules.RoleLabel, kind.Template)
	}
}
