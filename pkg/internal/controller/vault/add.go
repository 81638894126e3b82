// Package vault reconciles VaultSecrets. It writes garden Secrets and knows
// nothing of tenants, beyond asking a Delivery whether they have been served.
package vault

import (
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Options configure the controller.
type Options struct {
	// Garden is the one namespace in which VaultSecrets are honoured.
	Garden string
	// IsSource says whether a garden Secret gets a Delivery. By default, one with the default role label does.
	IsSource func(metav1.Object) bool
}

// Add has the manager run the controller while it leads. It leaves the manager's cache and scheme alone.
func Add(mgr manager.Manager, opts Options) error {
	if opts.Garden == "" {
		return errors.New("the Vault controller needs the garden's name")
	}
	if opts.IsSource == nil {
		opts.IsSource = func(o metav1.Object) bool {
			_, ok := o.GetLabels()[v1alpha1.LabelRole]
			return ok
		}
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(corev1.AddToScheme(scheme), authenticationv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return err
	}
	// Lanes bound the load. A request that hung, or queued behind a rate limit, would cost a lease its renewal.
	config := rest.CopyConfig(mgr.GetConfig())
	config.QPS, config.RateLimiter, config.Timeout = -1, nil, 30*time.Second
	kube, err := client.New(config, client.Options{Mapper: mgr.GetRESTMapper(), Scheme: scheme, FieldOwner: "allotment-vault"})
	if err != nil {
		return fmt.Errorf("making the Vault controller's client: %w", err)
	}
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return fmt.Errorf("making the Vault controller's watcher: %w", err)
	}
	for _, collector := range collectors() {
		err := metrics.Registry.Register(collector)
		if err != nil && !errors.As(err, &prometheus.AlreadyRegisteredError{}) {
			return fmt.Errorf("registering the Vault metrics: %w", err)
		}
	}
	return mgr.Add(&runner{
		log:     mgr.GetLogger().WithName("vault"),
		watcher: watcher,
		reconciler: &reconciler{
			Options: opts,
			kube:    kube,
			events:  mgr.GetEventRecorder("allotment"),
		},
	})
}
