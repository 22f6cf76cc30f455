package kubeapi

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/rest"
)

// A server is called in memory, so that the tests run on synctest's clock, which moves only when all wait.
type server struct {
	handler http.HandlerFunc

	mu             sync.Mutex
	inFlight, most int
	arrivals       []time.Time
}

func (s *server) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path == "/api" || r.URL.Path == "/api/v1/namespaces/default" {
		fmt.Fprint(w, `{"versions": ["v1"]}`)
		return w.Result(), nil
	}
	s.mu.Lock()
	s.inFlight++
	s.most, s.arrivals = max(s.most, s.inFlight), append(s.arrivals, time.Now())
	s.mu.Unlock()
	s.handler(w, r)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inFlight--; w.Header().Get("Connection") == "close" {
		return nil, io.EOF
	}
	return w.Result(), nil
}

func (s *server) load() (inFlight, requests int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.inFlight, len(s.arrivals)
}

func inBubble(t *testing.T, name string, test func(*testing.T, *server, *Client)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			s := &server{}
			c, err := Connect(t.Context(), &rest.Config{Host: "http://localhost", Transport: s}, 30*time.Second)
			if err != nil {
				t.Fatal(err)
			}
			test(t, s, c)
		})
	})
}

// ask sends so many requests at once, and demands that all succeed.
func ask(t *testing.T, c *Client, count int, req Request) {
	var all sync.WaitGroup
	for range count {
		all.Go(func() {
			if _, err := c.Bytes(t.Context(), req); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func refuse(w http.ResponseWriter, after, message string) {
	w.Header().Set("Retry-After", after)
	http.Error(w, message, http.StatusTooManyRequests)
}

func TestALongLinkFillsEachLaneToItsBoundAndNoMore(t *testing.T) {
	for lane, most := range map[Lane]int{Objects: 32, Greetings: 512, Short: 256, Streams: 24, Journals: 32, Probes: 32} {
		inBubble(t, fmt.Sprint(lane), func(t *testing.T, s *server, c *Client) {
			s.handler = func(http.ResponseWriter, *http.Request) { time.Sleep(100 * time.Millisecond) }
			if ask(t, c, 5*most, Request{Lane: lane, Node: "n"}); s.most != most {
				t.Errorf("%d at once, want %d", s.most, most)
			}
		})
	}
}

func TestAServerThatQueuesGetsNoMore(t *testing.T) {
	inBubble(t, "four cores", func(t *testing.T, s *server, c *Client) {
		cores := make(chan struct{}, 4)
		s.handler = func(http.ResponseWriter, *http.Request) {
			cores <- struct{}{}
			time.Sleep(10 * time.Millisecond)
			<-cores
		}
		if ask(t, c, 1000, Request{Lane: Short}); s.most > 24 {
			t.Errorf("%d at once", s.most)
		}
	})
}

func TestASlowServerGetsLessUntilItRecovers(t *testing.T) {
	inBubble(t, "lists", func(t *testing.T, s *server, c *Client) {
		mostAt := func(latency time.Duration) int {
			s.handler = func(http.ResponseWriter, *http.Request) { time.Sleep(latency) }
			ask(t, c, 100, Request{})
			s.most = 0
			ask(t, c, 100, Request{})
			return s.most
		}
		if slow, prompt := mostAt(3*time.Second), mostAt(time.Millisecond); slow != fewest || prompt < 8 {
			t.Errorf("%d at once while it is slow, and %d afterwards", slow, prompt)
		}
	})
}

func TestNothingIsSentBeforeRetryAfter(t *testing.T) {
	get := func(lane Lane) func(*testing.T, *Client) error {
		return func(t *testing.T, c *Client) error {
			_, err := c.Bytes(t.Context(), Request{Lane: lane})
			return err
		}
	}
	for name, first := range map[string]func(*testing.T, *Client) error{
		"list": get(Objects), "greeting": get(Greetings), "listing": get(Short), "log": get(Streams), "journal": get(Journals), "pod": get(Probes),
		"discovery": func(t *testing.T, c *Client) error {
			_, failed, err := c.Discover(t.Context())
			return errors.Join(err, failed[""])
		},
		"exec": func(_ *testing.T, c *Client) error {
			client, _ := rest.HTTPClientFor(c.Paced(&rest.Config{Transport: c.http.Transport}))
			resp, err := client.Post("http://localhost/exec", "", nil)
			if err == nil && resp.StatusCode != http.StatusOK {
				return errors.New(resp.Status)
			}
			return errors.Join(err, resp.Body.Close())
		},
	} {
		inBubble(t, name, func(t *testing.T, s *server, c *Client) {
			const wait = 90 * time.Second // longer than any timeout
			s.handler = func(w http.ResponseWriter, _ *http.Request) {
				if _, requests := s.load(); requests == 1 {
					refuse(w, "90", "busy")
				} else {
					time.Sleep(time.Millisecond)
					fmt.Fprint(w, "{}")
				}
			}
			var all sync.WaitGroup
			all.Go(func() {
				if err := first(t, c); err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
			for lane := range laneCount {
				all.Go(func() { ask(t, c, 1, Request{Lane: lane}) })
			}
			all.Wait()
			if waited := s.arrivals[1].Sub(s.arrivals[0]); waited != wait {
				t.Errorf("the next request came after %s", waited)
			}
		})
	}
}

func TestARetryIsNotLostBehindALongQueue(t *testing.T) {
	inBubble(t, "an hour of logs", func(t *testing.T, s *server, c *Client) {
		refusals := 0
		s.handler = func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/unlucky" && refusals < 2 {
				refusals++
				refuse(w, "1", "busy")
			} else {
				time.Sleep(4 * time.Second)
			}
		}
		var all sync.WaitGroup
		all.Go(func() { ask(t, c, 1, Request{Lane: Streams, Path: "/unlucky"}) })
		synctest.Wait()
		ask(t, c, 5000, Request{Lane: Streams})
		all.Wait()
	})
}

func TestRefusalsNarrowEveryLaneAndCostNothing(t *testing.T) {
	inBubble(t, "three seats", func(t *testing.T, s *server, c *Client) {
		s.handler = func(w http.ResponseWriter, _ *http.Request) {
			if inFlight, _ := s.load(); inFlight > 3 {
				refuse(w, "1", "busy")
			}
			time.Sleep(50 * time.Millisecond)
		}
		if ask(t, c, 300, Request{}); len(s.arrivals) > 400 {
			t.Errorf("%d of the requests were refused", len(s.arrivals)-300)
		}
		s.most = 0
		if ask(t, c, 3, Request{Lane: Short}); s.most != fewest {
			t.Errorf("another lane sent %d at once", s.most)
		}
	})
	inBubble(t, "one request, while others are served", func(t *testing.T, s *server, c *Client) {
		until := time.Now().Add(4 * time.Minute)
		s.handler = func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/unlucky" && time.Now().Before(until) {
				refuse(w, "1", "busy")
			}
		}
		var all sync.WaitGroup
		all.Go(func() { ask(t, c, 1, Request{Path: "/unlucky"}) })
		for ; time.Now().Before(until); time.Sleep(time.Minute) {
			ask(t, c, 1, Request{})
		}
		all.Wait()
	})
}

func TestOneEndpointThatAlwaysRefusesHoldsUpTheRestOnlyTwice(t *testing.T) {
	inBubble(t, "for a minute each time", func(t *testing.T, s *server, c *Client) {
		s.handler = func(w http.ResponseWriter, r *http.Request) {
			if time.Sleep(time.Second); r.URL.Path == "/refusing" {
				refuse(w, "60", "busy")
			}
		}
		ended := make(chan error, 1)
		go func() {
			_, err := c.Bytes(t.Context(), Request{Path: "/refusing"})
			ended <- err
		}()
		begun, pauses := time.Now(), 0
		for len(ended) == 0 && time.Since(begun) < time.Hour {
			asked := time.Now()
			if ask(t, c, 1, Request{Lane: Short}); time.Since(asked) > 30*time.Second {
				pauses++
			}
		}
		if took := time.Since(begun); Code(<-ended) != http.StatusTooManyRequests || pauses > 2 || took > 6*time.Minute {
			t.Errorf("%d pauses, and given up after %s", pauses, took)
		}
	})
}

func TestEndlessRefusalsEnd(t *testing.T) {
	for name, tc := range map[string]struct {
		after, message string
		requests       int
		pauses         bool
	}{
		"of everything":          {"1", "busy", 10, true},
		"of one broken resource": {"1", "storage is (re)initializing", 8, false},
		"for a day":              {"86400", "busy", 1, false},
	} {
		inBubble(t, name, func(t *testing.T, s *server, c *Client) {
			s.handler = func(w http.ResponseWriter, _ *http.Request) { refuse(w, tc.after, tc.message) }
			_, err := c.Bytes(t.Context(), Request{})
			if Code(err) != http.StatusTooManyRequests || len(s.arrivals) != tc.requests {
				t.Errorf("%v after %d requests", err, len(s.arrivals))
			}
			s.handler = func(http.ResponseWriter, *http.Request) {}
			before := time.Now()
			if ask(t, c, 1, Request{Lane: Short}); time.Now().After(before) != tc.pauses {
				t.Errorf("another request waited %s", time.Since(before))
			}
		})
	}
}
