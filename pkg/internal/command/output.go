package command

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/cli-runtime/pkg/printers"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/internal/command/console"
)

// format is the value of -o. Empty is text for people.
type format string

func (f *format) String() string { return string(*f) }

func (*format) Type() string { return "format" }

func (f *format) Set(value string) error {
	value = strings.ToLower(value)
	if value != "json" && value != "yaml" {
		return errors.New("use json or yaml")
	}
	*f = format(value)
	return nil
}

func (f *format) addTo(cmd *cobra.Command, help string) { addOutput(cmd, f, help, "json", "yaml") }

func addOutput(cmd *cobra.Command, value pflag.Value, help string, choices ...string) {
	cmd.Flags().VarP(value, "output", "o", help)
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

const outputHelp = "Print json or yaml instead of text"

// reviewFormat is a format that may also be Markdown.
type reviewFormat struct{ format }

const markdown format = "markdown"

func (f *reviewFormat) Set(value string) error {
	if strings.EqualFold(value, string(markdown)) {
		f.format = markdown
	} else if f.format.Set(value) != nil {
		return errors.New("use markdown, json or yaml")
	}
	return nil
}

func (f *reviewFormat) addTo(cmd *cobra.Command) {
	addOutput(cmd, f, "Print markdown, json or yaml instead of text", string(markdown), "json", "yaml")
}

// answer is what a command has found out. Its JSON form holds no Secret's value.
type answer interface{ Print(*console.Console) }

func (f format) print(c *console.Console, a answer) error {
	if f == "" {
		a.Print(c)
		return nil
	}
	return f.encode(c.Out, a)
}

func (f format) encode(out io.Writer, value any) error {
	if f == "json" {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}
	encoded, err := yaml.Marshal(value)
	if err == nil {
		_, err = out.Write(encoded)
	}
	return err
}

// manifests prints objects for `kubectl apply`: as YAML documents, or as one List in JSON.
func (f format) manifests(out io.Writer, objects []runtime.Object) error {
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "List"}}
	for _, obj := range objects {
		fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
		if err != nil {
			return fmt.Errorf("printing a manifest: %w", err)
		}
		delete(fields, "status")
		list.Items = append(list.Items, unstructured.Unstructured{Object: fields})
	}
	if f == "json" {
		return f.encode(out, list)
	}
	var printer printers.YAMLPrinter
	return list.EachListItem(func(obj runtime.Object) error { return printer.PrintObj(obj, out) })
}
