# What a job's first task on a node writes for receipt.py. It follows the settings in the
# job's script, where later tasks have returned before they parse it.

# What is in an output file already belongs to an earlier job or run.
_jd_size() {
    printf '%s\0' "$1=$2"
    [ -f "$2" ] && [ -s "$2" ] || return 0
    /usr/bin/env -i PATH=/usr/bin:/bin stat -L --printf "$1_size=%s\\0" -- "$2"
}

# Neither a file size limit nor a full disk may end the TaskProlog.
trap '' XFSZ
{
    [ -n "${SLURM_STEP_ID-}" ] || { _jd_size out "$_jd_out"; _jd_size err "$_jd_err"; }
    printf 'printed=%s\0exports=' "$_jd_lines"
    command export -p
    printf '\0'
} >>"$_jd_job.receipt"
trap - XFSZ
