package kubeapi

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// crowd fills the lane for long logs for two seconds.
func crowd(t *testing.T, c *Client) {
	for range c.lanes[Streams].most {
		go func() {
			if turn, err := c.lanes[Streams].acquire(t.Context(), tries{}); err == nil {
				time.AfterFunc(time.Second, turn.release)
			}
		}()
	}
	synctest.Wait()
}

func numbered(from, size int) string {
	var text strings.Builder
	for i := from; text.Len() < size; i++ {
		fmt.Fprintln(&text, i)
	}
	return text.String()[:size]
}

func readBody(body *Body, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer body.Close()
	data, err := io.ReadAll(body)
	return string(data), err
}

func TestLogsComeWholeWhateverTheirSize(t *testing.T) {
	for _, size := range []int{0, 1, headSize/2 + 1, headSize - 1, headSize, headSize + 1, 3 * headSize} {
		text := numbered(0, size)
		for name, handler := range map[string]http.HandlerFunc{
			"file": func(w http.ResponseWriter, r *http.Request) {
				http.ServeContent(w, r, "", time.Time{}, strings.NewReader(text))
			},
			"without ranges": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, text) },
			"pod log API": func(w http.ResponseWriter, r *http.Request) {
				if limit, err := strconv.Atoi(r.FormValue("limitBytes")); err == nil {
					fmt.Fprint(w, text[:min(limit-100, size)])
				} else {
					fmt.Fprint(w, text)
				}
			},
		} {
			inBubble(t, fmt.Sprint(name, " ", size), func(t *testing.T, s *server, c *Client) {
				crowd(t, c)
				read := c.File
				if s.handler = handler; name == "pod log API" {
					read = c.PodLog
				}
				begun := time.Now()
				if got, err := readBody(read(t.Context(), Request{Query: url.Values{}})); got != text || err != nil {
					t.Errorf("got %d bytes, %v", len(got), err)
				}
				if waited := time.Now().After(begun); size < headSize*3/4 && waited || size > headSize && name != "without ranges" && !waited {
					t.Errorf("waited among the long logs: %v", waited)
				}
			})
		}
	}
}

func TestAFileThatChangesBetweenItsParts(t *testing.T) {
	first := numbered(0, 2*headSize)
	for name, tc := range map[string]struct {
		second, want string
		err          error
	}{
		"grows":                {second: first + "more", want: first + "more"},
		"is rotated":           {second: "new", err: ErrReplaced},
		"is rotated and grows": {second: numbered(7, 2*headSize), err: ErrReplaced},
		"cannot be had":        {want: first[:headSize]},
	} {
		inBubble(t, name, func(t *testing.T, s *server, c *Client) {
			crowd(t, c)
			versions := []string{first, tc.second}
			s.handler = func(w http.ResponseWriter, r *http.Request) {
				if versions[0] == "" {
					w.WriteHeader(http.StatusBadGateway)
					return
				}
				http.ServeContent(w, r, "", time.Time{}, strings.NewReader(versions[0]))
				versions = slices.Delete(versions, 0, 1)
			}
			got, err := readBody(c.File(t.Context(), Request{}))
			if isRight := errors.Is(err, tc.err); got != tc.want || tc.second != "" && !isRight || tc.second == "" && Code(err) != http.StatusBadGateway {
				t.Errorf("got %d bytes, %v", len(got), err)
			}
		})
	}
}

func TestALogWhoseRestNeverComesIsNotTakenForWhole(t *testing.T) {
	text := numbered(0, 2*headSize)
	hangUp := func(w http.ResponseWriter) { w.Header().Set("Connection", "close") }
	for name, second := range map[string]func(http.ResponseWriter){
		"file, no answer":        hangUp,
		"file, an empty answer":  func(w http.ResponseWriter) { w.WriteHeader(http.StatusPartialContent) },
		"pod log API, no answer": hangUp,
	} {
		inBubble(t, name, func(t *testing.T, s *server, c *Client) {
			crowd(t, c)
			s.handler = func(w http.ResponseWriter, r *http.Request) {
				if _, requests := s.load(); requests > 1 {
					second(w)
				} else {
					http.ServeContent(w, r, "", time.Time{}, strings.NewReader(text))
				}
			}
			read := c.PodLog
			if strings.HasPrefix(name, "file") {
				read = c.File
			}
			if got, err := readBody(read(t.Context(), Request{Query: url.Values{}})); got != text[:headSize] || !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("got %d bytes, %v", len(got), err)
			}
		})
	}
}
