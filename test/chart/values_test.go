package chart

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/allotment-dev/allotment/test/harness"
)

func container(t *testing.T, values string) corev1.Container {
	t.Helper()
	return typed[appsv1.Deployment](t, render(t, values), "Deployment/allotment").Spec.Template.Spec.Containers[0]
}

func TestWrongValuesAreRefused(t *testing.T) {
	t.Parallel()
	for values, want := range map[string][]string{
		"replicaCount: 3":                                            {"replicaCount", "not allowed"},
		"guards: {copy: false}":                                      {"guards", "copy", "not allowed"},
		"guards: {copies: 'no'}":                                     {"copies", "boolean"},
		"garden: {namespace: My_Garden}":                             {"namespace", "My_Garden"},
		"namespacePrefix: kube-":                                     {"namespacePrefix", "reserved"},
		"roleLabel: \"it's\"":                                        {"roleLabel", "pattern"},
		"roleLabel: allotment.dev/copy":                              {"roleLabel", "reserved"},
		"pruneDelay: 5":                                              {"pruneDelay", "string"},
		"maxConcurrentWrites: 0":                                     {"maxConcurrentWrites"},
		"image: {repository: 'allotment:v1'}":                        {"repository", "allotment:v1"},
		"kinds: []":                                                  {"kinds"},
		"image: {tag: 20261225}":                                     {"tag", "string"},
		"kinds: ['*']":                                               {"kinds", "*"},
		"kinds: [secrets, certificates]":                             {`API group of "certificates"`, "<plural>.<group>"},
		"kinds: [Certificate.cert-manager.io]":                       {"looks like a Kind"},
		"kinds: [services]":                                          {`"services" cannot be copied`},
		"kinds: [subtenants.allotment.dev]":                          {`"subtenants.allotment.dev" cannot be copied`},
		"tenantKinds: [limitranges]":                                 {`"limitranges" is not in kinds`},
		"rbac: {bindableClusterRoles: ['*']}":                        {"bindableClusterRoles"},
		"leaderElect: false":                                         {"needs replicas: 1"},
		"health: {port: 8080}":                                       {"must differ"},
		"resources: {limits: {memory: 512m}}":                        {"memory", "512m"},
		"resources: {limits: {memory: 512}}":                         {"at least 32Mi"},
		"extraArgs: [--kinds=roles]":                                 {"--kinds has a value of its own"},
		"podLabels: {app.kubernetes.io/name: mine}":                  {"selects the pods"},
		"metrics: {enabled: false, serviceMonitor: {enabled: true}}": {"needs metrics.enabled"},
	} {
		template(t, values).Fails(want...)
	}
}

func TestEveryFlagHasAValue(t *testing.T) {
	t.Parallel()
	got := container(t, `
garden: {namespace: "007"}
namespacePrefix: ""
roleLabel: gardener.cloud/role
sourceSelector: "env in (a, b)"
kinds: [Secret, " cm ", netpol, networkpolicies.v1.networking.k8s.io, certificates.v1.cert-manager.io]
tenantKinds: []
requireAudience: true
skipMetadata: ["example.com/*", tracking]
keepMetadata: [app.kubernetes.io/instance]
unset: [default-deletion-policy, exclude-namespaces=old-*]
excludeNamespaces: [infra, "ci-[0-9]{1,3}"]
pruneDelay: 1m30s
defaultDeletionPolicy: Retain
restarts: {enabled: true, delay: 30s, reloadDelay: 5m, maxConcurrent: 3}
maxConcurrentWrites: 1000000
allowUnsafeKubeconfigs: true
leaderElect: false
replicas: 1
log: {level: 2, format: console}
health: {port: 9001}
metrics: {enabled: false}
extraArgs: [--zap-devel]
`).Args
	want := []string{
		"run",
		"--allow-unsafe-kubeconfigs=true",
		"--default-deletion-policy=Retain",
		"--exclude-namespaces=infra,ci-[0-9]{1,3}",
		"--garden-namespace=007",
		"--health-probe-bind-address=:9001",
		"--keep-metadata=app.kubernetes.io/instance",
		"--kinds=certificates.cert-manager.io,configmaps,networkpolicies.networking.k8s.io,secrets",
		"--leader-elect=false",
		"--max-concurrent-restarts=3",
		"--max-concurrent-writes=1000000",
		"--metrics-bind-address=0",
		"--namespace-prefix=",
		"--prune-delay=1m30s",
		"--reload-delay=5m",
		"--require-audience=true",
		"--restart-delay=30s",
		"--restart-workloads=true",
		"--role-label=gardener.cloud/role",
		"--skip-metadata=example.com/*,tracking",
		"--source-selector=env in (a, b)",
		"--tenant-kinds=",
		"--unset=default-deletion-policy,exclude-namespaces=old-*",
		"--zap-encoder=console",
		"--zap-log-level=2",
		"--zap-devel",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("arguments (-want +got):\n%s", diff)
	}

	// The program parses all flags before it acts on --help, so this fails if the chart passes a flag that the program lacks.
	help := harness.AllotmentOffline(t, append(got, "--help")...).OK()
	leftToExtraArgs := []string{"--help", "--kubeconfig", "--pprof-bind-address", "--zap-devel", "--zap-stacktrace-level", "--zap-time-encoding"}
	flags := regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[-a-z]+)`).FindAllStringSubmatch(help, -1)
	if len(flags) < len(want) {
		t.Fatalf("found too few flags in:\n%s", help)
	}
	for _, flag := range flags {
		set := slices.ContainsFunc(got, func(arg string) bool { return strings.HasPrefix(arg, flag[1]+"=") })
		if !set && !slices.Contains(leftToExtraArgs, flag[1]) {
			t.Errorf("no value sets %s", flag[1])
		}
	}
}

func TestGoMemoryLimitFollowsThePods(t *testing.T) {
	t.Parallel()
	for limit, want := range map[string]string{"512Mi": "460MiB", "1.5Gi": "1382MiB", "1G": "858MiB", "268435456": "230MiB"} {
		env := container(t, "resources: {limits: {memory: "+limit+"}}").Env
		if !slices.Contains(env, corev1.EnvVar{Name: "GOMEMLIMIT", Value: want}) {
			t.Errorf("with a limit of %s, want GOMEMLIMIT=%s in %v", limit, want, env)
		}
	}
}

func TestDefaultsSurviveTheLossOfANode(t *testing.T) {
	t.Parallel()
	all := render(t, "")
	deployment := typed[appsv1.Deployment](t, all, "Deployment/allotment").Spec
	budget := typed[policyv1.PodDisruptionBudget](t, all, "PodDisruptionBudget/allotment").Spec
	if *deployment.Replicas != 2 || budget.MaxUnavailable.IntValue() != 1 || !cmp.Equal(budget.Selector, deployment.Selector) {
		t.Errorf("%d replicas with the budget %+v", *deployment.Replicas, budget)
	}
	spread := deployment.Template.Spec.TopologySpreadConstraints[0]
	if spread.TopologyKey != corev1.LabelHostname || spread.WhenUnsatisfiable != corev1.ScheduleAnyway || !cmp.Equal(spread.LabelSelector, deployment.Selector) {
		t.Errorf("the spread is %+v", spread)
	}
}

func TestPodSettingsReachThePod(t *testing.T) {
	t.Parallel()
	digest := "sha256:" + strings.Repeat("0", 64)
	pod := typed[appsv1.Deployment](t, render(t, `
image: {repository: "registry.example.com:5000/allotment", digest: "`+digest+`"}
imagePullSecrets: [{name: pull}]
podLabels: {team: platform}
podAnnotations: {note: "{{ a: b }}"}
priorityClassName: high
nodeSelector: {pool: system}
tolerations: [{key: system, operator: Exists}]
extraEnv: [{name: HTTPS_PROXY, value: proxy}]
extraVolumes: [{name: roots, configMap: {name: roots}}]
extraVolumeMounts: [{name: roots, mountPath: /roots}]
`), "Deployment/allotment").Spec.Template
	spec, c := pod.Spec, pod.Spec.Containers[0]
	got := []string{
		c.Image, spec.ImagePullSecrets[0].Name, pod.Labels["team"], pod.Annotations["note"], spec.PriorityClassName,
		spec.NodeSelector["pool"], spec.Tolerations[0].Key, c.Env[2].Name, spec.Volumes[0].Name, c.VolumeMounts[0].MountPath,
	}
	want := []string{
		"registry.example.com:5000/allotment@" + digest, "pull", "platform", "{{ a: b }}", "high", "system", "system", "HTTPS_PROXY", "roots", "/roots",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEachSwitchLeavesOutOnlyItsOwnObjects(t *testing.T) {
	t.Parallel()
	guard := func(name string) []string {
		return []string{"ValidatingAdmissionPolicy/allotment-" + name, "ValidatingAdmissionPolicyBinding/allotment-" + name}
	}
	all := render(t, "")
	for values, want := range map[string][]string{
		"guards: {copies: false}":                    slices.Sorted(slices.Values(slices.Concat(guard("copies"), guard("quotas"), guard("records")))),
		"guards: {namespaces: false}":                guard("namespaces"),
		"rbac: {tenantReaders: false}":               guard("readers"),
		"guards: {crds: false}":                      guard("crds"),
		"guards: {retain: false}":                    guard("retain"),
		"guards: {protected: false}":                 guard("protected"),
		"garden: {create: false}":                    {"Namespace/garden"},
		"rbac: {aggregate: false}":                   {"ClusterRole/allotment-admin", "ClusterRole/allotment-view"},
		"leaseFlowSchema: false":                     {"FlowSchema/allotment-lease"},
		"metrics: {networkPolicy: {enabled: false}}": {"NetworkPolicy/allotment"},
		"replicas: 1":                                {"PodDisruptionBudget/allotment"},
	} {
		left := render(t, values)
		gone := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return left[name] != nil })
		if diff := cmp.Diff(want, gone); diff != "" {
			t.Errorf("%s leaves out (-want +got):\n%s", values, diff)
		}
	}
}

func TestChartKeepsWhatTheCRDsCommandPrints(t *testing.T) {
	t.Parallel()
	printed := parse(t, harness.AllotmentOffline(t, "crds").OK())
	if printed["ValidatingAdmissionPolicyBinding/allotment-crds"] == nil {
		t.Error("`allotment crds` does not print the guard")
	}
	chart := render(t, "")
	for name, object := range printed {
		if chart[name] == nil || chart[name].GetAnnotations()["helm.sh/resource-policy"] != "keep" {
			t.Errorf("the chart does not keep %s", name)
		} else if diff := cmp.Diff(object.Object["spec"], chart[name].Object["spec"]); diff != "" {
			t.Errorf("%s differs; run make generate (-printed +chart):\n%s", name, diff)
		}
	}
}
