package harness

import (
	"context"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"testing"

	"k8s.io/client-go/rest"
)

// Proxy listens on loopback, and forwards to an API server. It records requests, and can fail, delay, stall and cut them.
type Proxy struct {
	// Config reaches the API server through the proxy, as the proxy's user.
	Config *rest.Config

	target    *url.URL
	transport http.RoundTripper

	mu       sync.Mutex
	requests Requests
	open     map[*exchange]bool
	faults   []*Fault
}

// exchange is a request that is under way.
type exchange struct {
	Request
	index  int
	done   <-chan struct{}
	cancel context.CancelFunc
	frozen bool
}

// NewProxy starts a proxy that acts as the user of upstream until the test ends.
func NewProxy(t *testing.T, upstream *rest.Config) *Proxy {
	t.Helper()
	target, err := url.Parse(upstream.Host)
	Must(t, err)
	tlsConfig, err := rest.TLSConfigFor(upstream)
	Must(t, err)
	// This transport uses HTTP/1.1, so that a stalled watch holds up no other request.
	connections := &http.Transport{TLSClientConfig: tlsConfig, MaxIdleConnsPerHost: 64, DisableCompression: true}
	transport, err := rest.HTTPWrappersForConfig(upstream, connections)
	Must(t, err)

	p := &Proxy{target: target, transport: transport, open: map[*exchange]bool{}}
	server := httptest.NewUnstartedServer(http.HandlerFunc(p.serve))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(func() {
		server.CloseClientConnections()
		p.Cut(Match{})
		server.Close()
		connections.CloseIdleConnections()
	})
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	// The proxy ignores the token. Given no credentials at all, kubectl would prompt for some.
	p.Config = &rest.Config{Host: server.URL, BearerToken: "unused", TLSClientConfig: rest.TLSClientConfig{CAData: ca}, QPS: -1}
	return p
}

// Requests returns the requests so far that match, whether or not they succeeded.
func (p *Proxy) Requests(match Match) Requests {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests.Matching(match)
}

// InFlight counts the matching requests that are under way.
func (p *Proxy) InFlight(match Match) int {
	return p.eachOpen(match, func(*exchange) {})
}

// Cut breaks the connections of the matching requests that are under way, and counts them.
func (p *Proxy) Cut(match Match) int {
	return p.eachOpen(match, func(e *exchange) { e.cancel() })
}

// Freeze makes the matching watches that are open send nothing more, without closing them, and counts them. Watches that start
// later are not affected.
func (p *Proxy) Freeze(match Match) int {
	return p.eachOpen(match, func(e *exchange) { e.frozen = true })
}

func (p *Proxy) eachOpen(match Match, do func(*exchange)) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for e := range p.open {
		if match.matches(e.Request) {
			do(e)
			n++
		}
	}
	return n
}

func (p *Proxy) serve(w http.ResponseWriter, in *http.Request) {
	request, err := parseRequest(in)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	ctx, cancel := context.WithCancel(in.Context())
	defer cancel()
	e := &exchange{Request: request, done: ctx.Done(), cancel: cancel}
	p.begin(e)
	defer p.end(e)

	loseReply := false
	for _, fault := range p.faultsFor(e) {
		fault.hold(e)
		if fault.status != 0 {
			p.answered(e, fault.status)
			refuse(w, fault.status)
			return
		}
		loseReply = loseReply || fault.loseReply
	}
	forward := httputil.ReverseProxy{
		Transport: p.transport,
		ErrorLog:  log.New(io.Discard, "", 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(p.target)
			r.Out.Header.Del("Authorization")
		},
		ModifyResponse: func(reply *http.Response) error {
			p.answered(e, reply.StatusCode)
			if loseReply {
				return http.ErrAbortHandler
			}
			if e.Verb == "watch" {
				reply.Body = &watchStream{ReadCloser: reply.Body, proxy: p, exchange: e}
			}
			return nil
		},
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	forward.ServeHTTP(w, in.WithContext(ctx))
}

func (p *Proxy) begin(e *exchange) {
	p.mu.Lock()
	defer p.mu.Unlock()
	e.index = len(p.requests)
	p.requests = append(p.requests, e.Request)
	p.open[e] = true
}

func (p *Proxy) answered(e *exchange, status int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests[e.index].Status = status
	// The request counts as finished from here on, since the client may start its next one before the handler has returned.
	if e.Verb != "watch" {
		delete(p.open, e)
	}
}

func (p *Proxy) end(e *exchange) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, e)
}

// watchStream is the body of a watch. While a fault applies, it holds back the events, and also the end of the stream.
type watchStream struct {
	io.ReadCloser
	proxy    *Proxy
	exchange *exchange
}

func (s *watchStream) Read(buffer []byte) (int, error) {
	n, err := s.ReadCloser.Read(buffer)
	s.proxy.mu.Lock()
	frozen, faults := s.exchange.frozen, slices.Clone(s.proxy.faults)
	s.proxy.mu.Unlock()
	if frozen {
		<-s.exchange.done
	}
	for _, fault := range faults {
		if fault.match.matches(s.exchange.Request) {
			fault.wait(s.exchange)
		}
	}
	select {
	case <-s.exchange.done:
		return 0, context.Canceled
	default:
		return n, err
	}
}
