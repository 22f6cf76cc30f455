package kubeapi

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const pageSize = "500"

// An Item is one object as the server sent it.
type Item struct {
	Namespace, Name string
	JSON            []byte
}

// List calls each once for every object, page by page. An empty namespace means all.
// It survives an expired continue token and a page that breaks off.
func (c *Client) List(ctx context.Context, r Resource, namespace, selector string, each func(Item)) error {
	type key struct{ namespace, name string }
	seen := map[key]bool{}
	once := func(item Item) {
		if k := (key{item.Namespace, item.Name}); !seen[k] {
			seen[k] = true
			each(item)
		}
	}
	query := url.Values{"limit": {pageSize}}
	if selector != "" {
		query.Set("labelSelector", selector)
	}
	for setbacks := 0; ; {
		before := len(seen)
		next, err := c.page(ctx, Request{Path: r.path(namespace, ""), Query: query, Accept: "application/json"}, once)
		status, _ := errors.AsType[*StatusError](err)
		_, broke := errors.AsType[brokenPage](err)
		if len(seen) == before {
			setbacks++
		}
		switch {
		case err == nil && next == "":
			return nil
		case err == nil && next == query.Get("continue"):
			return errors.New("the server repeats one page of the list")
		case err == nil:
			query.Set("continue", next)
			if len(seen) == before {
				setbacks-- // pages that are read again after a restart
			}
		case ctx.Err() != nil || setbacks > 3:
			return err
		case status != nil && status.Code == http.StatusGone:
			query.Set("continue", status.resume) // empty starts over
		case !broke:
			return err
		}
	}
}

// brokenPage is a successful answer whose body was no whole list.
type brokenPage struct{ error }

func (b brokenPage) Unwrap() error { return b.error }

func (c *Client) page(ctx context.Context, req Request, each func(Item)) (string, error) {
	body, err := c.Get(ctx, req)
	if err != nil {
		return "", err
	}
	defer body.Close()
	r := bufio.NewReader(body)
	if head, _ := r.Peek(64); IsHTML(head) {
		return "", brokenPage{errors.New("the server answered with an HTML page")}
	}
	next, err := decodePage(jsontext.NewDecoder(r, lenient()), each)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return "", brokenPage{fmt.Errorf("reading the list: %w", err)}
	}
	return next, nil
}

// lenient reads as encoding/json does, which takes several times as long.
func lenient() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), json.MatchCaseInsensitiveNames(true))
}

// decodePage holds one object at a time, since a page of ConfigMaps can take hundreds of megabytes.
func decodePage(dec *jsontext.Decoder, each func(Item)) (string, error) {
	if tok, err := dec.ReadToken(); err != nil || tok.Kind() != '{' {
		return "", cmp.Or(err, errors.New("the answer is not a JSON object"))
	}
	var meta metav1.ListMeta
	var message string
	isList := false
	for dec.PeekKind() != '}' {
		field, err := dec.ReadToken()
		if err != nil {
			return "", err
		}
		switch field.String() {
		case "items":
			isList, err = true, decodeItems(dec, each)
		case "metadata":
			err = json.UnmarshalDecode(dec, &meta)
		case "message":
			err = json.UnmarshalDecode(dec, &message)
		default:
			err = dec.SkipValue()
		}
		if err != nil {
			return "", err
		}
	}
	if _, err := dec.ReadToken(); err != nil {
		return "", err
	}
	if !isList {
		return "", fmt.Errorf("the answer is not a list: %s", message)
	}
	return meta.Continue, nil
}

func decodeItems(dec *jsontext.Decoder, each func(Item)) error {
	if tok, err := dec.ReadToken(); err != nil || tok.Kind() == 'n' {
		return err
	}
	for dec.PeekKind() != ']' {
		raw, err := dec.ReadValue()
		if err != nil {
			return err
		}
		item, err := newItem(bytes.Clone(raw))
		if err != nil {
			return err
		}
		each(item)
	}
	_, err := dec.ReadToken()
	return err
}

func newItem(raw []byte) (Item, error) {
	var head struct {
		Metadata struct{ Namespace, Name string }
	}
	if err := json.Unmarshal(raw, &head, lenient()); err != nil || head.Metadata.Name == "" {
		return Item{}, errors.New("the server sent something that is not an object")
	}
	return Item{Namespace: head.Metadata.Namespace, Name: head.Metadata.Name, JSON: raw}, nil
}

// Object fetches one object.
func (c *Client) Object(ctx context.Context, r Resource, namespace, name string) (Item, error) {
	data, err := c.Bytes(ctx, Request{Path: r.path(namespace, name), Accept: "application/json"})
	if err != nil {
		return Item{}, err
	}
	return newItem(data)
}

// Count returns how many objects of a resource the whole cluster has, at the cost of one.
func (c *Client) Count(ctx context.Context, r Resource) (int64, error) {
	if err := c.Stale(); err != nil {
		return 0, err // the cache would send them all
	}
	data, err := c.Bytes(ctx, Request{Path: r.path("", ""), Query: url.Values{"limit": {"1"}}, Accept: "application/json"})
	if err != nil {
		return 0, err
	}
	var list struct {
		Metadata struct {
			Continue           string
			RemainingItemCount int64
		}
		Items []struct{}
	}
	if err = json.Unmarshal(data, &list, lenient()); list.Metadata.Continue != "" && list.Metadata.RemainingItemCount == 0 {
		return 0, errors.New("the server does not say how many there are")
	}
	return int64(len(list.Items)) + list.Metadata.RemainingItemCount, err
}
