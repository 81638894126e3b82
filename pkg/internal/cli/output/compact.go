package output

import (
	"bytes"
	"io"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime"
)

// longestLine is about how long a line of compact YAML may get.
const longestLine = 140

// PrintCompactManifests is PrintManifests for objects that someone will review. In YAML, a map or list that fits on a line
// gets just one.
func (f Format) PrintCompactManifests(out io.Writer, objects []runtime.Object) error {
	if f == "json" {
		return f.PrintManifests(out, objects)
	}
	var plain bytes.Buffer
	if err := f.PrintManifests(&plain, objects); err != nil {
		return err
	}
	decoder, encoder := yaml.NewDecoder(&plain), yaml.NewEncoder(out)
	encoder.SetIndent(2)
	for range objects {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			return err
		}
		for _, field := range document.Content[0].Content {
			compact(field)
		}
		if err := encoder.Encode(&document); err != nil {
			return err
		}
	}
	return encoder.Close()
}

// compact sets the flow style on each map or list that is short enough, and returns the node's length in that style.
func compact(node *yaml.Node) (length int) {
	length = len(node.Value) + len(", ")
	for _, child := range node.Content {
		length += compact(child)
	}
	if len(node.Content) > 0 && length <= longestLine {
		node.Style = yaml.FlowStyle
	}
	return length
}
