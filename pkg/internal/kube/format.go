package kube

import (
	"encoding/json"
	"io"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"
)

// format is how objects travel. Nothing that it decodes keeps the bytes that it came from.
type format interface {
	mediaType() string
	encode(kind schema.GroupVersionKind, obj runtime.Object) ([]byte, error)
	decode(data []byte, into runtime.Object) error
	// events returns a function that reads a watch's next event. The object is valid until the next call.
	events(stream io.Reader) func() (what watch.EventType, object []byte, err error)
	// peek reads an object's identity, if that is cheaper than decoding it.
	peek(object []byte) (id Identity, ok bool)
}

// jsonFormat is for custom resources, and for kinds whose Go type is unknown.
type jsonFormat struct{}

func (jsonFormat) mediaType() string { return runtime.ContentTypeJSON }

func (jsonFormat) encode(kind schema.GroupVersionKind, obj runtime.Object) ([]byte, error) {
	obj.GetObjectKind().SetGroupVersionKind(kind)
	return json.Marshal(obj)
}

func (jsonFormat) decode(data []byte, into runtime.Object) error {
	return utiljson.Unmarshal(data, into)
}

func (jsonFormat) events(stream io.Reader) func() (watch.EventType, []byte, error) {
	decoder := json.NewDecoder(stream)
	var event struct {
		Type   watch.EventType `json:"type"`
		Object json.RawMessage `json:"object"`
	}
	return func() (watch.EventType, []byte, error) {
		event.Type, event.Object = "", event.Object[:0]
		err := decoder.Decode(&event)
		return event.Type, event.Object, err
	}
}

func (jsonFormat) peek([]byte) (Identity, bool) { return Identity{}, false }
