package kubeserver

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// onlyVersion is the resourceVersion of every list, since nothing changes.
const onlyVersion = "1"

func flag(query url.Values, name string) bool {
	set, _ := strconv.ParseBool(query.Get(name))
	return set
}

// number returns -1 for a parameter that is not given.
func number(query url.Values, name string) (int, error) {
	if query.Get(name) == "" {
		return -1, nil
	}
	n, err := strconv.Atoi(query.Get(name))
	if err != nil || n < 0 {
		return 0, badRequest("%s=%s: expected a number that is not negative", name, query.Get(name))
	}
	return n, nil
}

func (r request) wantsTable() bool { return strings.Contains(r.Header.Get("Accept"), "as=Table") }

// isAside reports whether a list is one of those that `describe` makes on the side, with a typed client.
// An error for it would cost the whole description, where a warning costs nothing.
func (r request) isAside() bool {
	accept := r.Header.Get("Accept")
	return !r.wantsTable() && (strings.Contains(accept, "*/*") || strings.Contains(accept, "protobuf"))
}

func (r request) selection() (s selection, err error) {
	query := r.URL.Query()
	if s.labels, err = labels.Parse(query.Get("labelSelector")); err != nil {
		return s, badRequest("%v", err)
	}
	s.fields, err = fields.ParseAndTransformSelector(query.Get("fieldSelector"), func(field, value string) (string, string, error) {
		if r.resource.Group == eventsGroup {
			field = strings.NewReplacer("regarding.", "involvedObject.", "reportingController", "reportingComponent").Replace(field)
		}
		if !r.resource.table().Selects(field) {
			return "", "", badRequest("field label not supported: %s", field)
		}
		return field, value, nil
	})
	if err != nil {
		return s, badRequest("%v", err)
	}
	return s, nil
}

func (a *api) get(w http.ResponseWriter, r request, o *object) error {
	body, err := a.present(r, o)
	if err != nil {
		return err
	}
	a.warnOfOrigin(w, r.resource, o)
	return reply(w, body)
}

// present returns one object, or its table.
func (a *api) present(r request, o *object) (json.RawMessage, error) {
	if r.wantsTable() {
		table, err := a.table(r, []*object{o}, metav1.ListMeta{ResourceVersion: onlyVersion})
		return encode(table), err
	}
	d, err := o.document()
	if err != nil {
		return nil, err
	}
	return encode(d.label(r)), nil
}

func (a *api) list(w http.ResponseWriter, r request) error {
	selection, err := r.selection()
	if err != nil {
		return err
	}
	gap, nothing := a.gap(r)
	if nothing && !r.isAside() {
		return notCollected("%s", gap)
	} else if gap != "" {
		warn(w, "%s", gap)
	}
	objects := slices.DeleteFunc(slices.Clone(r.resource.in(r.namespace)), func(o *object) bool {
		return o.standIn != nil && o.standIn.unlisted || !a.selects(selection, r.resource, o)
	})
	a.warnOfOrigin(w, r.resource, objects...)
	if flag(r.URL.Query(), "watch") {
		return a.watch(w, r, objects)
	}
	objects, metadata, err := page(r.URL.Query(), objects)
	if err != nil {
		return err
	}
	if r.wantsTable() {
		table, err := a.table(r, objects, metadata)
		if err != nil {
			return err
		}
		return reply(w, table)
	}
	list := metav1.List{TypeMeta: metav1.TypeMeta{APIVersion: r.apiVersion, Kind: r.resource.Kind + "List"}, ListMeta: metadata}
	list.Items = make([]runtime.RawExtension, len(objects))
	for i, o := range objects {
		if list.Items[i].Raw, err = a.present(r, o); err != nil {
			return err
		}
	}
	return reply(w, list)
}

// page cuts out what limit and continue ask for. The token is a position, which stays true since nothing changes.
func page(query url.Values, objects []*object) ([]*object, metav1.ListMeta, error) {
	metadata := metav1.ListMeta{ResourceVersion: onlyVersion}
	limit, err := number(query, "limit")
	if err != nil {
		return nil, metadata, err
	}
	start, err := number(query, "continue")
	if err != nil {
		return nil, metadata, err
	}
	start = min(max(start, 0), len(objects))
	if objects = objects[start:]; limit > 0 && limit < len(objects) {
		metadata.Continue, metadata.RemainingItemCount = strconv.Itoa(start+limit), new(int64(len(objects)-limit))
		objects = objects[:limit]
	}
	return objects, metadata, nil
}

func (a *api) table(r request, objects []*object, metadata metav1.ListMeta) (metav1.Table, error) {
	table := metav1.Table{
		TypeMeta: metav1.TypeMeta{APIVersion: metav1.SchemeGroupVersion.String(), Kind: "Table"}, ListMeta: metadata,
		ColumnDefinitions: r.resource.table().Columns(), Rows: make([]metav1.TableRow, len(objects)),
	}
	include := metav1.IncludeObjectPolicy(r.URL.Query().Get("includeObject"))
	for i, o := range objects {
		d, err := o.document()
		if err != nil {
			return table, err
		}
		row := &table.Rows[i]
		row.Cells = r.resource.table().Cells(a.printable(o, d))
		if include == metav1.IncludeObject {
			row.Object.Raw = encode(d.label(r))
		} else if include != metav1.IncludeNone {
			row.Object.Raw = encode(document{"apiVersion": encode(table.APIVersion), "kind": encode("PartialObjectMetadata"), "metadata": d["metadata"]})
		}
	}
	r.resource.table().Sort(table.Rows)
	return table, nil
}

// watch tells a client that has not listed what there is, and then stays quiet.
func (a *api) watch(w http.ResponseWriter, r request, objects []*object) error {
	ctx, query := r.Context(), r.URL.Query()
	seconds, err := number(query, "timeoutSeconds")
	if err != nil {
		return err
	}
	if seconds > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
		defer cancel()
	}
	w.Header().Set("Content-Type", "application/json")
	send := func(event watch.EventType, body json.RawMessage) {
		_ = reply(w, metav1.WatchEvent{Type: string(event), Object: runtime.RawExtension{Raw: body}})
	}
	streamsList := flag(query, "sendInitialEvents")
	if from := query.Get("resourceVersion"); streamsList || !query.Has("sendInitialEvents") && (from == "" || from == "0") {
		for _, o := range objects {
			body, err := a.present(r, o)
			abortOn(err)
			send(watch.Added, body)
		}
	}
	if streamsList {
		end := metav1.ObjectMeta{ResourceVersion: onlyVersion, Annotations: map[string]string{metav1.InitialEventsAnnotationKey: "true"}}
		send(watch.Bookmark, encode(document{"metadata": encode(end)}.label(r)))
	}
	_ = http.NewResponseController(w).Flush() // the client has hung up
	<-ctx.Done()
	return nil
}

// abortOn breaks off an answer that has begun, so that the client does not take it for whole.
func abortOn(err error) {
	if err != nil {
		panic(http.ErrAbortHandler)
	}
}
