package run

import (
	"github.com/go-logr/logr"
	uberzap "go.uber.org/zap"
	"go.uber.org/zap/zapcore"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
)

func (o options) logger() logr.Logger {
	// From level 8 on, client-go logs the bodies of requests, and so the content of Secrets.
	const mostVerbose = zapcore.Level(-7)
	if o.logging.Level != nil && o.logging.Level.Enabled(mostVerbose) {
		o.logging.Level = uberzap.NewAtomicLevelAt(mostVerbose)
	}
	return zap.New(zap.UseFlagOptions(&o.logging))
}

// unsampledLogger returns the logger for the audit log, which must lose no line. controller-runtime drops lines in a
// burst, unless the level is at least this verbose.
func (o options) unsampledLogger() logr.Logger {
	o.logging.Level = zapcore.Level(-2)
	return o.logger()
}
