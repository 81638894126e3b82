package occurrence

import (
	"bytes"
	"compress/gzip"
	"io"
)

// gzipMagic is gzip's two marks, and the number of its only method.
var gzipMagic = []byte{0x1f, 0x8b, 8}

// decodeGzip unpacks each gzip stream in data. It returns data without the streams at its start, whose bytes mean nothing
// in any other encoding.
func (w *walker) decodeGzip(data []byte, p path) []byte {
	// readerWork is about what a reader allocates.
	const readerWork = 64 << 10
	for at := 0; !w.done(); {
		skip := bytes.Index(data[at:], gzipMagic)
		if skip < 0 {
			break
		}
		at += skip
		w.charge(readerWork)
		plain, rest, err := unpack(data[at:], maxUnpacked-p.unpacked)
		inner := p.through(Gzip)
		inner.unpacked += len(plain)
		inner.mayBeCut = p.mayBeCut || err != nil
		w.examine(plain, inner)
		switch {
		case inner.unpacked > maxUnpacked:
			w.cannotRead(ErrTooLarge)
			return nil
		case err == nil && at == 0:
			data = rest
		case err == nil:
			at = len(data) - len(rest)
		default:
			// In the middle of a key or a certificate, the three bytes turn up by chance.
			if at == 0 && !p.mayBeCut {
				w.cannotRead(ErrCorrupt)
			}
			at += len(gzipMagic)
		}
	}
	return data
}

// unpack reads the streams that follow each other at the start of data, until they have given more than limit bytes. With
// an error, it returns what came before the damage.
func unpack(data []byte, limit int) (plain, rest []byte, err error) {
	var out bytes.Buffer
	var stream gzip.Reader
	for err == nil && out.Len() <= limit && bytes.HasPrefix(data, gzipMagic) {
		in := bytes.NewReader(data)
		if err = stream.Reset(in); err == nil {
			// The reader would otherwise take any text after the stream for a damaged second one.
			stream.Multistream(false)
			_, err = out.ReadFrom(io.LimitReader(&stream, int64(limit-out.Len()+1)))
		}
		data = data[len(data)-in.Len():]
	}
	return out.Bytes(), data, err
}
