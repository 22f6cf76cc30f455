#!/bin/bash
# One pod of the Job. It may be killed at any point, or run twice at once: each file appears whole, by a rename.
set -euo pipefail
shopt -s nullglob globstar
# A container's first process is deaf to a signal that it does not trap, and bash runs a trap only while it waits.
trap 'exit 143' TERM

# Named after the Job's uid, so that nothing of another Job is ever in it.
run=/results/$RUN

# produce FILE ARG... runs bundlelint, and leaves its exit status in $status.
# Findings and bad bundles give a status too, so only a missing file fails the pod.
produce() {
	status=0
	bundlelint "${@:2}" --dest-file="$1" &
	wait $! || status=$?
	[[ -f $1 ]]
}

# The first pod lists the bundles for all, so that one that arrives later cannot shift the shards.
cd /bundles
if [[ ! -d $run ]]; then
	# shellcheck disable=SC2206 # they are patterns
	bundles=($BUNDLES)
	((${#bundles[@]})) || { echo "nothing in /bundles matches $BUNDLES" >&2; rm -f /results/latest; exit 1; }
	mkdir -p "/results/.$POD/shards"
	printf '%s\n' "${bundles[@]/#-/./-}" >"/results/.$POD/bundles"
	mv -T "/results/.$POD" "$run" 2>/dev/null || rm -r "/results/.$POD"
fi
ln -sn "$RUN" "/results/.$POD" && mv -T "/results/.$POD" /results/latest || echo "the results are in $run" >&2

# The kernel would kill the whole pod for a bundle that takes its memory. With this, only that bundle's process ends.
ulimit -d $((MEMORY_KIB * 7 / 8))

shard=$run/shards/$JOB_COMPLETION_INDEX.json
[[ -f $shard ]] || produce "$shard" --shard="$JOB_COMPLETION_INDEX/$SHARDS" --bundles-from="$run/bundles" --isolate --jobs=1 --output=json "$@"

finished=("$run"/shards/*.json)
((${#finished[@]} == SHARDS)) || exit 0
# JSON comes last, since it prints the table of causes to the log.
for report in html:report.html text:report.txt json:report.json; do
	# shellcheck disable=SC2086 # they are flags
	produce "$run/${report#*:}" merge "$run/shards" --output="${report%:*}" $MERGE_FLAGS
done
echo "$status" >"$run/.$POD"
mv "$run/.$POD" "$run/status"
