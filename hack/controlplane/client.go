package controlplane

import (
	"sync"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Scheme knows the built-in kinds, CRDs and Allotment's kinds.
var Scheme = newScheme()

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		panic(err)
	}
	return scheme
}

// setLogger runs once, since setting the logger from two goroutines is a race.
var setLogger sync.Once

// NewClient returns an uncached client for the kinds in Scheme.
func NewClient(config *rest.Config) (client.WithWatch, error) {
	// Without a logger, controller-runtime prints a stack trace. If the caller has set one already, that one stays.
	setLogger.Do(func() { log.SetLogger(logr.Discard()) })
	return client.NewWithWatch(config, client.Options{Scheme: Scheme})
}
