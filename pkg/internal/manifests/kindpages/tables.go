package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type schema = apiextensionsv1.JSONSchemaProps

// field is a property of a schema, at any depth.
type field struct {
	schema
	path     string
	required bool
}

// reference returns the generated part of a kind's page.
func reference(crd apiextensionsv1.CustomResourceDefinitionSpec) string {
	version := crd.Versions[0]
	root := *version.Schema.OpenAPIV3Schema
	spec, status := fields("", root.Properties["spec"]), fields("", root.Properties["status"])

	names := []string{code(crd.Group + "/" + version.Name), string(crd.Scope), code(crd.Names.Plural), codes(crd.Names.ShortNames), codes(crd.Names.Categories)}
	return table("Names", []string{"API version", "Scope", "Resource", "Short names", "Categories"}, [][]string{names}) +
		fieldTable("Spec", spec) +
		fieldTable("Status", status) +
		checkTable(root, spec)
}

// fields lists the properties below parent by name, each followed by its own.
func fields(prefix string, parent schema) (list []field) {
	for _, name := range slices.Sorted(maps.Keys(parent.Properties)) {
		f := field{schema: parent.Properties[name], path: prefix + name, required: slices.Contains(parent.Required, name)}
		list = append(list, f)
		inner, path := f.schema, f.path
		if f.Items != nil {
			inner, path = *f.Items.Schema, path+"[]"
		}
		if standardType(inner) == "" {
			list = append(list, fields(path+".", inner)...)
		}
	}
	return list
}

// standardType names the types that Kubernetes documents itself. Their fields get no rows.
func standardType(s schema) string {
	if _, ok := s.Properties["matchExpressions"]; ok {
		return "label selector"
	}
	if _, ok := s.Properties["lastTransitionTime"]; ok {
		return "condition"
	}
	return ""
}

func fieldTable(title string, list []field) string {
	var rows [][]string
	for _, f := range list {
		rows = append(rows, []string{code(f.path), typeName(f.schema), strings.Join(limits(f), "; "), plain(f.Description)})
	}
	return table(title, []string{"Field", "Type", "Default and limits", "Meaning"}, rows)
}

// typeName returns the type to show. The schema calls a duration a string, so its validation rules have to tell.
func typeName(s schema) string {
	switch {
	case standardType(s) != "":
		return standardType(s)
	case s.Items != nil:
		return "list of " + typeName(*s.Items.Schema) + "s"
	case s.AdditionalProperties != nil:
		return "map to " + typeName(*s.AdditionalProperties.Schema)
	case s.Format == "date-time":
		return "time"
	case slices.ContainsFunc(s.XValidations, func(v apiextensionsv1.ValidationRule) bool { return strings.Contains(v.Rule, "duration(self)") }):
		return "duration"
	case s.XIntOrString:
		return "quantity"
	}
	return s.Type
}

func limits(f field) (list []string) {
	if f.required {
		list = append(list, "required")
	}
	if f.Default != nil {
		list = append(list, "default "+literal(*f.Default))
	}
	var choices []string
	for _, choice := range f.Enum {
		choices = append(choices, literal(choice))
	}
	if len(choices) > 0 {
		list = append(list, "one of "+strings.Join(choices, ", "))
	}
	list = slices.Concat(list, bounds(f.Minimum, f.Maximum, ""), bounds(f.MinLength, f.MaxLength, " characters"),
		bounds(f.MinItems, f.MaxItems, " items"), bounds(f.MinProperties, f.MaxProperties, " keys"))
	if f.Items != nil {
		list = append(list, bounds(f.Items.Schema.MinLength, f.Items.Schema.MaxLength, " characters each")...)
	}
	return list
}

// bounds describes a range. It returns nothing if both ends are open.
func bounds[N int64 | float64](least, most *N, unit string) []string {
	switch {
	case least != nil && most != nil:
		return []string{fmt.Sprintf("%v to %v%s", *least, *most, unit)}
	case least != nil:
		return []string{fmt.Sprintf("at least %v%s", *least, unit)}
	case most != nil:
		return []string{fmt.Sprintf("at most %v%s", *most, unit)}
	}
	return nil
}

// checkTable lists the patterns and rules that are too long for a row of the spec's table.
func checkTable(root schema, spec []field) string {
	var rows [][]string
	add := func(where string, s schema) {
		if s.Pattern != "" {
			rows = append(rows, []string{where, "must match " + code(s.Pattern)})
		}
		for _, rule := range s.XValidations {
			rows = append(rows, []string{where, plain(rule.Message)})
		}
	}
	add("The object", root)
	add(code("spec"), root.Properties["spec"])
	for _, f := range spec {
		add(code("spec."+f.path), f.schema)
		if f.Items != nil {
			add(code("spec."+f.path+"[]"), *f.Items.Schema)
		}
	}
	return table("What the API server checks", []string{"In", "The rule, or the error if it is broken"}, rows)
}
