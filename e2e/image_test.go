//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	image        = "localhost/bundlelint:lab"
	imageVersion = "1.2.3-lab"
)

// share shows a directory of this machine at target on a lab host, until the test ends.
func share(t testing.TB, host, dir, target string) {
	t.Helper()
	lab(t, "on", host, "mkdir", "-p", target)
	namespace, err := os.Open("/proc/" + strings.TrimSpace(readFile(t, labFile(host+"/pid"))) + "/ns/mnt")
	if err != nil {
		t.Fatal(err)
	}
	defer namespace.Close()
	tree, err := unix.OpenTree(unix.AT_FDCWD, dir, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC)
	if err != nil {
		t.Fatalf("open_tree %s: %v", dir, err)
	}
	defer unix.Close(tree)
	done := make(chan error)
	go func() {
		// Never unlocked, so that the thread ends with the goroutine.
		runtime.LockOSThread()
		err := unix.Unshare(unix.CLONE_FS)
		if err == nil {
			err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNS)
		}
		if err == nil {
			err = unix.MoveMount(tree, "", unix.AT_FDCWD, target, unix.MOVE_MOUNT_F_EMPTY_PATH)
		}
		done <- err
	}()
	if err := <-done; err != nil {
		t.Fatalf("mounting %s on %s: %v", dir, host, err)
	}
	t.Cleanup(func() { lab(t, "on", host, "umount", "--lazy", target) })
}

// buildImage runs `make image` on the bootstrap host, and loads the image on the nodes.
// The builder is the lab's tools image with this machine's Go mounted in. The paths are kept, or the cache would miss.
func buildImage(t *testing.T) {
	t.Helper()
	checkout, _ := filepath.Abs("..")
	share(t, "bootstrap", checkout, "/mnt/checkout")
	build := []string{"--pull=never", "--isolation=chroot", "--layers=false"}
	config := fmt.Sprintf("--env GOPROXY=off --env 'GOFLAGS=%s'", asDeveloper(t, checkout, "go", "env", "GOFLAGS"))
	for _, name := range []string{"GOROOT", "GOMODCACHE", "GOCACHE"} {
		dir, mode := asDeveloper(t, checkout, "go", "env", name), "ro"
		if name == "GOCACHE" {
			mode = "rw"
		}
		if name == "GOROOT" {
			config += fmt.Sprintf(" --env 'PATH=%s/bin:/usr/bin'", dir)
		}
		share(t, "bootstrap", dir, "/mnt/"+name)
		config += fmt.Sprintf(" --env '%s=%s'", name, dir)
		build = append(build, fmt.Sprintf("--volume=/mnt/%s:%s:%s", name, dir, mode))
	}
	t.Cleanup(func() { shell(t, "bootstrap", "buildah rm --all; buildah rmi localhost/golang:lab "+image+" || true") })
	must(t, readFile(t, labFile("../cache/images/tools.tar")), labScript, "on", "bootstrap", "podman", "load", "--quiet")
	shell(t, "bootstrap", `c=$(buildah from --pull-never localhost/tools:lab); buildah config `+config+` $c; buildah commit --quiet --rm $c localhost/golang:lab`)
	build = append(build, "--build-arg=BUILD_IMAGE=localhost/golang:lab", "--build-arg=BASE_IMAGE=localhost/tools:lab")
	lab(t, "on", "bootstrap", "make", "-C", "/mnt/checkout", "image", "IMAGE="+image, "VERSION="+imageVersion, "IMAGE_FLAGS="+strings.Join(build, " "))
	archive := shell(t, "bootstrap", "buildah push --quiet "+image+" docker-archive:/var/tmp/image.tar:"+image+"; cat /var/tmp/image.tar; rm /var/tmp/image.tar")
	lab(t, "load", tempFile(t, "image.tar", archive))
}

// TestImage builds the image once, for all that run it.
func TestImage(t *testing.T) {
	buildImage(t)
	t.Run("must-gather", testMustGather)
	t.Run("host pods", testHostPods)
	t.Run("pending CSR on the master", testMustGatherFromAWorker)
	runScripts(t, "job")
	t.Run("fleet", testFleet)
}

func TestRelease(t *testing.T) { runScripts(t, "release") }
