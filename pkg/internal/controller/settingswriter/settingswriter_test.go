package settingswriter

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

// fixture stands in for the ConfigMap and for a second controller.
type fixture struct {
	basetest.Calls
	stored        map[string]string
	secondRunning bool
	writer        *Writer
	stopped       chan error
}

// start runs a writer with the default settings until it has nothing more to do.
func (f *fixture) start(t *testing.T) {
	t.Helper()
	f.writer = New(Config{Settings: settings.Default(), ConfigMaps: f, SecondController: f})
	f.stopped = make(chan error, 1)
	go func() { f.stopped <- f.writer.Start(t.Context()) }()
	synctest.Wait()
}

func (f *fixture) isCleared() bool {
	select {
	case <-f.writer.Cleared():
		return true
	default:
		return false
	}
}

func (f *fixture) IsRunning(context.Context) (bool, error) { return f.secondRunning, f.Add("probe") }

func (f *fixture) Get(context.Context, string, string) (*corev1.ConfigMap, error) {
	err := f.Add("get")
	if err == nil && f.stored == nil {
		err = basetest.ErrNotFound
	}
	return &corev1.ConfigMap{Data: f.stored}, err
}

func (f *fixture) Create(_ context.Context, cm *corev1.ConfigMap) (*corev1.ConfigMap, error) {
	return cm, f.Add("create")
}

func (f *fixture) Update(_ context.Context, cm *corev1.ConfigMap) (*corev1.ConfigMap, error) {
	return cm, f.Add("update")
}

var inOrchard = map[string]string{settings.Key: `{"gardenNamespace": "orchard"}`}

func TestWhatIsWrittenAtTheStart(t *testing.T) {
	same, _ := settings.Default().Encode()
	for name, c := range map[string]struct {
		stored        map[string]string
		secondRunning bool
		calls         []string
	}{
		"the first run":                   {nil, false, []string{"get", "create"}},
		"the same settings":               {same, false, []string{"get"}},
		"other flags":                     {map[string]string{settings.Key: `{"gardenNamespace": "garden"}`}, false, []string{"get", "update"}},
		"a damaged ConfigMap":             {map[string]string{settings.Key: "{"}, false, []string{"get", "update"}},
		"no garden, so the default one":   {map[string]string{settings.Key: "{}"}, false, []string{"get", "update"}},
		"another garden, which has ended": {inOrchard, false, []string{"get", "probe", "update"}},
		"another garden, still running":   {inOrchard, true, []string{"get", "probe"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			f := &fixture{stored: c.stored, secondRunning: c.secondRunning}
			f.start(t)
			f.Expect(t, c.calls...)
			if stopped := len(f.stopped) > 0; stopped != c.secondRunning || f.isCleared() == stopped {
				t.Errorf("%s: stopped = %t, cleared = %t", name, stopped, f.isCleared())
			}
		})
	}
}

func TestFailureHoldsNothingUpAndIsRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{}
		f.Fail("get", basetest.ErrInternal)
		f.start(t)
		if !f.isCleared() {
			t.Error("the controller waits for the settings")
		}
		f.Fail("get", nil)
		time.Sleep(time.Hour)
		f.Expect(t, "get", "get", "create")
	})
}

func TestRecheckFindsAControllerThatStartedAtTheSameTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{secondRunning: true}
		f.start(t)
		f.stored = inOrchard
		f.writer.Recheck()
		time.Sleep(recheckGap - time.Second)
		f.Expect(t, "get", "create")
		if err := <-f.stopped; !errors.Is(err, errSecondController) {
			t.Errorf("got the error %v", err)
		}
	})
}
