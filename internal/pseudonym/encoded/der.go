package encoded

import (
	"bytes"
	"encoding/asn1"
	"net/netip"
	"strings"
)

// derSize returns the size of the certificate, request or key that starts with head, or 0 if none does.
func derSize(head []byte) int {
	switch {
	case len(head) < 5 || head[0] != 0x30:
	case head[1] == 0x81 && head[3] == 0x30:
		return 3 + int(head[2])
	case head[1] == 0x82 && head[4] == 0x30:
		return 4 + int(head[2])<<8 + int(head[3])
	}
	return 0
}

// The tags of X.509's GeneralName.
const (
	tagEmail   = 1
	tagDNSName = 2
	tagURI     = 6
	tagAddress = 7
)

// der edits the names and addresses in a series of elements. Dates and keys stay, and a signature no longer verifies.
func (l layer) der(data []byte) ([]byte, bool) {
	out := make([]byte, 0, len(data))
	for len(data) > 0 {
		var element asn1.RawValue
		var err error
		if data, err = asn1.Unmarshal(data, &element); err != nil {
			return nil, false
		}
		if body := l.derBody(element); !bytes.Equal(body, element.Bytes) {
			element.Bytes, element.FullBytes = body, nil
			element.FullBytes, _ = asn1.Marshal(element) // a raw value cannot fail
		}
		out = append(out, element.FullBytes...)
	}
	return out, true
}

func (l layer) derBody(e asn1.RawValue) []byte {
	const maxNesting = maxDepth + 16
	universal, tagged := e.Class == asn1.ClassUniversal, e.Class == asn1.ClassContextSpecific
	switch {
	case l.depth > maxNesting:
	case e.IsCompound, universal && e.Tag == asn1.TagOctetString && bytes.HasPrefix(e.Bytes, []byte{0x30}): // an extension
		if body, ok := l.deeper().der(e.Bytes); ok {
			return body
		}
	case tagged && e.Tag == tagAddress:
		if address, ok := netip.AddrFromSlice(e.Bytes); ok {
			if address, err := netip.ParseAddr(l.rewrite(address.String())); err == nil {
				return address.AsSlice()
			}
		}
	case tagged && (e.Tag == tagEmail || e.Tag == tagDNSName || e.Tag == tagURI) && isText(e.Bytes),
		universal && (e.Tag == asn1.TagUTF8String || e.Tag == asn1.TagPrintableString || e.Tag == asn1.TagIA5String || e.Tag == asn1.TagT61String):
		// The finder is told what it is, as OpenSSL would print it.
		return []byte(strings.TrimPrefix(l.rewrite("DNS:"+string(e.Bytes)), "DNS:"))
	}
	return e.Bytes
}
