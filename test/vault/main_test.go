// Package vault_test has the stories of VaultSecret, against a real Vault and a real PostgreSQL: logins and tokens, KV values and
// templates, the renewal and revocation of leases, leases during a rotation, and mistakes in a spec.
package vault_test

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

func TestMain(m *testing.M) {
	vaults.Find()
	harness.Main(m)
}

type fields = vaults.Fields
