package release

import (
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

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/test/harness"
)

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
