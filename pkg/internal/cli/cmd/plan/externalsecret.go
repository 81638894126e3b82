package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/internal/cli/neighbour"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

var externalSecrets = &writerKind{
	Kind: neighbour.ExternalSecrets, new: func() secretWriter { return &externalSecret{} },
	confidential: []string{"spec.target.template.data", "spec.target.template.templateFrom"},
}

// externalSecret has the fields of External Secrets' ExternalSecret that shape its Secret.
type externalSecret struct {
	Metadata struct {
		templateMetadata
		Name string `json:"name"`
	} `json:"metadata"`
	Spec struct {
		storeReads
		RefreshPolicy   string `json:"refreshPolicy"`
		RefreshInterval string `json:"refreshInterval"`
		Target          struct {
			Name           string            `json:"name"`
			CreationPolicy creationPolicy    `json:"creationPolicy"`
			Immutable      bool              `json:"immutable"`
			Template       *externalTemplate `json:"template"`
			// Manifest is set if the target is of another kind than Secret.
			Manifest *metav1.TypeMeta `json:"manifest"`
		} `json:"target"`
	} `json:"spec"`
}

type creationPolicy string

const (
	createOwned    creationPolicy = "Owner"
	createOrphan   creationPolicy = "Orphan"
	createOrMerge  creationPolicy = "CreateOrMerge"
	onlyMerge      creationPolicy = "Merge"
	createNoSecret creationPolicy = "None"
)

func (e *externalSecret) policy() creationPolicy {
	return cmp.Or(e.Spec.Target.CreationPolicy, createOwned)
}

func (e *externalSecret) secretName() string {
	if e.policy() == createNoSecret || e.Spec.Target.Manifest != nil {
		return ""
	}
	return cmp.Or(e.Spec.Target.Name, e.Metadata.Name)
}

// secretMetadata is the ExternalSecret's own, but only as long as it has no template at all.
func (e *externalSecret) secretMetadata() object.Metadata {
	if t := e.Spec.Target.Template; t != nil {
		return object.Metadata(t.Metadata)
	}
	return object.Metadata(e.Metadata.templateMetadata)
}

func (e *externalSecret) template() externalTemplate {
	return *cmp.Or(e.Spec.Target.Template, &externalTemplate{})
}

func (e *externalSecret) literals() map[string][]byte {
	values := map[string][]byte{}
	for key, value := range e.template().Data {
		values[key] = []byte(value)
	}
	return values
}

func (e *externalSecret) check() error {
	return cmp.Or(
		checkOneOf("spec.target.creationPolicy", e.policy(), createOwned, createOrphan, onlyMerge, createOrMerge, createNoSecret),
		checkOneOf("spec.target.template.mergePolicy", cmp.Or(e.template().MergePolicy, "Replace"), "Replace", "Merge"),
		checkOneOf("spec.refreshPolicy", cmp.Or(e.Spec.RefreshPolicy, "Periodic"), "Periodic", "OnChange", "CreatedOnce"),
	)
}

func checkOneOf[T ~string](what string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q, and must be one of %q", what, text.OneLine(string(value), 80), allowed)
}

func (e *externalSecret) isOwner(ref *metav1.OwnerReference) bool {
	return ref != nil && ref.Name == e.Metadata.Name && schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind() == neighbour.ExternalSecrets.GroupKind
}

// neverRefreshes says whether the controller passes over edits once it has written the Secret.
func (e *externalSecret) neverRefreshes() bool {
	interval, err := time.ParseDuration(e.Spec.RefreshInterval)
	return e.Spec.RefreshPolicy == "CreatedOnce" || (e.Spec.RefreshPolicy != "OnChange" && err == nil && interval <= 0)
}

// whyNoWrite says why the controller would not apply the template to the live Secret, which may be nil.
func (e *externalSecret) whyNoWrite(live *corev1.Secret, existed bool) string {
	if live == nil {
		if e.policy() == onlyMerge {
			return "its creationPolicy is Merge, and the Secret does not exist"
		}
		return ""
	}
	owner := metav1.GetControllerOfNoCopy(live)
	switch {
	case owner != nil && !e.isOwner(owner) && (e.policy() == createOwned || owner.Kind == neighbour.ExternalSecrets.Kind):
		return fmt.Sprintf("the Secret belongs to %s %q", owner.Kind, owner.Name)
	case e.Spec.Target.Immutable:
		return "its target is immutable, so not even labels and annotations change; delete the Secret to have it made again"
	case existed && e.neverRefreshes() && live.Labels[neighbour.ExternalSecrets.Label] != "":
		return "it is never refreshed; give it a refreshInterval, or the refreshPolicy OnChange"
	default:
		return ""
	}
}

func (e *externalSecret) write(d *draft, old secretWriter) (whyNot string) {
	before, known := old.(*externalSecret)
	if why := e.whyNoWrite(d.live, known); why != "" {
		return why
	}
	own := d.fieldsOf(neighbour.ExternalSecretManager(e.Metadata.Name))
	if e.writeMetadata(d, own, before); d.abandoned {
		return ""
	}
	d.Type = cmp.Or(e.template().Type, d.Type)
	if e.Spec.Target.Immutable {
		d.Immutable = new(true)
	}
	// Only the two policies that merge leave the keys that others have set.
	merges := e.policy() == onlyMerge || e.policy() == createOrMerge
	maps.DeleteFunc(d.Data, func(key string, _ []byte) bool { return !merges || own.hasKey(key) })
	e.writeData(d, before)
	if d.changesImmutableData() {
		// The controller then updates the metadata alone.
		d.Data, d.guessed = d.live.Data, false
		d.unknown = append(d.unknown, "its values, which cannot change while "+whyImmutable)
	}
	return ""
}
