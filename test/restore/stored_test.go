package restore

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/test/harness"
)

var addFlag = flag.String("add", "", "First store what this version writes as testdata/NAME.yaml")

const (
	storedHeader = "# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.\n"
	separator    = "---\n"
)

var uidPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

func TestStoredSetsAreTakenOverWithoutARewrite(t *testing.T) {
	t.Parallel()
	if *addFlag != "" {
		store(t, filepath.Join("testdata", *addFlag+".yaml"))
	}
	files, err := filepath.Glob("testdata/*.yaml")
	if len(files) == 0 {
		t.Fatalf("no stored set was found: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			g := harness.NewCluster(t).Garden()
			load(g, file)
			g.Start(flags...)
			// The stored Deliveries name the old cluster's versions, so this shows that the controller is at work.
			registry := source("registry")
			g.Get(registry)
			g.AwaitTrue("the Delivery to be renewed", func() bool {
				return g.AwaitDelivery(registry.Namespace, "secret.registry", "Delivered").Status.SourceVersion == registry.ResourceVersion
			})
			g.AwaitReady(tenants...)
			g.AwaitQuiet()

			for _, write := range g.Proxy.Requests(harness.Match{Verb: harness.Write}) {
				if slices.Contains([]string{"namespaces", "secrets", "configmaps", "serviceaccounts", "rolebindings"}, write.Resource) && !builtIn(write.Namespace) {
					t.Errorf("the controller wrote: %v", write)
				}
			}
			assertInCharge(g)
		})
	}
}

func store(t *testing.T, path string) {
	t.Helper()
	g := harness.NewGarden(t, flags...)
	buildEstate(g)
	text := []byte(storedHeader)
	for _, object := range backUp(g) {
		document, err := yaml.Marshal(object)
		g.Must(err)
		text = slices.Concat(text, []byte(separator), document)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	g.Must(err)
	_, err = file.Write(text)
	g.Must(err)
	g.Must(file.Close())
}

// load makes a stored set look as if it had always been in this cluster. The server
// chooses UIDs, so each object waits for those that it names, and then gets their new ones.
func load(g *harness.Garden, path string) {
	g.T.Helper()
	text, err := os.ReadFile(path)
	g.Must(err)
	uids := map[string]string{}
	for waiting := bytes.Split(text, []byte("\n"+separator))[1:]; len(waiting) > 0; {
		before := len(waiting)
		if waiting = slices.DeleteFunc(waiting, func(document []byte) bool { return tryToLoad(g, document, uids) }); len(waiting) == before {
			g.T.Fatalf("this names an object that %s lacks:\n%s", path, waiting[0])
		}
	}
}

func tryToLoad(g *harness.Garden, document []byte, uids map[string]string) bool {
	g.T.Helper()
	object := &unstructured.Unstructured{}
	g.Must(yaml.Unmarshal(document, object))
	own, ready := string(object.GetUID()), true
	document = uidPattern.ReplaceAllFunc(document, func(uid []byte) []byte {
		ready = ready && (string(uid) == own || uids[string(uid)] != "")
		return []byte(uids[string(uid)])
	})
	if !ready || (object.GetNamespace() != "" && !g.Exists(harness.Namespace(object.GetNamespace()))) {
		return false
	}
	g.Must(yaml.Unmarshal(document, object))
	object.SetResourceVersion("")
	status := object.Object["status"]
	g.Must(client.IgnoreAlreadyExists(g.Client.Create(g.Context(), object)))
	g.Get(object)
	if kind := object.GetKind(); kind == "Tenant" || kind == "Subtenant" {
		object.Object["status"] = status
		g.Must(g.Client.Status().Update(g.Context(), object))
	}
	uids[own] = string(object.GetUID())
	return true
}
