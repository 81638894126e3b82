package run

import (
	"testing"

	"go.uber.org/zap/zapcore"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
)

func TestLogLevelNeverReachesRequestBodies(t *testing.T) {
	logger := options{logging: zap.Options{Level: zapcore.Level(-10)}}.logger()
	if !logger.V(7).Enabled() || logger.V(8).Enabled() {
		t.Error("want level 7 logged, and not level 8")
	}
}
