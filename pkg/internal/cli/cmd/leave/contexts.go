package leave

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const (
	// searchTimeout is how long a context that the user has not named may take to say where it leads.
	searchTimeout  = 5 * time.Second
	requestTimeout = 30 * time.Second
)

// login is the user's own way into a cluster.
type login struct {
	*kube.Client
	// objects reads the account and the guards, whose kinds Client does not know.
	objects             client.Reader
	context, clusterUID string
}

// contexts is the kubeconfig in which to look for the member.
type contexts struct{ *clientcmdapi.Config }

func loadContexts(path string) (contexts, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = path
	config, err := rules.Load()
	if err != nil {
		return contexts{}, fmt.Errorf("no usable kubeconfig for the member: %w", err)
	}
	return contexts{config}, nil
}

func (c contexts) names() []string { return slices.Sorted(maps.Keys(c.Contexts)) }

// open logs in through one context, and reads which cluster that is.
func (c contexts) open(ctx context.Context, name string) (*login, error) {
	if c.Contexts[name] == nil {
		return nil, fmt.Errorf("there is no context %q%s", name, text.Suggest(name, c.names()))
	}
	l := &login{context: name}
	if err := l.connect(ctx, clientcmd.NewNonInteractiveClientConfig(*c.Config, name, &clientcmd.ConfigOverrides{}, nil)); err != nil {
		return nil, fmt.Errorf("the context %q cannot be used: %w", name, err)
	}
	return l, nil
}

func (l *login) connect(ctx context.Context, chosen clientcmd.ClientConfig) error {
	config, err := chosen.ClientConfig()
	if err != nil {
		return err
	}
	config.QPS, config.Timeout, config.WarningHandler = -1, requestTimeout, rest.NoWarnings{}
	if l.Client, err = kube.New(config); err != nil {
		return err
	}
	if l.objects, err = client.New(config, client.Options{}); err != nil {
		return err
	}
	l.clusterUID, err = l.ClusterUID(ctx)
	return err
}

// search returns a login to one of the clusters, and prefers an administrator's. It tries the context of the member's
// name first, and then those with the server that the hub uses, so that it seldom has to log in anywhere else.
func (c contexts) search(ctx context.Context, member, server string, clusterUIDs []string) (*login, error) {
	rank := func(name string) int {
		switch cluster := c.Clusters[c.Contexts[name].Cluster]; {
		case name == member:
			return 0
		case cluster != nil && cluster.Server == server:
			return 1
		default:
			return 2
		}
	}
	var lesser *login
	why := errors.New("no context of the kubeconfig leads to it")
	for _, name := range slices.SortedStableFunc(slices.Values(c.names()), func(a, b string) int { return cmp.Compare(rank(a), rank(b)) }) {
		attempt, cancel := context.WithTimeout(ctx, searchTimeout)
		l, err := c.open(attempt, name)
		leadsThere := err == nil && slices.Contains(clusterUIDs, l.clusterUID)
		administrator := leadsThere && l.mayDeleteRoles(attempt)
		cancel()
		switch {
		case administrator:
			return l, nil
		case leadsThere:
			lesser = cmp.Or(lesser, l)
		case name == member:
			why = cmp.Or(err, fmt.Errorf("the context %q leads to another cluster", name))
		}
	}
	if lesser != nil {
		return lesser, nil // The dry run names the right that it lacks.
	}
	return nil, cmp.Or(ctx.Err(), why)
}

func (l *login) mayDeleteRoles(ctx context.Context) bool {
	review, err := l.Reviews.Create(ctx, &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "delete", Group: rbacv1.GroupName, Resource: "clusterroles"},
	}})
	return err == nil && review.Status.Allowed
}
