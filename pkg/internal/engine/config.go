package engine

import (
	"fmt"

	"github.com/go-logr/logr"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// DefaultWriters is the default of --max-concurrent-writes.
const DefaultWriters = 48

// Config is all that the controller can be told.
type Config struct {
	settings.Settings
	Writers                int
	AllowUnsafeKubeconfigs bool
	// Unset names the flags that have been left out on purpose.
	Unset []string
	// AuditLog gets the record of grants and revocations. If it is not set, the manager's logger is used.
	AuditLog logr.Logger
}

// Compile checks the configuration, without asking the cluster.
func (c Config) Compile() (*settings.Rules, error) {
	const most = 1024
	if c.Writers < 1 || c.Writers > most {
		return nil, fmt.Errorf("--max-concurrent-writes %d is out of range; use 1 to %d", c.Writers, most)
	}
	return settings.NewRules(c.Settings)
}
