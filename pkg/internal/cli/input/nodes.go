package input

import (
	"fmt"
	"regexp"
	"strings"

	yamlnodes "go.yaml.in/yaml/v3"
)

// An odd space looks like a space, but is part of a word for YAML. It comes with text that is pasted from a web page or a chat.
const odd = `[\x{A0}\x{2000}-\x{200B}\x{202F}\x{3000}]`

var (
	oddSpace = regexp.MustCompile(odd)
	// spaceAfterKey is a line with an odd space in its indentation, or after its dash or its key.
	spaceAfterKey = regexp.MustCompile(`(?m)^[ -]*([\w./"-]+:)?` + odd)
)

func oddSpaceAt(line int) error {
	return fmt.Errorf("%d: there is a no-break space, or another that YAML takes for part of a word; type a plain space in its place", line)
}

// inspect looks at a YAML document as it was written, before its aliases are expanded. line is where it starts in its file.
func (f *Files) inspect(part string, line int) error {
	hasAlias := strings.Contains(part, "&") && strings.Contains(part, "*")
	var root yamlnodes.Node
	// What cannot be parsed is left to the parser that kubectl uses.
	parsed := (hasAlias || oddSpace.MatchString(part)) && yamlnodes.Unmarshal([]byte(part), &root) == nil
	if !parsed {
		return nil
	}
	if at := misplacedSpace(&root); at > 0 {
		return oddSpaceAt(line + at - 1)
	}
	if err := f.read.add(expansion{}.ofAliases(&root)); err != nil {
		return fmt.Errorf("%d: with the aliases written out, %w", line, err)
	}
	return nil
}

// misplacedSpace returns the line of an odd space that has changed the structure, or 0. An odd space within a
// value is only text.
func misplacedSpace(node *yamlnodes.Node) int {
	for i, child := range node.Content {
		if plain := child.Kind == yamlnodes.ScalarNode && child.Style == 0; plain && node.Kind == yamlnodes.MappingNode {
			inKey := i%2 == 0 && oddSpace.MatchString(child.Value)
			belowKey := i%2 == 1 && child.Line > node.Content[i-1].Line && spaceAfterKey.MatchString(child.Value)
			if inKey || belowKey {
				return child.Line
			}
		}
		if line := misplacedSpace(child); line > 0 {
			return line
		}
	}
	return 0
}

// expansion remembers how large each anchored node is once its aliases are written out.
type expansion map[*yamlnodes.Node]amount

// ofAliases returns what the aliases below a node add to the input.
func (e expansion) ofAliases(node *yamlnodes.Node) (size amount) {
	if node.Alias != nil {
		return e.of(node.Alias)
	}
	for _, child := range node.Content {
		if size.add(e.ofAliases(child)) != nil {
			break
		}
	}
	return size
}

// of stops counting at the limit, so that the sum cannot overflow.
func (e expansion) of(node *yamlnodes.Node) amount {
	if node.Alias != nil {
		node = node.Alias
	}
	size, known := e[node]
	if known {
		return size
	}
	size = amount{bytes: len(node.Value), values: 1}
	if node.Anchor != "" {
		e[node] = size // An anchor may contain its own alias.
		defer func() { e[node] = size }()
	}
	for _, child := range node.Content {
		if size.add(e.of(child)) != nil {
			break
		}
	}
	return size
}
