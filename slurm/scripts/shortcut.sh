# Runs as root, in a subshell of the Prolog, in place of Python. It leaves the files that
# jobdir.create left for the last job like this one, and starts no program.
# Any exit status but 0 leaves the job to Python.

# Whether a path still leads to a file, and that still has the time of a stamp.
# `test` can only compare two files.
unchanged() {
    [ "$1" -ef "$2" ] && [ -e "$3" ] && ! [ "$1" -nt "$3" ] && ! [ "$1" -ot "$3" ]
}

first_line_is() {
    line=
    read -r line <"$1"
    [ "$line" = "$2" ]
}

# Output files may differ up to their first %: that part is only quoted, never expanded.
same_pattern() {
    [ "${#1}" -lt 1024 ] && [ "${1:+given}${1#"${1%%\%*}"}" = "$2" ]
}

IFS=. read -r uptime _ </proc/uptime
[ "$uptime" -lt "$expiry" ] && [ -z "$SLURM_HET_JOB_ID" ] && still_holds || exit 1
case $SLURM_JOB_WORK_DIR$SLURM_JOB_STDOUT$SLURM_JOB_STDERR in *[\'\\]*) exit 1 ;; esac
same_pattern "$SLURM_JOB_STDOUT" "$stdout" && same_pattern "$SLURM_JOB_STDERR" "$stderr" || exit 1

devices=${SLURM_JOB_GPUS:-$CUDA_VISIBLE_DEVICES} IFS=,
set -fC -- ${devices#NoDevFiles}
[ $# = "$gpus" ] || exit 1

# Only root and the user can enter the folder.
umask 077 && printf %s "$state" >"$job.state" &&
    umask 111 && true >"$job.receipt" &&
    umask 133 && printf "_jd_workdir='%s' _jd_out='%s' _jd_err='%s'\n%s" \
    "$SLURM_JOB_WORK_DIR" "$SLURM_JOB_STDOUT" "$SLURM_JOB_STDERR" "$task" >"$job.sh"
