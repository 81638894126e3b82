package source

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/parse"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// maxWaves bounds the selectors of allotment.dev/waves.
const maxWaves = 32

// DefaultSoak is long enough for most programs to try their credential, and to crash on a bad one.
const DefaultSoak = time.Minute

// Waves is the order in which a source's new content goes out.
type Waves struct {
	// Selectors choose the tenants of each wave but the last, which has all other recipients.
	Selectors []labels.Selector
	// Soak is how long a wave must have run well before the next opens. With Manual, a user has to promote each wave.
	Soak   time.Duration
	Manual bool
}

// Total counts the waves. A source without any has all its recipients in one.
func (w *Waves) Total() int {
	if w == nil {
		return 1
	}
	return len(w.Selectors) + 1
}

// Order describes the selectors in a form that does not depend on how they were typed. It is empty for a source without
// waves.
func (w *Waves) Order() string {
	if w == nil {
		return ""
	}
	return fmt.Sprintf("%q", w.Selectors)
}

// readWaves comes after the other annotations, since it needs two of them together.
func (p *parser) readWaves() error {
	order, hasWaves := p.meta.Annotations[v1alpha1.AnnotationWaves]
	soak, hasSoak := p.meta.Annotations[v1alpha1.AnnotationSoak]
	switch {
	case !hasWaves && hasSoak:
		return text.Cause("annotation %s: without waves, a new value would go to all at once", v1alpha1.AnnotationSoak).
			WithRemedy("add %s, or remove it", v1alpha1.AnnotationWaves)
	case !hasWaves:
		return nil
	}
	selectors, err := parseWaves(order)
	if err != nil {
		return text.AdviceOf(err).WithPrefix("annotation %s: ", v1alpha1.AnnotationWaves)
	}
	waves := &Waves{Selectors: selectors, Soak: DefaultSoak}
	if hasSoak {
		waves.Soak, waves.Manual, err = parseSoak(soak)
		if err != nil {
			return text.AdviceOf(err).WithPrefix("annotation %s: ", v1alpha1.AnnotationSoak)
		}
	}
	p.source.Waves = waves
	return nil
}

func parseWaves(value string) (selectors []labels.Selector, err error) {
	items := parse.SemicolonList(value)
	switch {
	case len(items) == 0:
		return nil, parse.ErrEmpty
	case len(items) > maxWaves:
		return nil, text.Cause("it is over the limit of %d waves", maxWaves).WithRemedy("merge some")
	}
	for i, item := range items {
		selector, err := parseTenants(item)
		if err != nil {
			return nil, text.AdviceOf(err).WithPrefix("wave %d: ", i+1)
		}
		if selector.Empty() && i < len(items)-1 {
			return nil, text.Cause("wave %d selects all tenants, which leaves none for the next", i+1).WithRemedy("put * last, or leave it out")
		}
		selectors = append(selectors, selector)
	}
	return selectors, nil
}

// splitAmount finds a separator inside a number or a unit. Without the separator, "1,5h" would be fifteen hours.
var splitAmount = regexp.MustCompile(`[0-9.][, \n]+[0-9.]|\pL[, \n]+\pL`)

func parseSoak(value string) (soak time.Duration, manual bool, err error) {
	if _, err := parse.Word(value, "manual"); err == nil {
		return 0, true, nil
	}
	spelled := strings.ToLower(strings.Join(parse.Names(value), ""))
	if spelled == "" {
		return 0, false, parse.ErrEmpty
	}
	soak, err = time.ParseDuration(spelled)
	if err != nil || soak < 0 || splitAmount.MatchString(parse.Tidy(value)) {
		return 0, false, text.Cause("%q is neither a duration nor manual", text.OneLine(parse.Tidy(value), 80)).WithRemedy("write 90s, 15m, 24h or manual")
	}
	return soak, false, nil
}
