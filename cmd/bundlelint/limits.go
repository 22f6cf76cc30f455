package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func bindLimits(flags *pflag.FlagSet, limits *bundle.Limits) {
	*limits = bundle.DefaultLimits()
	flags.Var((*size)(&limits.ExpandedSize), "max-expanded-size", "refuse input that decompresses to more than this")
	flags.Int64Var(&limits.Ratio, "max-ratio", limits.Ratio, "refuse input that expands by more than this factor")
	flags.Var((*size)(&limits.Filler), "max-filler", "refuse input that decompresses to more zeros, or like filler, than this")
	flags.Int64Var(&limits.Entries, "max-entries", limits.Entries, "refuse input with more entries than this")
	flags.IntVar(&limits.Depth, "max-depth", limits.Depth, "refuse archives nested deeper than this")
	flags.Var((*size)(&limits.ObjectFileSize), "max-object-file-size", "refuse a file of objects larger than this")
	flags.IntVar(&limits.YAMLDepth, "max-yaml-depth", limits.YAMLDepth, "refuse YAML or JSON nested deeper than this")
	flags.Var((*size)(&limits.YAMLAliases), "max-yaml-aliases", "refuse YAML whose aliases add more than this")
}

// bindHiddenLimits keeps a command's help short. The error that a limit gives names its flag.
func bindHiddenLimits(flags *pflag.FlagSet, limits *bundle.Limits) {
	hidden := pflag.NewFlagSet("", pflag.ContinueOnError)
	bindLimits(hidden, limits)
	hidden.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(hidden)
}

// size is a number of bytes, written as Kubernetes writes it: 512Mi, 2Gi.
type size int64

func (s *size) String() string { return resource.NewQuantity(int64(*s), resource.BinarySI).String() }

func (s *size) Type() string { return "size" }

func (s *size) Set(text string) error {
	quantity, err := resource.ParseQuantity(text)
	if err != nil || quantity.Sign() <= 0 {
		return errors.New("expected a size such as 512Mi or 64Gi")
	}
	*s = size(quantity.Value())
	return nil
}

// validateLimits refuses 0, which the library would take for the default and a user for no limit.
func validateLimits(l bundle.Limits) error {
	for _, limit := range []struct {
		name  string
		value int64
	}{{"ratio", l.Ratio}, {"entries", l.Entries}, {"depth", int64(l.Depth)}, {"yaml-depth", int64(l.YAMLDepth)}} {
		if limit.value < 1 {
			return fmt.Errorf("--max-%s %d: expected 1 or more", limit.name, limit.value)
		}
	}
	return nil
}
