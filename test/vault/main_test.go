// Package vault_test tells the stories of VaultSecret, against a real Vault and a real PostgreSQL.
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
