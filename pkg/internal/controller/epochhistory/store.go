package epochhistory

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// Store keeps the history.
type Store interface {
	// Read returns a nil Secret, and an empty history, if none is stored.
	Read(ctx context.Context, garden types.UID) (epochs.History, *corev1.Secret, error)
	// Write replaces the Secret that was read, and fails if that has changed since.
	Write(ctx context.Context, recorded epochs.History, read *corev1.Secret) error
}

// GardenStore keeps the history in the garden.
type GardenStore struct {
	Hub   *kube.Client
	Rules *settings.Rules
}

func (s GardenStore) Read(ctx context.Context, garden types.UID) (epochs.History, *corev1.Secret, error) {
	return history.ReadEpochs(ctx, s.Hub, s.Rules, garden)
}

func (s GardenStore) Write(ctx context.Context, recorded epochs.History, read *corev1.Secret) error {
	return history.WriteEpochs(ctx, s.Hub, s.Rules, recorded, read)
}
