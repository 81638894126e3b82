package kubeconfig

import (
	"reflect"
	"sync/atomic"

	"golang.org/x/oauth2"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/transport"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Login is a client whose token can be replaced while its watches go on.
type Login struct {
	Client *kube.Client
	route  route
	// token is nil unless a token is the kubeconfig's credential.
	token *swappableToken
}

// route is all that a kubeconfig says about how to reach a cluster, except for the token and the names of its entries.
type route struct {
	cluster clientcmdapi.Cluster
	user    clientcmdapi.AuthInfo
}

func routeOf(config *clientcmdapi.Config) (_ route, token string) {
	cluster, user := current(config)
	r := route{*cluster, *user}
	r.user.Token = ""
	// Tools keep notes of their own in extensions, such as the time of their last write.
	r.user.Extensions = nil
	if r.user.Exec == nil {
		r.cluster.Extensions = nil
	}
	return r, user.Token
}

type swappableToken struct{ atomic.Pointer[oauth2.Token] }

// Token implements oauth2.TokenSource.
func (t *swappableToken) Token() (*oauth2.Token, error) { return t.Load(), nil }

// NewLogin makes a client from a kubeconfig's current context, or its only one. It sends no request.
func NewLogin(data []byte, allowUnsafe bool) (*Login, condition.Condition) {
	const tryIt = "give it to kubectl as --kubeconfig, which says why"
	config, problem := parse(data)
	if problem.IsSet() {
		return nil, problem
	}
	if field := unsafeField(config); field != "" && !allowUnsafe {
		return nil, condition.New(v1alpha1.ReasonKubeconfigRefused,
			"The kubeconfig uses %s, which would run a program or read a file of the controller's", field).
			WithRemedy("embed the credential, or pass --allow-unsafe-kubeconfigs")
	}
	rest, err := clientcmd.NewNonInteractiveClientConfig(*config, config.CurrentContext, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, invalid("is incomplete or contradicts itself", tryIt)
	}
	login := &Login{}
	login.route, _ = routeOf(config)
	// client-go leaves the token out for a server without TLS, and has rules of its own for a token beside another credential.
	tokenAlone := rest.BearerToken != "" && rest.BearerTokenFile == "" && rest.ExecProvider == nil && rest.AuthProvider == nil
	if tokenAlone {
		login.token = &swappableToken{}
		login.token.Store(&oauth2.Token{AccessToken: rest.BearerToken})
		rest.BearerToken = ""
		rest.Wrap(transport.TokenSourceWrapTransport(login.token))
	}
	if login.Client, err = kube.New(rest); err != nil {
		return nil, invalid("has a server address, certificate or key that cannot be used", tryIt)
	}
	return login, condition.Condition{}
}

// SwapToken has all later requests use the token of another kubeconfig. It returns false, and changes nothing, if that
// kubeconfig differs in more than its token.
func (l *Login) SwapToken(data []byte) bool {
	config, problem := parse(data)
	if problem.IsSet() || l.token == nil {
		return false
	}
	next, token := routeOf(config)
	if token == "" || !reflect.DeepEqual(next, l.route) {
		return false
	}
	l.token.Store(&oauth2.Token{AccessToken: token})
	return true
}

// Token returns the token that requests carry, or "" if the login has another credential.
func (l *Login) Token() string {
	if l.token == nil {
		return ""
	}
	return l.token.Load().AccessToken
}
