// Command generate writes the large inputs of the benchmarks. The same arguments give the same files.
//
//	generate [-seed N] [-pack HOW] -nodes N OUT                a broken cluster's must-gather
//	generate [-seed N] [-pack HOW] -like BUNDLE -bytes N OUT   a real must-gather, grown to that size
package main

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run() error {
	seed := flag.Uint64("seed", 1, "decides names, placement, faults and log lines")
	pack := flag.String("pack", "gzip", "gzip (one stream, as tar writes it), blocks (as bundlegather writes it), zip or tree")
	nodes := flag.Int("nodes", 0, "nodes of the broken cluster, each with 20 pods")
	like := flag.String("like", "", "the must-gather to grow")
	size := flag.Int64("bytes", 0, "the least size of the grown must-gather's files together")
	flag.Parse()
	if flag.NArg() != 1 || (*like == "") == (*nodes < fewestNodes) {
		return fmt.Errorf("give either -nodes (%d or more) or -like, and then the path to write", fewestNodes)
	}
	out, err := newOutput(*pack, flag.Arg(0))
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	if *like != "" {
		err = grow(out, *like, *size, random)
	} else {
		err = planCluster(*nodes, random).write(out)
	}
	return errors.Join(err, out.close())
}
