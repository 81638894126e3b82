// Package output has the flag -o, and prints a command's answer as text, JSON or YAML.
package output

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

	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
)

// Format is the value of -o. The empty Format is text for people.
type Format string

func (f *Format) String() string { return string(*f) }

// Type implements pflag.Value.
func (*Format) Type() string { return "format" }

// Set implements pflag.Value.
func (f *Format) Set(value string) error {
	value = strings.ToLower(value)
	if value != "json" && value != "yaml" {
		return errors.New("use json or yaml")
	}
	*f = Format(value)
	return nil
}

// AddTo gives a command the flag -o.
func (f *Format) AddTo(cmd *cobra.Command, help string) { AddFlag(cmd, f, help, "json", "yaml") }

// AddFlag is AddTo for a command that has more formats than JSON and YAML.
func AddFlag(cmd *cobra.Command, value pflag.Value, help string, choices ...string) {
	cmd.Flags().VarP(value, "output", "o", help)
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// Help describes -o for a command that prints text by default.
const Help = "Print json or yaml instead of text"

// Answer is what a command has found out. Its JSON form holds no Secret's value.
type Answer interface{ Print(*console.Console) }

// Print prints an answer in this format.
func (f Format) Print(c *console.Console, a Answer) error {
	if f == "" {
		a.Print(c)
		return nil
	}
	return f.encode(c.Out, a)
}

func (f Format) encode(out io.Writer, value any) error {
	if f == "json" {
		return WriteJSON(out, value)
	}
	encoded, err := yaml.Marshal(value)
	if err == nil {
		_, err = out.Write(encoded)
	}
	return err
}

// WriteJSON prints a value as -o json does.
func WriteJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// PrintManifests prints objects for `kubectl apply`: as YAML documents, or as one List in JSON.
func (f Format) PrintManifests(out io.Writer, objects []runtime.Object) error {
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
