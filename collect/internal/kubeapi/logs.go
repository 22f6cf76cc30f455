package kubeapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
)

// Most logs are short, and cost a round trip rather than bytes. So that many can be under way at once, however
// long each turns out to be, only this much is asked for at first.
const headSize = 128 << 10

// ErrReplaced means that a file was rotated between two parts of it. Nothing of it has been handed out.
var ErrReplaced = errors.New("the node rotated the file while it was read")

// File reads a file of unknown size, which only grows, from a kubelet.
func (c *Client) File(ctx context.Context, req Request) (*Body, error) {
	whole := req
	whole.Lane = Streams
	if c.lanes[Streams].hasRoom() {
		return c.Get(ctx, whole)
	}
	req.Lane, req.bytes = Short, fmt.Sprintf("0-%d", headSize-1)
	body, err := c.Get(ctx, req)
	if Code(err) == http.StatusRequestedRangeNotSatisfiable { // an older kubelet's answer for an empty file
		return c.Get(ctx, whole)
	}
	if err != nil || !body.partial {
		return body, err
	}
	head, err := readHead(body)
	if err != nil || len(head) < headSize {
		return held(head, err), nil
	}

	// Every line has its time, so an overlap shows that it is still the same file.
	const overlap = 1 << 10
	whole.bytes = fmt.Sprintf("%d-", headSize-overlap)
	rest, err := c.Get(ctx, whole)
	switch code := Code(err); {
	case code == http.StatusRequestedRangeNotSatisfiable, code == http.StatusNotFound:
		return nil, ErrReplaced
	case err != nil:
		return held(head, err), nil
	case !rest.partial:
		return rest, nil
	}
	again := make([]byte, overlap)
	if _, err := io.ReadFull(rest, again); err != nil {
		_ = rest.Close()
		if errors.Is(err, io.EOF) { // the server has said that there is more
			err = io.ErrUnexpectedEOF
		}
		return held(head, err), nil
	}
	if !bytes.HasSuffix(head, again) {
		_ = rest.Close()
		return nil, ErrReplaced
	}
	rest.Reader = io.MultiReader(bytes.NewReader(head), rest.Reader)
	return rest, nil
}

// PodLog reads from the pod log API, which cannot go on from an offset: a long log is asked for again.
func (c *Client) PodLog(ctx context.Context, req Request) (*Body, error) {
	whole := req
	whole.Lane = Streams
	if c.lanes[Streams].hasRoom() {
		return c.Get(ctx, whole)
	}
	req.Lane, req.Query = Short, maps.Clone(req.Query)
	req.Query.Set("limitBytes", strconv.Itoa(headSize))
	body, err := c.Get(ctx, req)
	if err != nil {
		return nil, err
	}
	// The API may stop a little short of the limit.
	head, err := readHead(body)
	if err != nil || len(head) < headSize*3/4 {
		return held(head, err), nil
	}
	if body, err = c.Get(ctx, whole); err != nil {
		return held(head, err), nil
	}
	return body, nil
}

func readHead(body *Body) ([]byte, error) {
	defer body.Close()
	head := bytes.NewBuffer(make([]byte, 0, min(max(body.length, 0), headSize)+bytes.MinRead))
	_, err := head.ReadFrom(io.LimitReader(body, headSize))
	return head.Bytes(), err
}

// held is an answer that has been read, and that broke off with err unless that is nil.
func held(data []byte, err error) *Body {
	if err == nil {
		err = io.EOF
	}
	return &Body{Reader: io.MultiReader(bytes.NewReader(data), ending{err}), close: func() {}}
}

type ending struct{ err error }

func (e ending) Read([]byte) (int, error) { return 0, e.err }
