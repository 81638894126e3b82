package history

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

const (
	// EpochsName is the Secret that has the history of epochs.
	EpochsName = "allotment-epochs"
	epochsKey  = "epochs.json"
)

// ReadEpochs returns the history of epochs as it applies to the garden with this UID. stored is the Secret that has it,
// or nil if there is none yet.
func ReadEpochs(ctx context.Context, hub *kube.Client, rules *settings.Rules, garden types.UID) (all epochs.History, stored *corev1.Secret, err error) {
	stored, err = hub.Secrets.Get(ctx, rules.Garden, EpochsName)
	if err != nil {
		return all.ForGarden(garden), nil, client.IgnoreNotFound(err)
	}
	err = json.Unmarshal(stored.Data[epochsKey], &all)
	if err != nil || stored.Type != v1alpha1.SecretTypeHistory {
		return epochs.History{}, nil, fmt.Errorf("the Secret %s/%s is not a book of epochs that can be read; restore it, or delete it", rules.Garden, EpochsName)
	}
	return all.ForGarden(garden), stored, nil
}

// WriteEpochs stores the history of epochs in place of the Secret that was read, which may be nil.
func WriteEpochs(ctx context.Context, hub *kube.Client, rules *settings.Rules, all epochs.History, read *corev1.Secret) error {
	encoded, _ := json.Marshal(all) // Strings and numbers always encode.
	return write(ctx, hub, rules, EpochsName, read, map[string][]byte{epochsKey: encoded})
}
