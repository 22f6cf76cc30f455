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

// sideBySide alternates the commands, so that a change in the machine's load hits all.
func sideBySide(dir string, commands []commandLine, rounds int) ([]cost, error) {
	costs, times, cpuTimes := make([]cost, len(commands)), make([][]float64, len(commands)), make([][]float64, len(commands))
	for range rounds {
		for i, args := range commands {
			command := args.in(dir)
			start := time.Now()
			if err := command.Run(); err != nil {
				return nil, fmt.Errorf("%q: %w", args, err)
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
	return costs, nil
}
