package main

import (
	"cmp"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// table returns a section with one table, or nothing if there are no rows.
func table(title string, header []string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n## " + title + "\n\n" + row(header) + strings.Repeat("|---", len(header)) + "|\n")
	for _, cells := range rows {
		b.WriteString(row(cells))
	}
	return b.String()
}

// row escapes every pipe, since one ends its cell even inside a code span.
func row(cells []string) string {
	var b strings.Builder
	for _, cell := range cells {
		b.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return b.String() + "|\n"
}

var markup = strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`, "_", `\_`, "[", `\[`, "&", `\&`, "~", `\~`)

// plain puts text on one line, and keeps Markdown from reading anything in it as markup, except for code in backquotes.
func plain(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = markup.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func code(text string) string { return "`" + text + "`" }

func codes(list []string) string {
	if len(list) == 0 {
		return "none"
	}
	return code(strings.Join(list, "`, `"))
}

// literal shows a value as one would write it in YAML, where only the empty string needs its quotes.
func literal(value apiextensionsv1.JSON) string {
	return code(cmp.Or(strings.Trim(string(value.Raw), `"`), `""`))
}
