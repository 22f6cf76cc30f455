package bundle

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

func parseServiceRecords(file, name string, data []byte) (fact, error) {
	service := Service{Name: cmp.Or(name, strings.TrimSuffix(path.Base(file), ".json"))}
	type wire struct {
		Record
		Timestamp documents.LooseTime `json:"timestamp"`
	}
	err := hostparse.EachElement(data, func(w wire, line int) {
		text := strings.Join(strings.Fields(w.Phase+" "+cmp.Or(w.Stage, w.PreCommand, w.PostCommand)), " ")
		if w.Result != "" {
			text += ": " + w.Result
		}
		w.Evidence = Evidence{Path: file, Line: line, Text: text, Time: w.Timestamp.Time}
		service.Records = append(service.Records, w.Record)
	})
	if len(service.Records) == 0 {
		return fact{}, err
	}
	return fact{ofHost: func(h *Host) { h.Services = append(h.Services, service) }}, err
}

func validity(subject string, notBefore, notAfter time.Time) string {
	return fmt.Sprintf("%s: valid from %s to %s", subject, notBefore.UTC().Format(time.RFC3339), notAfter.UTC().Format(time.RFC3339))
}

func addCertificates(certificates []Certificate) fact {
	if len(certificates) == 0 {
		return fact{}
	}
	return fact{ofHost: func(h *Host) { h.Certificates = append(h.Certificates, certificates...) }}
}

func parseCertificateDates(file string, data []byte) (fact, error) {
	var certificates []Certificate
	err := hostparse.EachElement(data, func(c layout.Certificate, line int) {
		certificates = append(certificates, Certificate{
			File: c.Path, Subject: c.Subject, NotBefore: c.NotBefore, NotAfter: c.NotAfter, IsCA: c.IsCA,
			Evidence: Evidence{Path: file, Line: line, Text: c.Path + ": " + validity(c.Subject, c.NotBefore, c.NotAfter)},
		})
	})
	return addCertificates(certificates), err
}

func parseRenderedCertificate(file string, data []byte) fact {
	var certificates []Certificate
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		if c, err := x509.ParseCertificate(block.Bytes); err == nil {
			certificates = append(certificates, Certificate{
				File: path.Base(file), Subject: c.Subject.String(), NotBefore: c.NotBefore, NotAfter: c.NotAfter, IsCA: c.IsCA, Rendered: true,
				Evidence: Evidence{Path: file, Text: validity(c.Subject.String(), c.NotBefore, c.NotAfter)},
			})
		}
	}
	return addCertificates(certificates)
}

func parseEtcdHealth(file string, data []byte) (fact, error) {
	var wire []struct {
		Endpoint, Error string
		Health          bool
	}
	found, err := hostparse.DecodeOutput(data, &wire)
	if !found || err != nil {
		return fact{}, err
	}
	return fact{ofBundle: func(a *assembly) {
		a.Etcd.Endpoints = nil
		for _, w := range wire {
			// Some releases also probe a placeholder socket of each member, which never answers.
			if !strings.HasPrefix(w.Endpoint, "unixs:") {
				text := strings.TrimSpace(fmt.Sprintf("%s health=%t %s", w.Endpoint, w.Health, w.Error))
				a.Etcd.Endpoints = append(a.Etcd.Endpoints, EtcdEndpoint{w.Endpoint, w.Health, Evidence{Path: file, Line: hostparse.LineOf(data, w.Endpoint), Text: text}})
			}
		}
	}}, nil
}

func parseEtcdAlarms(file string, data []byte) (fact, error) {
	var wire struct {
		Alarms []struct{ Alarm json.RawMessage }
	}
	found, err := hostparse.DecodeOutput(data, &wire)
	if !found && bytes.Contains(data, []byte("alarm:")) { // older etcdctl ignores the request for JSON
		for _, line := range hostparse.Lines(data) {
			_, name, _ := strings.Cut(line.Text, "alarm:")
			wire.Alarms = append(wire.Alarms, struct{ Alarm json.RawMessage }{[]byte(strconv.Quote(strings.TrimSpace(name)))})
		}
	} else if !found || err != nil {
		return fact{}, err
	}
	names := map[string]string{"1": "NOSPACE", "2": "CORRUPT"}
	return fact{ofBundle: func(a *assembly) {
		a.Etcd.AlarmsListed = true
		for _, w := range wire.Alarms {
			if name := cmp.Or(names[string(w.Alarm)], strings.Trim(string(w.Alarm), `"`)); name != "" {
				a.Etcd.Alarms = append(a.Etcd.Alarms, Evidence{Path: file, Line: hostparse.LineOf(data, "alarm"), Text: name})
			}
		}
	}}, nil
}
