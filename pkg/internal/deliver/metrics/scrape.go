package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	crmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Gauge exports one value during a scrape.
type Gauge func(desc *prometheus.Desc, value float64, labels ...string)

// Serve calls collect at each scrape to export the described gauges, until ctx ends. No value is therefore older than
// the scrape, and a standby replica exports no gauge that only the leader can work out.
func Serve(ctx context.Context, collect func(Gauge), descs ...*prometheus.Desc) {
	c := &collector{descs, collect}
	// Only the first of several controllers in one process can be registered.
	if crmetrics.Registry.Register(c) == nil {
		context.AfterFunc(ctx, func() { crmetrics.Registry.Unregister(c) })
	}
}

type collector struct {
	descs   []*prometheus.Desc
	collect func(Gauge)
}

func (c *collector) Describe(into chan<- *prometheus.Desc) {
	for _, desc := range c.descs {
		into <- desc
	}
}

func (c *collector) Collect(into chan<- prometheus.Metric) {
	c.collect(func(desc *prometheus.Desc, value float64, labels ...string) {
		into <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	})
}
