# A comparison's `generate`, a bash script, writes its input into an empty directory. One without it has the input of the last.
# The paths in these variables are absolute:
#   BUNDLELINT  the program
#   BUNDLE      a must-gather as a tar.gz
#   SMALL       a small bundle
#   OTHER       another build of the program
#   GENERATE    bench/generate
#   SELF        this program
#   GENERATOR   a program that, given N and DIR, writes a bundle with N findings

lint:
  - &against-tar
    name: must-gather / tar tzf
    subject: &must-gather [$BUNDLELINT, --fail-on=never, $BUNDLE]
    baseline: [tar, tzf, $BUNDLE]
    beside:
      - {name: bare inflation, command: [$SELF, inflate, $BUNDLE]}
    rounds: 15
    target: 1, 192 MiB

  - name: 10 times the log volume / as it is
    generate: |
      mkdir tree && tar xzf "$BUNDLE" -C tree
      find tree -type f -path '*/logs/*.log' | while read -r log; do
        for _ in {1..10}; do cat "$log"; done >longer
        mv longer "$log"
      done
      tar czf input.tar.gz --remove-files tree
    subject: &generated [$BUNDLELINT, --fail-on=never, input.tar.gz]
    baseline: *must-gather
    rounds: 3
    target: 11, 512 MiB

  - name: one 5 GiB log / tar tzf
    generate: |
      logs=must-gather/namespaces/openshift-dns/pods/dns/dns/dns/logs && mkdir -p $logs
      awk 'BEGIN { for (i = 0; i < 32000; i++)
        printf "2024-05-01T10:00:%012.9fZ I0501 10:00:00.%06d 1 sync.go:%d] synced object %d of the queue in %d ms without any change\n",
          i / 1000, i, i % 400, i * 7919, i % 97 }' >block
      for _ in $(seq $(((5 << 30) / $(wc -c <block) + 1))); do cat block; done >$logs/current.log
      tar czf input.tar.gz --remove-files must-gather
    subject: *generated
    baseline: [tar, tzf, input.tar.gz]
    rounds: 1
    target: 256 MiB

  - name: a new capture on every line / tar tzf
    generate: |
      logs=must-gather/namespaces/openshift-dns/pods/dns/dns/dns/logs && mkdir -p $logs
      awk 'BEGIN { for (i = 0; i < 4000000; i++) {
        host = sprintf("host-%08d.example.com", i)
        printf "2024-05-01T%02d:%02d:%012.9fZ E0501 10:00:00.000000 1 sync.go:1] ", 10 + i / 3600000, i / 60000 % 60, i % 60000 / 1000
        printf "Get \"https://%s/\": dial tcp: lookup %s on 192.0.2.1:53: no such host\n", host, host } }' >$logs/current.log
      tar czf input.tar.gz --remove-files must-gather
    subject: *generated
    baseline: [tar, tzf, input.tar.gz]
    rounds: 1
    target: 256 MiB

  - name: small bundle / --version
    subject: [$BUNDLELINT, --fail-on=never, $SMALL]
    baseline: [$BUNDLELINT, --version]
    rounds: 101
    target: "3"

  - name: 500 more log rules / none
    # The rules are made of words that real logs are full of, though never in this order.
    generate: |
      for problem in "backend went away" "checksum differs" "lock is held" "reply was empty" "version is stale"; do
        for noun in volume secret lease route bucket ledger snapshot quota tenant gateway; do
          for verb in sync update create delete watch list patch mount renew fetch; do
            echo "- id: bench/$verb-$noun-${problem%% *}"
            echo "  logs: [{regexp: 'failed to $verb the $noun: $problem for (?P<who>\\S+)'}]"
            echo '  summary: ${who} on ${hosts}'
            echo '  steps: [{text: Look.}]'
          done
        done
      done >rules.yaml
    subject: [$BUNDLELINT, --fail-on=never, --rules, rules.yaml, $BUNDLE]
    baseline: *must-gather
    rounds: 15
    target: "1.25"

broken:
  - name: 25 nodes / tar tzf
    generate: for nodes in 25 250 2500; do "$GENERATE" -nodes $nodes $nodes.tar.gz; done
    subject: [$BUNDLELINT, --fail-on=never, 25.tar.gz]
    baseline: [tar, tzf, 25.tar.gz]
    rounds: 9

  - name: 250 nodes / tar tzf
    subject: &250-nodes [$BUNDLELINT, --fail-on=never, 250.tar.gz]
    baseline: [tar, tzf, 250.tar.gz]
    beside:
      - {name: bare inflation, command: [$SELF, inflate, 250.tar.gz]}
      # Each round has a folder of its own, so that removing the last one is not measured.
      - {name: unpacking and grep, command: [sh, -c, 'cd "`mktemp -d tree.XXXXXX`" && tar xzf ../250.tar.gz && grep -r "i/o timeout"']}
    rounds: 7
    target: 2, 256 MiB

  - name: 2,500 nodes / 250
    subject: [$BUNDLELINT, --fail-on=never, 2500.tar.gz]
    baseline: *250-nodes
    beside:
      - {name: "tar tzf of 2,500 nodes", command: [tar, tzf, 2500.tar.gz]}
    rounds: 5
    target: 12, 1 GiB

large:
  - name: a must-gather of 2 GiB / tar tzf
    generate: '"$GENERATE" -like "$BUNDLE" -bytes $((2 << 30)) input.tar.gz'
    subject: *generated
    baseline: [tar, tzf, input.tar.gz]
    beside:
      - {name: bare inflation, command: [$SELF, inflate, input.tar.gz]}
      - {name: unpacking and grep, command: [sh, -c, 'cd "`mktemp -d tree.XXXXXX`" && tar xzf ../input.tar.gz && grep -r "i/o timeout"']}
    rounds: 3
    target: 1, 512 MiB

cores:
  - name: one gzip stream, all cores / one
    generate: for pack in gzip blocks zip tree; do "$GENERATE" -pack $pack -like "$BUNDLE" -bytes $((300 << 20)) $pack; done
    subject: [env, $BUNDLELINT, --fail-on=never, gzip]
    baseline: [env, GOMAXPROCS=1, $BUNDLELINT, --fail-on=never, gzip]
    rounds: 5
  - name: our gzip in blocks, all cores / one
    subject: [env, $BUNDLELINT, --fail-on=never, blocks]
    baseline: [env, GOMAXPROCS=1, $BUNDLELINT, --fail-on=never, blocks]
    rounds: 5
  - name: zip, all cores / one
    subject: [env, $BUNDLELINT, --fail-on=never, zip]
    baseline: [env, GOMAXPROCS=1, $BUNDLELINT, --fail-on=never, zip]
    rounds: 5
  - name: a tree, all cores / one
    subject: [env, $BUNDLELINT, --fail-on=never, tree]
    baseline: [env, GOMAXPROCS=1, $BUNDLELINT, --fail-on=never, tree]
    rounds: 5

# oc must be on PATH. The times include its own start, and the end of the server.
serve:
  - name: first answer / tar tzf
    subject: [$BUNDLELINT, shell, $BUNDLE, --, oc, get, clusteroperators]
    baseline: [tar, tzf, $BUNDLE]
    rounds: 7
    target: 3, 512 MiB

  - name: all pods, events and ConfigMaps as JSON / tar tzf
    subject: [$BUNDLELINT, shell, $BUNDLE, --, sh, -c, 'echo pods events configmaps | xargs printf "/api/v1/%s\n" | xargs -n1 oc get --raw 2>&1']
    baseline: [tar, tzf, $BUNDLE]
    rounds: 3
    target: 512 MiB

findings:
  - name: 2N findings / N
    generate: '"$GENERATOR" $((2 * N)) many && "$GENERATOR" "$N" half'
    subject: [$BUNDLELINT, --fail-on=never, many]
    baseline: [$BUNDLELINT, --fail-on=never, half]
    rounds: 5
    target: 2.5 of CPU

against:
  - name: this / the other
    subject: *must-gather
    baseline: [$OTHER, --fail-on=never, $BUNDLE]
    rounds: 15
    target: "1"

grep:
  - name: grep for a literal / tar xzO | grep
    subject: [$BUNDLELINT, grep, $BUNDLE, leader election lost]
    baseline: [sh, -c, 'tar xzOf "$BUNDLE" | grep "leader election lost"']
    rounds: 15
    target: under 1

anonymize:
  - name: anonymize / tar xzf and tar czf
    subject: [sh, -c, 'rm -f copy.tar.gz map.json && exec "$BUNDLELINT" anonymize "$BUNDLE" --dest-file copy.tar.gz --map map.json']
    # Each round has a folder of its own, so that removing the last one is not measured.
    baseline: [sh, -c, 'cd "`mktemp -d tree.XXXXXX`" && mkdir files && tar xzf "$BUNDLE" -C files && tar czf copy.tar.gz files']
    rounds: 3
    target: 2, 512 MiB

paste:
  - name: 10 times the pods in a capture
    generate: |
      capture() {
        awk -v n="$1" 'BEGIN {
          print "$ kubectl get pods -A\nNAMESPACE   NAME   READY   STATUS   RESTARTS   AGE"
          for (i = 0; i < n; i++) printf "shop-%d   web-%d   1/1   Running   0   9d\n", i / 20, i
          for (i = 0; i < n; i++) {
            printf "$ kubectl -n shop-%d describe pod web-%d\nName:   web-%d\nNamespace:   shop-%d\nNode:   w0/192.0.2.1\n", i / 20, i, i, i / 20
            print "Status:   Running\nContainers:\n  app:\n    Port:   8080/TCP\n    State:   Running\n    Ready:   True\nEvents:"
            print "  Type     Reason    Age   From      Message\n  Normal   Started   9m    kubelet   Started container app"
          }
        }'
      }
      capture 10000 >large.txt && capture 1000 >small.txt
    subject: &large-text [$BUNDLELINT, large.txt]
    baseline: &small-text [$BUNDLELINT, small.txt]
    rounds: 3
    target: 12 of CPU
  - name: 10 times a quoted and wrapped journal
    generate: |
      journal() {
        awk -v n="$1" 'BEGIN {
          for (i = 0; i < n; i++) printf "May 01 10:%02d:00 w0 crio[7]: the runtime has looked at container %d of this host again, and found nothing to do\n", i * 60 / n, i
        }' | fold -w 80 | sed 's/^/> /'
      }
      journal 200000 >large.txt && journal 20000 >small.txt
    subject: *large-text
    baseline: *small-text
    rounds: 3
    target: 12 of CPU

must-gather: [*against-tar]
