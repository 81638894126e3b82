package neighbours

import (
	"bytes"
	"cmp"
	"crypto/sha3"
	"fmt"
	"maps"
	"text/template"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/allotment-dev/allotment/test/harness"
)

const (
	managedLabel   = "reconcile.external-secrets.io/managed"
	createdByLabel = "reconcile.external-secrets.io/created-by"
	hashAnnotation = "reconcile.external-secrets.io/data-hash"
)

var externalSecretKind = schema.GroupVersionKind{Group: "external-secrets.io", Version: "v1", Kind: "ExternalSecret"}

type externalSecretSpec struct {
	Data []struct {
		SecretKey string    `json:"secretKey"`
		RemoteRef remoteRef `json:"remoteRef"`
	} `json:"data"`
	DataFrom []struct {
		Extract remoteRef `json:"extract"`
	} `json:"dataFrom"`
	Target struct {
		Name           string `json:"name"`
		CreationPolicy string `json:"creationPolicy"`
		Template       *struct {
			Metadata metadata          `json:"metadata"`
			Data     map[string]string `json:"data"`
		} `json:"template"`
	} `json:"target"`
}

type remoteRef struct {
	Key      string `json:"key"`
	Property string `json:"property"`
}

// ExternalSecrets stands in for that controller and its store.
type ExternalSecrets struct {
	c *harness.Cluster
	// Store has the properties of each remote key.
	Store map[string]map[string]string
}

// InstallExternalSecrets installs the CRD. The store starts with the key db, which has a user and a password.
func InstallExternalSecrets(c *harness.Cluster) *ExternalSecrets {
	c.T.Helper()
	c.InstallCRD(externalSecretKind.Group, externalSecretKind.Kind, "")
	return &ExternalSecrets{c, map[string]map[string]string{"db": {"user": harness.Value(), "password": harness.Value()}}}
}

// Refresh reads the store for an ExternalSecret, and returns its Secret. It creates or updates the whole Secret, and
// sends nothing if that would change nothing.
func (e *ExternalSecrets) Refresh(namespace, name string) *corev1.Secret {
	e.c.T.Helper()
	es, spec := read[externalSecretSpec](e.c, externalSecretKind, namespace, name)
	manager := client.FieldOwner("externalsecrets.external-secrets.io/" + name)
	policy, live := cmp.Or(spec.Target.CreationPolicy, "Owner"), emptySecret(namespace, cmp.Or(spec.Target.Name, name))
	exists := e.c.Exists(live)
	if exists {
		e.c.Get(live)
	}
	if exists && live.Labels[managedLabel] == "" {
		before := client.MergeFrom(live.DeepCopy())
		e.c.Must(e.c.Client.Patch(e.c.Context(), harness.Labelled(live, managedLabel+"=true"), before, manager))
	}

	secret := live.DeepCopy()
	e.clear(secret, string(manager), policy == "Merge")
	e.fill(secret, es, spec)
	secret.OwnerReferences = nil
	if policy == "Owner" {
		secret.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(es, externalSecretKind)}
		secret.Labels[createdByLabel] = hash(namespace + "/" + name)
		e.deleteEarlierTargets(secret)
	}
	secret.Labels[managedLabel], secret.Annotations[hashAnnotation] = "true", hash(fmt.Sprintf("%+v", secret.Data))
	if !exists {
		e.c.Must(e.c.Client.Create(e.c.Context(), secret, manager))
	} else if !equality.Semantic.DeepEqual(live, secret) {
		e.c.Must(e.c.Client.Update(e.c.Context(), secret, manager))
	}
	return secret
}

func hash(text string) string { return fmt.Sprintf("%x", sha3.Sum224([]byte(text))) }

// clear takes out the labels and annotations that the manager has set, and the keys. A merge keeps those of others.
func (e *ExternalSecrets) clear(secret *corev1.Secret, manager string, merge bool) {
	own := fieldsOf(e.c, secret, manager)
	maps.DeleteFunc(secret.Labels, func(key, _ string) bool { return own.Has(fieldpath.MakePathOrDie("metadata", "labels", key)) })
	maps.DeleteFunc(secret.Annotations, func(key, _ string) bool { return own.Has(fieldpath.MakePathOrDie("metadata", "annotations", key)) })
	maps.DeleteFunc(secret.Data, func(key string, _ []byte) bool { return !merge || own.Has(fieldpath.MakePathOrDie("data", key)) })
}

func (e *ExternalSecrets) fill(secret *corev1.Secret, es *unstructured.Unstructured, spec externalSecretSpec) {
	values := map[string]string{}
	for _, from := range spec.DataFrom {
		maps.Copy(values, e.Store[from.Extract.Key])
	}
	for _, entry := range spec.Data {
		values[entry.SecretKey] = e.Store[entry.RemoteRef.Key][entry.RemoteRef.Property]
	}
	meta := metadata{es.GetLabels(), es.GetAnnotations()}
	if t := spec.Target.Template; t != nil {
		meta = t.Metadata
		if len(t.Data) > 0 {
			values = e.execute(t.Data, values)
		}
	}
	secret.Labels, secret.Annotations = joined(secret.Labels, meta.Labels), joined(secret.Annotations, meta.Annotations)
	secret.Data = joined(secret.Data, nil)
	for key, value := range values {
		secret.Data[key] = []byte(value)
	}
}

func joined[V string | []byte](a, b map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

func (e *ExternalSecrets) execute(templates, values map[string]string) map[string]string {
	made := map[string]string{}
	for key, text := range templates {
		var out bytes.Buffer
		e.c.Must(template.Must(template.New(key).Parse(text)).Execute(&out, values))
		made[key] = out.String()
	}
	return made
}

// deleteEarlierTargets deletes every other Secret in the namespace that has the label of the same ExternalSecret.
func (e *ExternalSecrets) deleteEarlierTargets(target *corev1.Secret) {
	var made corev1.SecretList
	e.c.List(&made, client.InNamespace(target.Namespace), client.MatchingLabels{createdByLabel: target.Labels[createdByLabel]})
	for _, earlier := range made.Items {
		if earlier.Name != target.Name {
			e.c.Delete(&earlier)
		}
	}
}
