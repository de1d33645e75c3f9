# Runs as root. Slurm drains the node if this fails or hangs, so whatever becomes
# of jobdoctor, only the site's own scripts decide the exit status.

job=$state_dir/jobs/$SLURMD_NODENAME.$SLURM_JOB_UID/$SLURM_JOB_ID

# What Python left for jobs like this one (shortcut.py), unless this script is newer.
quick_prolog() {
    shortcut=$run_dir/prolog.$SLURMD_NODENAME.$SLURM_JOB_UID
    [ -O "$shortcut" ] && [ "$shortcut" -nt "$0" ] && (. "$shortcut")
} </dev/null >/dev/null 2>&1

# Leaves a short job that exited with 0 to the node's sweeper (sweeper.py). The job
# counts as taken only if the lease still holds after it is in the queue.
quick_epilog() {
    lease=$run_dir/lease.$SLURMD_NODENAME entry=$state_dir/ended/$SLURMD_NODENAME/$SLURM_JOB_ID
    [ -O "$lease" ] && [ "$job.sh" -nt "$run_dir/sweeper.$SLURMD_NODENAME" ] &&
        [ "$SLURM_JOB_EXIT_CODE2" = 0:0 ] && [ "$SLURM_NODELIST" = "$SLURMD_NODENAME" ] &&
        [ "${SLURM_JOB_RESTART_COUNT:-0}" = 0 ] && [ -z "$SLURM_HET_JOB_ID" ] &&
        { command export -p && printf '\0'; } >"$entry" && [ "$lease" -nt "$entry" ]
}

# Hundreds of Pythons at once would starve slurmd, and all run out of time
# together. So on a swamped node they queue, one line a CPU, for up to $patience.
wait_for_turn() {
    read -r _ _ _ runnable _ </proc/loadavg
    set -- /sys/devices/system/cpu/cpu[0-9]*
    [ "${runnable%/*}" -gt $((2 * $#)) ] || return
    turn=$run_dir/turn.$hook.$((SLURM_JOB_ID % $#))
    # Whoever can open the file can hold the lock.
    [ -O "$turn" ] || (umask 022 && /bin/mkdir -p -- "$run_dir" && umask 077 && : >"$turn")
    [ -O "$turn" ] && command exec 9<"$turn" && "$flock" -w "$patience" 9
}

# timeout kills its whole process group, itself included, and so returns even
# when Python is stuck on a dead file system. nice leaves the CPU to slurmd,
# whose late reply would get a job requeued.
run_jobdoctor() {
    "quick_$hook" && return
    # The one before us in the line may have opened the quick way.
    wait_for_turn && "quick_$hook" ||
        "$timeout" -s KILL "$seconds" "$nice" -n 5 "$python" -I -c "$start" "$conf_dir" \
            "$state_dir" "$run_dir" "$bin_dir" "$spool_dir" "$seconds" </dev/null >/dev/null 2>&1 9<&-
    status=$?
    exec 9<&-
    [ $status = 0 ] && return
    complaint="job $SLURM_JOB_ID: the $hook ended with status $status ($python); the job is unaffected"
    "$timeout" -s KILL 1 "$logger" -t jobdoctor -p daemon.warning -- "$complaint"
    [ "$hook" = prolog ] || "$timeout" -s KILL 1 /bin/rm -f -- "$job.sh" "$job.receipt" "$job.state"
} 2>/dev/null

# As Slurm runs a glob: in reverse order, up to the first failure.
run_site_scripts() {
    pattern=$1 IFS=
    set --
    for script in $pattern; do set -- "$script" "$@"; done
    for script; do "$script" || exit; done
}
