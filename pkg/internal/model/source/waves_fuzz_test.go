package source

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

// FuzzWaves holds the annotation waves against Kubernetes' own parser of selectors.
func FuzzWaves(f *testing.F) {
	for _, value := range []string{
		"env=dev", "env=dev; env=staging", "env=dev\r\nenv=staging,tier!=free;\r\n*\r\n", "\ufeffa,\u00a0!b;;c>1;", "env In (\n a,\n b,\n); x notin (c)",
		"", " ; ", ",", "*;a", "a=b;a=", "env in (a;b)", "env in (a; b=c", "env=dev env=prod", "a;\x1b[2J", "a\x00;b", "allotment.dev/tenat=a",
		strings.Repeat("a=b;", maxWaves), strings.Repeat("a=b\n", maxWaves+1),
	} {
		f.Add(value)
	}
	plain := regexp.MustCompile(`^([a-z]{1,5}=[a-z]{1,5}[;\n]){1,32}$`)
	rules := sourcetest.Rules(f, nil)
	f.Fuzz(func(t *testing.T, value string) {
		source := readWith(rules, "/waves="+value)
		if source.Invalid != "" {
			checkHeld(t, source, "/waves")
			if plain.MatchString(value) {
				t.Errorf("plain waves are refused: %s", source.Invalid)
			}
			return
		}
		got := spell(source.Waves.Selectors)
		if len(got) == 0 || len(got) > maxWaves || slices.Contains(got[:len(got)-1], "*") {
			t.Fatalf("the waves are %q", got)
		}
		if !strings.Contains(value, "(") {
			if want := spell(wavesWithoutSets(t, value)); !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		// Another revision would start the rotation from its first wave again.
		for _, separator := range []string{";", "\r\n", " ;\r\n\t", ", ; "} {
			typed := strings.Join(got, separator) + separator
			if again := readWith(rules, "/waves="+typed); len(typed) <= parse.MaxValueSize && meaning(again) != meaning(source) {
				t.Errorf("typed as %q it means\n%sand not\n%s", typed, meaning(again), meaning(source))
			}
		}
	})
}

func spell(selectors []labels.Selector) (spelled []string) {
	for _, selector := range selectors {
		spelled = append(spelled, cmp.Or(selector.String(), "*"))
	}
	return spelled
}

// wavesWithoutSets is for a value without brackets, in which every separator counts.
func wavesWithoutSets(t *testing.T, value string) (selectors []labels.Selector) {
	t.Helper()
	for wave := range strings.SplitSeq(strings.ReplaceAll(parse.Tidy(value), "\n", ";"), ";") {
		terms := slices.DeleteFunc(strings.Split(wave, ","), func(term string) bool { return strings.TrimSpace(term) == "" })
		if len(terms) == 0 {
			continue
		}
		selector, err := labels.Parse(strings.TrimPrefix(strings.TrimSpace(strings.Join(terms, ",")), "*"))
		if err != nil {
			t.Fatalf("Kubernetes refuses the wave %q: %v", wave, err)
		}
		selectors = append(selectors, selector)
	}
	return selectors
}

// FuzzSoak checks that a soak is the sum of the amounts that a reader sees in it.
func FuzzSoak(f *testing.F) {
	for _, value := range []string{
		"90s", "1h 30m\r\n", "1 H, 30 M,", "1.5h", "0", " Manual\n", "", "10", "3d", "-1m", "1h\x1b", "9999999h", "1,5h", "1 30m", "5m s",
	} {
		f.Add(value)
	}
	amount := regexp.MustCompile(`([0-9.]+)[ ,\n]*(\pL+)`)
	plain := regexp.MustCompile(`^([0-9]{1,4} ?[hms] ?){1,3}$`)
	rules := sourcetest.Rules(f, nil)
	f.Fuzz(func(t *testing.T, value string) {
		source, seen := readWith(rules, "/soak="+value), strings.ToLower(parse.Tidy(value))
		if source.Invalid != "" {
			checkHeld(t, source, "/soak")
			if plain.MatchString(value) {
				t.Errorf("a plain duration is refused: %s", source.Invalid)
			}
			return
		}
		var want time.Duration
		for _, found := range amount.FindAllStringSubmatch(seen, -1) {
			part, err := time.ParseDuration(found[1] + found[2])
			if err != nil {
				t.Fatalf("it is taken for %s, but %v", source.Waves.Soak, err)
			}
			want += part
		}
		if got := source.Waves; got.Soak != want || got.Soak < 0 || got.Manual != strings.Contains(seen, "manual") {
			t.Errorf("got %s and manual %t, want %s", got.Soak, got.Manual, want)
		}
	})
}
