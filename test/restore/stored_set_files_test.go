package restore

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

const (
	storedHeader = "# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.\n"
	separator    = "---\n"
	// storedVault replaces Vault's address in a stored set, since the real address differs from run to run.
	storedVault = "http://vault.invalid"
)

var uidPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

func (w *environment) files() map[string]*harness.Cluster {
	return map[string]*harness.Cluster{"hub.yaml": w.Cluster, "member.yaml": w.Member}
}

// store writes a set: a folder with a file for each cluster.
func (w *environment) store(dir string) {
	w.T.Helper()
	w.Must(os.Mkdir(dir, 0o750))
	for name, c := range w.files() {
		// Allotment identifies a cluster by the UID of this namespace, so the set has to include it.
		system := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Namespace"}}
		system.SetName("kube-system")
		c.Get(system)
		system.SetManagedFields(nil)

		text := []byte(storedHeader)
		for _, object := range append(backUp(c, [2]string{"example.com/v1", "Widget"}, [2]string{"v1", "ResourceQuota"}, [2]string{"apps/v1", "Deployment"}), system) {
			if object.GetName() != estate.KubeconfigName {
				document, err := yaml.Marshal(withStringData(c, object))
				w.Must(err)
				text = slices.Concat(text, []byte(separator), document)
			}
		}
		w.Must(os.WriteFile(filepath.Join(dir, name), bytes.ReplaceAll(text, []byte(w.Vault.URL), []byte(storedVault)), 0o600))
	}
}

// withStringData moves a Secret's data to stringData, so that a reader of the set can see the format of a lease record.
func withStringData(c *harness.Cluster, object *unstructured.Unstructured) *unstructured.Unstructured {
	if object.GetKind() == "Secret" {
		secret, text := &corev1.Secret{}, map[string]any{}
		c.Must(c.Client.Get(c.Context(), client.ObjectKeyFromObject(object), secret))
		for key, value := range secret.Data {
			text[key] = string(value)
		}
		delete(object.Object, "data")
		object.Object["stringData"] = text
	}
	return object
}

type document struct {
	cluster *harness.Cluster
	text    []byte
}

// load creates the objects of a stored set, as if they had always been in these clusters. The servers choose new UIDs. So an object
// is created only after all objects whose UIDs it mentions, and with their new UIDs filled in.
func (w *environment) load(dir string) {
	w.T.Helper()
	var waiting []document
	for name, c := range w.files() {
		all, err := os.ReadFile(filepath.Join(dir, name))
		w.Must(err)
		all = bytes.ReplaceAll(all, []byte(storedVault), []byte(w.Vault.URL))
		for _, text := range bytes.Split(all, []byte("\n"+separator))[1:] {
			waiting = append(waiting, document{c, text})
		}
	}
	for uids := uidsOfTheDeleted(waiting); len(waiting) > 0; {
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, func(d document) bool { return d.tryToLoad(uids) })
		if len(waiting) == before {
			w.T.Fatalf("this names an object that %s lacks:\n%s", dir, waiting[0].text)
		}
	}
}

// uidsOfTheDeleted finds the UIDs that are mentioned but belong to no object, such as that of a retained namespace's Tenant. It
// maps each to itself, since they need no replacement.
func uidsOfTheDeleted(documents []document) map[string]string {
	uids := map[string]string{}
	for _, d := range documents {
		for _, uid := range uidPattern.FindAll(d.text, -1) {
			uids[string(uid)] = string(uid)
		}
	}
	for _, d := range documents {
		var object metav1.PartialObjectMetadata
		d.cluster.Must(yaml.Unmarshal(d.text, &object))
		delete(uids, string(object.UID))
	}
	return uids
}

// tryToLoad creates the object, and adds its new UID to uids. It returns false if the object still has to wait for another.
func (d document) tryToLoad(uids map[string]string) bool {
	c, object := d.cluster, &unstructured.Unstructured{}
	c.T.Helper()
	c.Must(yaml.Unmarshal(d.text, object))
	own := string(object.GetUID())
	allUIDsKnown := true
	text := uidPattern.ReplaceAllFunc(d.text, func(uid []byte) []byte {
		if string(uid) != own && uids[string(uid)] == "" {
			allUIDsKnown = false
		}
		return []byte(uids[string(uid)])
	})
	if !allUIDsKnown {
		return false
	}
	if namespace := object.GetNamespace(); namespace != "" && !c.Exists(harness.Namespace(namespace)) {
		return false
	}
	c.Must(yaml.Unmarshal(text, object))
	object.SetResourceVersion("")
	status := object.Object["status"]
	c.Must(client.IgnoreAlreadyExists(c.Client.Create(c.Context(), object)))
	c.Get(object)
	if slices.Contains([]string{"Tenant", "Subtenant", "MemberCluster", "VaultSecret"}, object.GetKind()) {
		object.Object["status"] = status
		c.Must(c.Client.Status().Update(c.Context(), object))
	}
	uids[own] = string(object.GetUID())
	return true
}
