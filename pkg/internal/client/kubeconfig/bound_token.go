package kubeconfig

import (
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/types"
)

// AnchorPrefix starts the name of an anchor, which is the empty Secret in a member to which one hub's tokens are bound.
// Deleting it ends those tokens, and no other hub's.
const AnchorPrefix = "allotment-hub-anchor-"

// The API server refuses a request for a token with a lifetime outside these limits.
const (
	MinTokenTTL = 10 * time.Minute
	MaxTokenTTL = (1 << 32) * time.Second
)

// BoundToken is what a token from `allotment join --token-ttl` says of itself.
type BoundToken struct {
	Namespace, Account string
	Anchor             string
	AnchorUID          types.UID
	// Issued and Expires are by the member's clock.
	Issued, Expires time.Time
	// TTL is the lifetime to ask for at a renewal. The server may grant less.
	TTL time.Duration
}

// signingAlgorithms are those with which Kubernetes signs a ServiceAccount's token.
var signingAlgorithms = []jose.SignatureAlgorithm{jose.RS256, jose.ES256, jose.ES384, jose.ES512}

// ReadBoundToken returns false for any token that is not bound to an anchor, since such a token is somebody else's to
// renew. It does not check the signature; the member does. ttl is the annotation token-ttl. If that is lost or
// unusable, the token is renewed for as long as it was granted.
func ReadBoundToken(token, ttl string) (BoundToken, bool) {
	type reference struct {
		Name string    `json:"name"`
		UID  types.UID `json:"uid"`
	}
	var claims struct {
		jwt.Claims
		Kubernetes struct {
			Namespace string    `json:"namespace"`
			Account   reference `json:"serviceaccount"`
			Secret    reference `json:"secret"`
		} `json:"kubernetes.io"`
	}
	signed, err := jwt.ParseSigned(token, signingAlgorithms)
	if err != nil || signed.UnsafeClaimsWithoutVerification(&claims) != nil {
		return BoundToken{}, false
	}
	about := claims.Kubernetes
	if claims.IssuedAt == nil || claims.Expiry == nil || !strings.HasPrefix(about.Secret.Name, AnchorPrefix) {
		return BoundToken{}, false
	}
	t := BoundToken{
		Namespace: about.Namespace, Account: about.Account.Name, Anchor: about.Secret.Name, AnchorUID: about.Secret.UID,
		Issued: claims.IssuedAt.Time(), Expires: claims.Expiry.Time(),
	}
	if t.TTL, err = time.ParseDuration(ttl); err != nil || t.TTL < MinTokenTTL || t.TTL > MaxTokenTTL {
		t.TTL = max(t.Lifetime(), MinTokenTTL)
	}
	return t, true
}

// Lifetime is what the server has granted.
func (t BoundToken) Lifetime() time.Duration { return t.Expires.Sub(t.Issued) }

// RenewAfter is the age at which the token is due. The rest of its life is how long an outage may last, since only a
// valid token can ask for its successor.
func (t BoundToken) RenewAfter() time.Duration { return t.Lifetime() / 3 }

// TokenRequest asks for a token that is bound to an anchor.
func TokenRequest(anchor string, uid types.UID, ttl time.Duration) authenticationv1.TokenRequestSpec {
	return authenticationv1.TokenRequestSpec{
		ExpirationSeconds: new(int64(ttl / time.Second)),
		BoundObjectRef:    &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: "Secret", Name: anchor, UID: uid},
	}
}
