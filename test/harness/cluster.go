package harness

import (
	"context"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// Cluster is a control plane that one test has to itself, as one user sees it.
type Cluster struct {
	T     *testing.T
	Plane *controlplane.Plane
	// Config, Client and the file Kubeconfig have the user's credentials. The user is an administrator, unless the Cluster came
	// from As, AsServiceAccount or Through.
	Config     *rest.Config
	Client     client.WithWatch
	Kubeconfig string

	// extraWait is added to the time limit of each wait.
	extraWait time.Duration
}

// NewCluster lends the test an empty cluster with Allotment's CRDs. Whatever the test creates is removed afterwards, and the next
// test gets the same cluster. So a test needs NewFreshCluster if it stops a server, or if it changes objects other than namespaces
// that were there before it. The controllers are added to those that kube-controller-manager runs.
func NewCluster(t *testing.T, controllers ...string) *Cluster {
	t.Helper()
	return asAdministrator(t, planes.lease(t, controllers))
}

// NewFreshCluster starts a control plane for this test alone, which costs seconds.
func NewFreshCluster(t *testing.T, options controlplane.Options) *Cluster {
	t.Helper()
	activeSlots.acquire(t)
	options.Frugal = isFrugal()
	plane, err := controlplane.Start(t.Context(), options)
	Must(t, err)
	t.Cleanup(plane.Stop)
	return asAdministrator(t, plane)
}

func asAdministrator(t *testing.T, plane *controlplane.Plane) *Cluster {
	t.Helper()
	return &Cluster{T: t, Plane: plane, Config: plane.Config, Client: plane.Client, Kubeconfig: plane.Kubeconfig}
}

// As returns the cluster as another user sees it, with what RBAC grants them.
func (c *Cluster) As(user string, groups ...string) *Cluster {
	c.T.Helper()
	config, err := c.Plane.User(user, groups...)
	c.Must(err)
	return c.Through(config)
}

// AsServiceAccount returns the cluster as an existing ServiceAccount sees it.
func (c *Cluster) AsServiceAccount(namespace, name string) *Cluster {
	c.T.Helper()
	config, err := c.Plane.ServiceAccount(c.Context(), namespace, name)
	c.Must(err)
	return c.Through(config)
}

// Through returns the cluster as reached with config, such as a Proxy's.
func (c *Cluster) Through(config *rest.Config) *Cluster {
	c.T.Helper()
	api, err := controlplane.NewClient(config)
	c.Must(err)
	kubeconfig, err := c.Plane.WriteKubeconfig(config)
	c.Must(err)
	return &Cluster{T: c.T, Plane: c.Plane, Config: config, Client: api, Kubeconfig: kubeconfig, extraWait: c.extraWait}
}

// May asks the API server what the cluster's user may do.
func (c *Cluster) May(verb, group, resource, namespace string) bool {
	c.T.Helper()
	review := &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: verb, Group: group, Resource: resource, Namespace: namespace},
	}}
	c.Create(review)
	return review.Status.Allowed
}

// Context is the test's context, except that it is not cancelled when the test ends, so clean-up functions can use it.
func (c *Cluster) Context() context.Context { return context.WithoutCancel(c.T.Context()) }

// Must ends the test if err is not nil.
func (c *Cluster) Must(err error) {
	c.T.Helper()
	Must(c.T, err)
}

// Create creates the objects in order, and fills in what the server added.
func (c *Cluster) Create(objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		c.Must(c.Client.Create(c.Context(), object))
	}
}

// Delete asks for the objects to be deleted, and does not wait for them to go.
func (c *Cluster) Delete(objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		c.Must(c.Client.Delete(c.Context(), object))
	}
}

// Get reads the object of that name into object.
func (c *Cluster) Get(object client.Object) {
	c.T.Helper()
	c.Must(c.read(object))
}

func (c *Cluster) read(object client.Object) error {
	return c.Client.Get(c.Context(), client.ObjectKeyFromObject(object), object)
}

// Exists reads the object of that name into object, if there is one.
func (c *Cluster) Exists(object client.Object) bool {
	c.T.Helper()
	err := c.read(object)
	c.Must(client.IgnoreNotFound(err))
	return err == nil
}

// List reads objects into list.
func (c *Cluster) List(list client.ObjectList, options ...client.ListOption) {
	c.T.Helper()
	c.Must(c.Client.List(c.Context(), list, options...))
}

// Edit reads object afresh, lets change alter it, and writes it back.
func (c *Cluster) Edit(object client.Object, change func()) {
	c.T.Helper()
	backoff := retry.DefaultRetry
	backoff.Steps = 50
	c.Must(retry.RetryOnConflict(backoff, func() error {
		if err := c.read(object); err != nil {
			return err
		}
		change()
		return c.Client.Update(c.Context(), object)
	}))
}

// Label changes labels as kubectl does: "key=value" sets one and "key-" removes it.
func (c *Cluster) Label(object client.Object, changes ...string) {
	c.T.Helper()
	c.Edit(object, func() { Labelled(object, changes...) })
}

// Annotate changes annotations as Label does labels.
func (c *Cluster) Annotate(object client.Object, changes ...string) {
	c.T.Helper()
	c.Edit(object, func() { Annotated(object, changes...) })
}

// Withdraw removes the role label from a source, so that it is no longer shared.
func (c *Cluster) Withdraw(object client.Object) {
	c.T.Helper()
	c.Label(object, v1alpha1.LabelRole+"-")
}

// AssertUnchanged fails the test if an object was written or deleted since it was last read.
func (c *Cluster) AssertUnchanged(objects ...client.Object) {
	c.T.Helper()
	for _, before := range objects {
		now := before.DeepCopyObject().(client.Object)
		if !c.Exists(now) {
			c.T.Errorf("%s is gone", describe(before))
		} else if now.GetResourceVersion() != before.GetResourceVersion() {
			c.T.Errorf("%s was written:\nbefore: %+v\nnow:    %+v", describe(before), before, now)
		}
	}
}

// AssertUnowned reads the objects. It fails the test if one is being deleted, or has an owner whose deletion would take it along.
func (c *Cluster) AssertUnowned(objects ...client.Object) {
	c.T.Helper()
	for _, object := range objects {
		c.Get(object)
		if len(object.GetOwnerReferences()) > 0 || object.GetDeletionTimestamp() != nil {
			c.T.Errorf("%s is owned or being deleted: %+v", describe(object), object)
		}
	}
}

// Rotate gives a Secret a new Value under the key "token".
func (c *Cluster) Rotate(source *corev1.Secret) {
	c.T.Helper()
	c.Edit(source, func() { source.Data["token"] = []byte(Value()) })
}
