package gitops

import (
	"encoding/json"
	"os"
	"regexp"
	"testing"

	lua "github.com/yuin/gopher-lua"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

type health struct{ status, message string }

// healthOf runs the manual's health check on a Tenant. As in Argo CD, the script has no string or math library.
func healthOf(t *testing.T, tenant *v1alpha1.Tenant) health {
	t.Helper()
	page, err := os.ReadFile("../../docs/guides/gitops.md")
	harness.Must(t, err)
	var settings map[string]string
	harness.Must(t, yaml.Unmarshal(regexp.MustCompile("(?m)^resource.customizations[^`]*").Find(page), &settings))

	encoded, err := json.Marshal(tenant)
	harness.Must(t, err)
	var fields any
	harness.Must(t, json.Unmarshal(encoded, &fields))

	vm := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer vm.Close()
	lua.OpenBase(vm)
	lua.OpenTable(vm)
	vm.SetTop(0)
	vm.SetGlobal("obj", toLua(vm, fields))
	harness.Must(t, vm.DoString(settings["resource.customizations.health.allotment.dev_Tenant"]))
	result, ok := vm.Get(-1).(*lua.LTable)
	if !ok {
		t.Fatalf("the health check returns %v, want a table", vm.Get(-1))
	}
	return health{lua.LVAsString(result.RawGetString("status")), lua.LVAsString(result.RawGetString("message"))}
}

func toLua(vm *lua.LState, value any) lua.LValue {
	table := vm.NewTable()
	switch v := value.(type) {
	case map[string]any:
		for key, item := range v {
			table.RawSetString(key, toLua(vm, item))
		}
	case []any:
		for _, item := range v {
			table.Append(toLua(vm, item))
		}
	case string:
		return lua.LString(v)
	case float64:
		return lua.LNumber(v)
	case bool:
		return lua.LBool(v)
	default:
		return lua.LNil
	}
	return table
}

func TestArgoFailsASyncOnlyForReasonsThatNeedAPerson(t *testing.T) {
	t.Parallel()
	for want, reasons := range map[string][]string{
		"Healthy":   {v1alpha1.ReasonSynced},
		"Suspended": {v1alpha1.ReasonPaused},
		"Progressing": {
			v1alpha1.ReasonProvisioning, v1alpha1.ReasonNamespaceTerminating, v1alpha1.ReasonParentNotFound, v1alpha1.ReasonGardenNotFound,
			v1alpha1.ReasonCopyFailed, v1alpha1.ReasonMemberNotReady, v1alpha1.ReasonQuotaShort, v1alpha1.ReasonOverBudget, v1alpha1.ReasonUnobserved,
			"OfALaterVersion",
		},
		"Degraded": {
			v1alpha1.ReasonNamespaceConflict, v1alpha1.ReasonNamespaceInvalid, v1alpha1.ReasonParentCycle, v1alpha1.ReasonTooDeep,
			v1alpha1.ReasonCopyConflict, v1alpha1.ReasonLimitReached,
		},
	} {
		for _, reason := range reasons {
			tenant := harness.Tenant("shop")
			tenant.Generation, tenant.Status.ObservedGeneration = 2, 2
			tenant.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionReady, Reason: reason, Message: "why"}}
			if got := healthOf(t, tenant); got != (health{want, "why"}) {
				t.Errorf("%s gives %v, want %s with the message", reason, got, want)
			}
			tenant.Generation++
			if got := healthOf(t, tenant); got.status != "Progressing" {
				t.Errorf("%s of an earlier generation gives %v", reason, got)
			}
		}
	}
}

func TestArgosWaveOutlastsAChildThatComesBeforeItsParent(t *testing.T) {
	t.Parallel()
	g := harness.NewCluster(t).Garden()
	shop, taken := harness.Child("shop", "acme"), harness.Tenant("taken")
	assertHealth := func(tenant *v1alpha1.Tenant, status, message string) {
		t.Helper()
		g.Get(tenant)
		got := healthOf(t, tenant)
		harness.AssertContains(t, got.status+": "+got.message, status+": ", message)
	}
	g.Create(shop, harness.Namespace("tenant-taken"), taken)
	assertHealth(shop, "Progressing", "Waiting for Allotment")

	g.Start()
	assertHealth(shop, "Progressing", g.AwaitReason("shop", v1alpha1.ReasonParentNotFound))
	assertHealth(taken, "Degraded", g.AwaitReason("taken", v1alpha1.ReasonNamespaceConflict))
	g.Create(harness.Tenant("acme"))
	assertHealth(shop, "Healthy", g.AwaitReason("shop", v1alpha1.ReasonSynced))
	g.Stop()
}
