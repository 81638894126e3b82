package renew

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/decide/expiry"
)

type renewal struct {
	Subtenant  string `json:"subtenant"`
	RenewedAt  string `json:"renewedAt"`
	HadExpired bool   `json:"hadExpired,omitempty"`
	// Seen says that the controller has reported. ExpiresAt is then absent only for a tenant that does not expire.
	Seen      bool         `json:"seen"`
	ExpiresAt *metav1.Time `json:"expiresAt,omitempty"`
	// ExpiresWith is the Subtenant of a tenant above this one that ends first.
	ExpiresWith string `json:"expiresWith,omitempty"`
}

func (r renewal) Print(c *console.Console) {
	switch {
	case !r.Seen:
		c.Say(console.Plain, "Renewed Subtenant %s.", r.Subtenant)
	case r.ExpiresAt == nil:
		c.Say(console.Plain, "Renewed Subtenant %s, which does not expire at present.", r.Subtenant)
	default:
		c.Say(console.Plain, "Renewed Subtenant %s until %s.", r.Subtenant, r.ExpiresAt.UTC().Format(time.RFC3339))
	}
	if namespace, name, nested := strings.Cut(r.ExpiresWith, "/"); nested {
		c.Say(console.Yellow, "It ends with Subtenant %s, which it stands in. To keep it longer, run `%s`.", r.ExpiresWith, expiry.RenewCommandFor(namespace, name))
	}
	if r.HadExpired {
		c.Say(console.Yellow, "It had expired, so its tenant is made again. Deploy again once it is Ready.")
	}
}
