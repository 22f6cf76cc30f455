package hostparse

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// PlainLines returns a file's lines, with the JSON output of `ip` written as its plain output would be.
func PlainLines(content layout.Content, data []byte) (lines []Line, err error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) || content != layout.Interfaces && content != layout.Routes {
		return Lines(data), nil
	}
	type address struct {
		Family, Local, Scope string
		PrefixLen            int
	}
	type element struct {
		IfIndex, MTU                         int
		IfName, OperState                    string
		Flags                                []string
		Addresses                            []address `json:"addr_info"`
		Dst, Gateway, Dev, Protocol, PrefSrc string
	}
	err = EachElement(data, func(e element, line int) {
		add := func(text string) { lines = append(lines, Line{line, text}) }
		if content == layout.Routes {
			add(e.Dst + labelled("via", e.Gateway) + labelled("dev", e.Dev) + labelled("proto", e.Protocol) + labelled("src", e.PrefSrc))
			return
		}
		add(fmt.Sprintf("%d: %s: <%s> mtu %d state %s", e.IfIndex, e.IfName, strings.Join(e.Flags, ","), e.MTU, e.OperState))
		for _, a := range e.Addresses {
			add(fmt.Sprintf("    %s %s/%d scope %s %s", a.Family, a.Local, a.PrefixLen, a.Scope, e.IfName))
		}
	})
	return lines, err
}

func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return " " + label + " " + value
}
