//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// cost is a command's median wall and CPU time, and its highest resident memory.
type cost struct {
	seconds, cpuSeconds float64
	peakKiB             int64
}

// commandLine is run without a shell, whose start would count, but with the environment's variables filled in.
type commandLine []string

func (c commandLine) in(dir string) *exec.Cmd {
	var args []string
	for _, arg := range c {
		args = append(args, os.ExpandEnv(arg))
	}
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stderr = dir, os.Stderr
	return command
}

// sideBySide alternates the commands, so that a change in the machine's load hits both.
func sideBySide(dir string, subject, baseline commandLine, rounds int) (cost, cost, error) {
	var costs [2]cost
	var times, cpuTimes [2][]float64
	for range rounds {
		for i, args := range []commandLine{subject, baseline} {
			command := args.in(dir)
			start := time.Now()
			if err := command.Run(); err != nil {
				return cost{}, cost{}, fmt.Errorf("%q: %w", args, err)
			}
			times[i] = append(times[i], time.Since(start).Seconds())
			cpuTimes[i] = append(cpuTimes[i], (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds())
			costs[i].peakKiB = max(costs[i].peakKiB, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		slices.Sort(cpuTimes[i])
		costs[i].seconds, costs[i].cpuSeconds = times[i][rounds/2], cpuTimes[i][rounds/2]
	}
	return costs[0], costs[1], nil
}
