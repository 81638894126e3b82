package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// writeVaultSecrets gives each VaultSecret that the files change the Secret that it would have. Vault is not asked.
func (s *applier) writeVaultSecrets(ctx context.Context, all []*manifestChange) error {
	for _, c := range all {
		vs, is := c.result.(*v1alpha1.VaultSecret)
		if !is || c.action == decide.None {
			continue
		}
		live, err := s.liveSecret(ctx, vs.Namespace, vs.Name)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", c.Where, c.label(), err)
		}
		old, _ := c.old.(*v1alpha1.VaultSecret)
		unknown := live == nil || old == nil || !readsTheSame(old, vs)
		secret, problem := vaultspec.Preview(s.World.Rules.Garden, vs, live, expectedData(vs, live, unknown))
		s.NoteProblem(cluster.Hub, vs.Namespace, problem)
		if problem.IsSet() {
			continue
		}
		if unknown {
			s.MarkUnknown(object.KeyOf(kinds.Secrets, secret), "Vault was not asked")
			s.NoteNotJudged(c.Where, c.label(), "the keys and values in Vault, which was not asked")
		}
		if kind, copied := s.World.Kinds[kinds.Secrets]; copied {
			s.SetObject(kind, secret)
		}
	}
	return nil
}

func readsTheSame(a, b *v1alpha1.VaultSecret) bool {
	return a.Spec.Address == b.Spec.Address && a.Spec.VaultNamespace == b.Spec.VaultNamespace && a.Spec.Path == b.Spec.Path &&
		slices.Equal(a.Spec.Template.DecodeBase64, b.Spec.Template.DecodeBase64) && ptr.Equal(a.Spec.Template.DockerConfig, b.Spec.Template.DockerConfig) &&
		a.Annotations[v1alpha1.AnnotationRefresh] == b.Annotations[v1alpha1.AnnotationRefresh]
}

// expectedData returns the data to assume for Vault's answer. If that is unknown, we expect new values under the
// Secret's present keys, and under the keys that the template shares.
func expectedData(vs *v1alpha1.VaultSecret, live *corev1.Secret, unknown bool) map[string][]byte {
	data := map[string][]byte{}
	if live != nil {
		maps.Copy(data, live.Data)
	}
	if unknown {
		for _, key := range source.NamedKeys(vs.Spec.Template.Annotations) {
			data[key] = nil
		}
		if len(data) == 0 {
			data[unknownKey] = nil
		}
		if vs.Spec.Template.Type == v1alpha1.SecretTypeSeeded {
			data[v1alpha1.SeedKey] = nil
		}
		for key := range data {
			data[key] = placeholder(vs.Spec.Template.Annotations)
		}
	}
	return data
}

// liveSecret returns nil for a Secret that is absent or pruned, and for one outside the garden, where no VaultSecret writes.
func (s *applier) liveSecret(ctx context.Context, namespace, name string) (live *corev1.Secret, err error) {
	if namespace == s.World.Rules.Garden && !s.IsDeleted(secretKey(namespace, name)) {
		live, err = s.storedSecret(ctx, namespace, name)
	}
	return live, err
}

func (s *applier) removeVaultSecret(ctx context.Context, impact *simulate.Impact, namespace, name string) error {
	live, err := s.liveSecret(ctx, namespace, name)
	if live != nil && vaultspec.Owns(live) {
		impact.AddDetail("its Secret is deleted, and any lease is revoked once no copy has it")
		s.DeleteObject(object.KeyOf(kinds.Secrets, live))
	}
	return err
}
