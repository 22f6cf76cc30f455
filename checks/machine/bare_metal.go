package machine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindHost = bundle.Kind{Group: "metal3.io", Name: "BareMetalHost"}

type hostFields struct {
	Spec struct {
		BMC            struct{ Address, CredentialsName string }
		BootMACAddress string
	}
	Status struct {
		OperationalStatus, ErrorType, ErrorMessage string
		Provisioning                               struct{ State string }
		Hardware                                   struct {
			Storage []struct {
				Name      string
				SizeBytes int64
			}
		}
	}
}

type metalHost = bundle.Typed[hostFields]

func bmcUnreachable() finder.Finder {
	return hostFinder("machine/bmc-unreachable", "registration error", "provisioned registration error", "power management error")
}

func hostProvisioningFailed() finder.Finder {
	return hostFinder("machine/host-provisioning-failed", "inspection error", "provisioning error", "preparation error")
}

// hostFinder reports the hosts that have one of some types of error. The rule's own matches stand in where the bundle has no hosts.
func hostFinder(id string, errorTypes ...string) finder.Finder {
	return finder.Finder{
		ID:       id,
		Captures: "bmh bmc secret mac disks all inService",
		Review: func(p *lint.Pass, logged []finder.Match, report finder.Report) {
			hosts := bundle.All[hostFields](p.Bundle, kindHost)
			if len(hosts) == 0 {
				report(logged...)
			}
			failed := sift.Where(hosts, func(h metalHost) bool {
				status := h.Fields.Status
				return slices.Contains(errorTypes, status.ErrorType) && status.OperationalStatus != "detached" && status.Provisioning.State != "unmanaged"
			})
			all := len(failed) > 1 && len(failed) == len(sift.Where(hosts, func(h metalHost) bool { return !inService(h) }))
			fault := func(h metalHost) string {
				return errtext.Fingerprint(strings.ReplaceAll(h.Fields.Status.ErrorMessage, h.Name, ""))
			}
			for _, group := range sift.Group(failed, fault) {
				report(finder.Each(group, func(h metalHost) finder.Match { return hostMatch(h, all) })...)
			}
		},
	}
}

func inService(h metalHost) bool {
	return strings.HasSuffix(h.Fields.Status.Provisioning.State, "provisioned")
}

func hostMatch(h metalHost, all bool) finder.Match {
	spec, status := h.Fields.Spec, h.Fields.Status
	var disks []string
	for _, disk := range status.Hardware.Storage {
		disks = append(disks, fmt.Sprintf("%s (%d GiB)", disk.Name, disk.SizeBytes>>30))
	}
	m := finder.Match{
		Signal: &bundle.Signal{Origin: bundle.Origin{Object: h.Object, Namespace: h.Namespace}, Last: h.Cite(cmp.Or(status.ErrorMessage, status.ErrorType))},
		Text:   status.ErrorMessage, Standing: bundle.Lasting, Severity: lint.Error,
		Captures: finder.Captures{
			"bmh": h.Name, "bmc": spec.BMC.Address, "secret": spec.BMC.CredentialsName, "mac": spec.BootMACAddress,
			"disks": phrase.List(disks), "all": strconv.FormatBool(all), "inService": strconv.FormatBool(inService(h)),
		},
	}
	if inService(h) {
		m.Severity = lint.Warning
	}
	return m
}
