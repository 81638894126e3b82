package controlplane

import (
	"bytes"
	"context"
	"net/http"
	"slices"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// Metrics is one scrape of a Prometheus endpoint, by metric name.
type Metrics map[string]*dto.MetricFamily

// Scrape reads the metrics at url.
func Scrape(ctx context.Context, c *http.Client, url string) (Metrics, error) {
	text, err := Get(ctx, c, url)
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	return parser.TextToMetricFamilies(bytes.NewReader(text))
}

// Sum adds up the counters or gauges called name that have the given labels,
// written as "label=value". A histogram counts as its number of observations.
func (m Metrics) Sum(name string, labels ...string) float64 {
	var sum float64
	for _, series := range m[name].GetMetric() {
		lacks := func(label string) bool {
			return !slices.ContainsFunc(series.GetLabel(), func(pair *dto.LabelPair) bool {
				return pair.GetName()+"="+pair.GetValue() == label
			})
		}
		if !slices.ContainsFunc(labels, lacks) {
			sum += series.GetCounter().GetValue() + series.GetGauge().GetValue() + float64(series.GetHistogram().GetSampleCount())
		}
	}
	return sum
}

// Requests counts what an API server has answered, for all users, with labels
// such as "resource=secrets", "verb=LIST" or "code=409".
func (m Metrics) Requests(labels ...string) int {
	return int(m.Sum("apiserver_request_total", labels...))
}

// Writes is Requests for the verbs that change something.
func (m Metrics) Writes(labels ...string) int {
	var n int
	for _, verb := range []string{"POST", "PUT", "PATCH", "APPLY", "DELETE", "DELETECOLLECTION"} {
		n += m.Requests(append([]string{"verb=" + verb}, labels...)...)
	}
	return n
}

// Metrics scrapes the API server.
func (p *Plane) Metrics(ctx context.Context) (Metrics, error) {
	return Scrape(ctx, p.http, p.Config.Host+"/metrics")
}
