package engine

import (
	"context"
	"encoding/json"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/settings"
)

// publish writes the settings where the commands look for them. They can do without, so a failure stops nothing.
func publish(ctx context.Context, env loop.Env) error {
	encoded, err := json.Marshal(env.View.Rules().Settings)
	if err != nil {
		return err
	}
	for tries := observe.Backoff(0); ; tries++ {
		err := store(ctx, env, string(encoded))
		if err != nil && tries == 0 && ctx.Err() == nil {
			logr.FromContextOrDiscard(ctx).Error(err, "Cannot publish the settings; the commands will need flags")
		}
		if err == nil || apierrors.IsForbidden(err) || !observe.Sleep(ctx, tries.Delay()) {
			return nil
		}
	}
}

func store(ctx context.Context, env loop.Env, encoded string) error {
	cm, err := env.Client.ConfigMaps.Get(ctx, settings.Namespace, settings.Name)
	data := map[string]string{settings.Key: encoded}
	switch {
	case apierrors.IsNotFound(err):
		_, err = env.Client.ConfigMaps.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: settings.Namespace, Name: settings.Name}, Data: data})
	case err == nil && cm.Data[settings.Key] != encoded:
		cm.Data = data
		_, err = env.Client.ConfigMaps.Update(ctx, cm)
	}
	return err
}
