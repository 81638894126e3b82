package kube

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
)

// protobufFormat is for built-in kinds. It opens Kubernetes' envelopes in place, where the
// library's serializer copies each. The objects inside are left to their generated code.
type protobufFormat struct{}

// The field numbers are those of apimachinery's generated.proto files.
const (
	magic = "k8s\x00"

	envelopeObject                       protowire.Number = 2 // runtime.Unknown
	eventType, eventObject               protowire.Number = 1, 2
	extensionRaw                         protowire.Number = 1
	objectMetadata                       protowire.Number = 1
	metaName, metaNamespace, metaVersion protowire.Number = 1, 3, 6

	largestEvent = 16 << 20
)

var errNotProtobuf = errors.New("the server's reply is not a Kubernetes protobuf message")

type message interface {
	runtime.ProtobufMarshaller
	Size() int
	Unmarshal([]byte) error
}

func (protobufFormat) mediaType() string { return runtime.ContentTypeProtobuf }

func (protobufFormat) encode(kind schema.GroupVersionKind, obj runtime.Object) ([]byte, error) {
	m, ok := obj.(message)
	if !ok {
		return nil, fmt.Errorf("a %T has no protobuf form", obj)
	}
	envelope := runtime.Unknown{TypeMeta: runtime.TypeMeta{APIVersion: kind.GroupVersion().String(), Kind: kind.Kind}}
	size := m.Size()
	data := make([]byte, len(magic)+envelope.Size()+protowire.SizeTag(envelopeObject)+protowire.SizeBytes(size))
	n, err := envelope.NestedMarshalTo(data[copy(data, magic):], m, uint64(size)) //nolint:gosec // A size is not negative.
	return data[:len(magic)+n], err
}

func (protobufFormat) decode(data []byte, into runtime.Object) error {
	m, ok := into.(message)
	object := unwrap(data)
	if !ok || object == nil {
		return errNotProtobuf
	}
	return m.Unmarshal(object)
}

func (protobufFormat) events(stream io.Reader) func() (watch.EventType, []byte, error) {
	frames := bufio.NewReader(stream)
	var frame []byte
	return func() (watch.EventType, []byte, error) {
		var size uint32
		if err := binary.Read(frames, binary.BigEndian, &size); err != nil {
			return "", nil, err
		}
		if size > largestEvent {
			return "", nil, errNotProtobuf
		}
		frame = slices.Grow(frame[:0], int(size))[:size]
		if _, err := io.ReadFull(frames, frame); err != nil {
			return "", nil, err
		}
		return watch.EventType(field(frame, eventType)), field(field(frame, eventObject), extensionRaw), nil
	}
}

func (protobufFormat) peek(object []byte) (Identity, bool) {
	meta := field(unwrap(object), objectMetadata)
	id := Identity{Version: string(field(meta, metaVersion))}
	id.Namespace, id.Name = string(field(meta, metaNamespace)), string(field(meta, metaName))
	return id, id.Version != ""
}

func unwrap(data []byte) []byte {
	if envelope, ok := bytes.CutPrefix(data, []byte(magic)); ok {
		return field(envelope, envelopeObject)
	}
	return nil
}

// field returns a string or message field of a message. It is nil if there is none, or the message is broken.
func field(message []byte, wanted protowire.Number) []byte {
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return nil
		}
		if number == wanted && kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(message)
			value, _ := protowire.ConsumeBytes(message[tag:])
			return value
		}
		message = message[size:]
	}
	return nil
}
