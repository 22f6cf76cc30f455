package kubeapi

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// A Resource is a kind of object that can be listed, in the server's preferred version.
type Resource struct {
	schema.GroupVersionResource
	Kind       string
	Namespaced bool
	// Aliases are its singular and short names.
	Aliases    []string
	Categories []string
}

// Core returns a resource of the core group, for use without discovery.
func Core(plural, kind string, namespaced bool) Resource {
	return Resource{GroupVersionResource: schema.GroupVersionResource{Version: "v1", Resource: plural}, Kind: kind, Namespaced: namespaced}
}

func (r Resource) path(namespace, name string) string {
	p := path.Join("/apis", r.Group, r.Version)
	if r.Group == "" {
		p = path.Join("/api", r.Version)
	}
	if namespace != "" {
		p = path.Join(p, "namespaces", namespace)
	}
	return path.Join(p, r.Resource, name)
}

// Discover returns the resources that can be listed, and why any group could not be asked.
func (c *Client) Discover(ctx context.Context) ([]Resource, map[string]error, error) {
	client, err := discovery.NewDiscoveryClientForConfig(c.Config(ctx, nil))
	if err != nil {
		return nil, nil, err
	}
	lists, err := discovery.ServerPreferredResources(client)
	failed := map[string]error{}
	if groups, partial := discovery.GroupDiscoveryFailedErrorGroups(err); partial {
		for gv, groupErr := range groups {
			failed[gv.Group] = groupErr
		}
		err = nil
	}
	var resources []Resource
	for _, list := range lists {
		gv, gvErr := schema.ParseGroupVersion(list.GroupVersion)
		for _, r := range list.APIResources {
			if gvErr == nil && slices.Contains(r.Verbs, "list") {
				resources = append(resources, Resource{
					GroupVersionResource: gv.WithResource(r.Name), Kind: r.Kind, Namespaced: r.Namespaced,
					Aliases: append([]string{r.SingularName}, r.ShortNames...), Categories: r.Categories,
				})
			}
		}
	}
	return resources, failed, err
}

// Config lets client-go's typed clients read through c, under its bounds and retries and until ctx ends.
// If filter is not nil, they see each answer only after it.
func (c *Client) Config(ctx context.Context, filter func([]byte) []byte) *rest.Config {
	return &rest.Config{
		Host: c.base.Scheme + "://" + c.base.Host, Transport: &adapter{ctx, c, filter},
		QPS:           -1, // the lanes set the pace
		ContentConfig: rest.ContentConfig{ContentType: "application/json", AcceptContentTypes: "application/json"},
	}
}

type adapter struct {
	ctx    context.Context // kubectl's describers pass none
	client *Client
	filter func([]byte) []byte
}

func (a *adapter) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method != http.MethodGet {
		return nil, errors.New("the collector only reads")
	}
	resp := &http.Response{StatusCode: http.StatusOK, Request: r, Header: http.Header{"Content-Type": {"application/json"}}}
	body, err := a.client.Get(a.ctx, Request{Path: r.URL.Path, Query: r.URL.Query(), Accept: r.Header.Get("Accept")})
	if status, ok := errors.AsType[*StatusError](err); ok {
		resp.StatusCode, resp.Body = status.Code, io.NopCloser(bytes.NewReader(status.Body))
		return resp, nil
	}
	if err != nil {
		// Not wrapped, or client-go would retry a reset connection ten times more.
		return nil, errors.New(err.Error())
	}
	defer body.Close()
	data, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	if a.filter != nil {
		data = a.filter(data)
	}
	resp.Header.Set("Content-Type", body.ContentType)
	resp.Body = io.NopCloser(bytes.NewReader(data))
	return resp, nil
}
