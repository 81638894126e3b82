package object

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
)

// AccessPrefix starts the name of every RoleBinding made from spec.access.
const AccessPrefix = "allotment:"

// The words in a copy's copy-policy annotation.
const (
	PolicyProtected = "protected"
	PolicyRequired  = "required"
	PolicyRetain    = "retain"
)

// Template is what all copies of a source, or all RoleBindings of one grant, have in common.
type Template struct {
	Metadata
	Content kinds.Content
	Sum     kinds.Sum
	// PullSecrets are the imagePullSecrets of a copied ServiceAccount.
	PullSecrets []string
	// MetadataSum digests Metadata, so that two templates can be compared without their maps.
	MetadataSum [16]byte
	// Size is about how many bytes a copy has, at most.
	Size int
}

// NewTemplate returns a template with its digests.
func NewTemplate(kind kinds.ID, meta Metadata, content kinds.Content) Template {
	// Maps of strings always encode, and their keys come out sorted.
	encoded, _ := json.Marshal(meta)
	sum := sha256.Sum256(encoded)
	return Template{Metadata: meta, Content: content, Sum: kind.Sum(content), MetadataSum: [16]byte(sum[:]), Size: len(encoded) + content.Size()}
}
