package redact

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

var secretObjects = load[map[string]string]("secret-objects")

func parseObject(s string) (object map[string]any) {
	must(0, yaml.Unmarshal([]byte(expand(s)), &object))
	return object
}

func TestObjectAndJSONRemoveSecrets(t *testing.T) {
	for place, template := range secretObjects {
		t.Run(place, func(t *testing.T) {
			secret := strings.ToLower(canary(place))
			object := parseObject(strings.ReplaceAll(template, "§", secret))
			before := toJSON(object)
			Object(object)
			after := toJSON(object)
			assertRemoved(t, before, after, secret)
			if Object(object); toJSON(object) != after {
				t.Errorf("not idempotent:\n%s\n%s", after, toJSON(object))
			}
			var fromJSON map[string]any
			must(0, json.Unmarshal(JSON([]byte(before)), &fromJSON))
			if toJSON(fromJSON) != after {
				t.Errorf("JSON gives %s, Object %s", toJSON(fromJSON), after)
			}
		})
	}
}

func TestObjectRemovesTheSecretAndNoMore(t *testing.T) {
	cases := load[[]struct{ In, Want string }]("object")
	for _, s := range load[[]string]("harmless-objects") {
		cases = append(cases, struct{ In, Want string }{s, s})
	}
	for _, c := range cases {
		object := parseObject(c.In)
		Object(object)
		if diff := cmp.Diff(parseObject(c.Want), object); diff != "" {
			t.Error(diff)
		}
	}
}
