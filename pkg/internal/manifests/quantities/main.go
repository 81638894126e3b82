// Command quantities corrects the schema that controller-gen writes for a quantity, which no marker can reach inside a map.
//
// That schema answers "4GB" with a regular expression, and 0.5 with a word about types. A CEL rule could say what
// to write, but it does not run for a number that is not whole, and Kubernetes 1.31 refuses its estimated cost.
// So the advice is the only value of an enum, since the API server prints the allowed values in its error. The advice
// is longer than maxLength, so it can never be accepted as a value.
package main

import (
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// generated matches the amounts of a v1alpha1.Quota. The amounts in a status keep the usual schema.
var generated = regexp.MustCompile(`( (?:quota|defaultQuota):\n +additionalProperties:\n)( +)anyOf:\n +- type: integer\n +- type: string\n +pattern: .*\n`)

const spelling = `"no sign, no space and no B: write it as 2, '0.5', 500m, 512Mi or 4Gi"`

const corrected = `${1}${2}allOf:
${2}- anyOf:
${2}  - enum: ["a fraction in quotes, such as '0.5', or in thousandths, such as 500m"]
${2}  - multipleOf: 1
${2}- anyOf:
${2}  - enum: [` + spelling + `]
${2}  - minimum: 0
${2}- anyOf:
${2}  - enum: [` + spelling + `]
${2}  - pattern: ^([0-9]+[.]?[0-9]*|[.][0-9]+)(m|[kMGTP]|[KMGTP]i)?$$
${2}maxLength: 40
`

func main() {
	files, err := filepath.Glob("crds/*.yaml")
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		crd, err := os.ReadFile(file) //nolint:gosec // A source file.
		if err == nil {
			err = os.WriteFile(file, generated.ReplaceAll(crd, []byte(corrected)), 0o644) //nolint:gosec // The same.
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
