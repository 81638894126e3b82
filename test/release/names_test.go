package release

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestCommandsAndFlagsAreKept(t *testing.T) {
	assertKept(t, func(t *testing.T, v version) sets.Set[string] {
		t.Helper()
		return commandLines(t, v, nil)
	}, "allotment completion bash", "allotment run --leader-elect", "allotment wait --namespace", "allotment wait --namespace as -n")
}

// commandLines returns a command, its flags, and the same for all its subcommands. It asks the shell completion, which is meant for
// programs to read and, unlike the help, has one layout for all flags.
func commandLines(t *testing.T, v version, command []string) sets.Set[string] {
	t.Helper()
	complete := func(words ...string) (names []string) {
		for line := range strings.Lines(v.run(t, append([]string{"__complete"}, words...)...)) {
			if name, _, described := strings.Cut(line, "\t"); described {
				names = append(names, name)
			}
		}
		return names
	}
	prefix := strings.Join(append([]string{"allotment"}, command...), " ")
	lines, long := sets.New(prefix), ""
	for _, flag := range complete(append(slices.Clip(command), "-")...) {
		// A short form comes straight after its flag.
		if strings.HasPrefix(flag, "--") {
			long = flag
			lines.Insert(prefix + " " + long)
		} else {
			lines.Insert(prefix + " " + long + " as " + flag)
		}
	}
	// Complete the arguments of `help`, which are the subcommands. Completing the command's own arguments would need a cluster.
	for _, name := range complete(slices.Concat([]string{"help"}, command, []string{""})...) {
		lines = lines.Union(commandLines(t, v, append(slices.Clip(command), name)))
	}
	return lines
}

func TestChartValuesAreKept(t *testing.T) {
	assertKept(t, func(t *testing.T, v version) sets.Set[string] {
		t.Helper()
		text, err := os.ReadFile(filepath.Join(v.chart(), "values.schema.json"))
		harness.Must(t, err)
		var schema map[string]any
		harness.Must(t, json.Unmarshal(text, &schema))
		return schemaFields("values", schema)
	}, "values.tenantKinds", "values.metrics.serviceMonitor.interval", `values.log.format may be "console"`)

	// Many users keep a whole copy of the values, with their changes in it.
	values := filepath.Join(releasedVersion(t).chart(), "values.yaml")
	harness.Helm(t, harness.Env(t), "", "template", currentVersion(t).chart(), "--kube-version=1.34.0", "--values", values).OK()
}

func TestCRDFieldsAreKept(t *testing.T) {
	assertKept(t, func(t *testing.T, v version) sets.Set[string] {
		t.Helper()
		names := sets.New[string]()
		for document := range strings.SplitSeq(v.run(t, "crds"), "\n---\n") {
			var crd apiextensionsv1.CustomResourceDefinition
			harness.Must(t, yaml.Unmarshal([]byte(document), &crd))
			for _, name := range slices.Concat(crd.Spec.Names.ShortNames, crd.Spec.Names.Categories) {
				names.Insert(crd.Name + " as " + name)
			}
			for _, version := range crd.Spec.Versions {
				if version.Served {
					schema, err := runtime.DefaultUnstructuredConverter.ToUnstructured(version.Schema.OpenAPIV3Schema)
					harness.Must(t, err)
					names = names.Union(schemaFields(version.Name+" "+crd.Spec.Names.Kind, schema))
				}
			}
		}
		return names
	}, "v1alpha1 Tenant.spec.access[].clusterRole", "v1alpha1 Delivery.status.sourceVersion", `v1alpha1 Tenant.spec.deletionPolicy may be "Retain"`)
}

// schemaFields returns the path of each field in a JSON schema, and each value of an enumeration.
func schemaFields(path string, node any) sets.Set[string] {
	schema, ok := node.(map[string]any)
	if !ok {
		return nil
	}
	names := sets.New(path).Union(schemaFields(path+"[]", schema["items"])).Union(schemaFields(path+".*", schema["additionalProperties"]))
	choices, _ := schema["enum"].([]any)
	for _, value := range choices {
		names.Insert(fmt.Sprintf("%s may be %#v", path, value))
	}
	properties, _ := schema["properties"].(map[string]any)
	for name, property := range properties {
		names = names.Union(schemaFields(path+"."+name, property))
	}
	return names
}

func TestExportedGoNamesAreKept(t *testing.T) {
	assertKept(t, exportedNames, "cli.Main", "operator.Options.PruneDelay", "apis/v1alpha1.LabelRole", "apis/v1alpha1.Tenant.DeepCopy")
}

// exportedNames returns what other modules can use of the packages under pkg.
func exportedNames(t *testing.T, v version) sets.Set[string] {
	t.Helper()
	names, root := sets.New[string](), filepath.Join(v.root, "pkg")
	harness.Must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "internal" || entry.Name() == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, name := range declaredNames(file) {
			if !slices.ContainsFunc(strings.Split(name, "."), func(part string) bool { return !token.IsExported(part) }) {
				names.Insert(filepath.Dir(path) + "." + name)
			}
		}
		return nil
	}))
	return names
}

// declaredNames returns a file's top-level names, and its fields and methods as "Type.Name".
func declaredNames(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv != nil {
				name = typeName(node.Recv.List[0].Type) + "." + name
			}
			names = append(names, name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				names = append(names, name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
			for _, member := range memberNames(node.Type) {
				names = append(names, node.Name.Name+"."+member)
			}
		default:
			return true
		}
		return false
	})
	return names
}

// memberNames returns the fields of a struct, or the methods of an interface.
func memberNames(definition ast.Expr) (names []string) {
	var members []*ast.Field
	switch definition := definition.(type) {
	case *ast.StructType:
		members = definition.Fields.List
	case *ast.InterfaceType:
		members = definition.Methods.List
	}
	for _, member := range members {
		if len(member.Names) == 0 {
			names = append(names, typeName(member.Type))
		}
		for _, name := range member.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// typeName returns T for both *T and pkg.T.
func typeName(expr ast.Expr) string {
	name := types.ExprString(expr)
	return name[strings.LastIndexAny(name, "*.")+1:]
}
