# Runs as the user, once a task; what it prints changes the task's environment.
# It does what hooks/environment.py does in Python, and for a step with builtins alone.
set +efuC

_jd_declines() {
    case " $_jd_declined " in
        *[\ ,]"$1"[\ ,]* | *[\ ,]all[\ ,]* | *[\ ,]1[\ ,]* | *[\ ,]yes[\ ,]* | *[\ ,]true[\ ,]*) ;;
        *) return 1 ;;
    esac
}
_jd_export() {
    case $1 in PYTHONPATH) _jd_path=$2 ;; JOBDOCTOR_START_METHOD) _jd_method=$2 ;; esac
    _jd_lines="${_jd_lines}export $1=$2
"
}
_jd_drop() {
    case $1 in PYTHONPATH) _jd_path= ;; JOBDOCTOR_START_METHOD) _jd_method= ;; esac
    _jd_lines="${_jd_lines}unset $1
"
}
_jd_enforce() {
    [ -n "$_jd_declined" ] && _jd_declines "$1" && return
    _jd_export "$1" "$2"
    case "$_jd_ours " in
        *" $1 "*) ;;
        *) _jd_ours="$_jd_ours $1" _jd_values="$_jd_values$1=$2|" _jd_added=1 ;;
    esac
}
_jd_default() {
    case "$_jd_ours " in *" $1 "*) return ;; esac
    _jd_name=$1 _jd_value=$2
    shift 2
    for _jd_present; do
        case "$_jd_ours $_jd_stale " in *" $_jd_present "*) ;; *) return ;; esac
    done
    _jd_enforce "$_jd_name" "$_jd_value"
}
_jd_unset() { _jd_declines "$1" || _jd_drop "$1"; }
_jd_shim() {
    [ -n "$_jd_declined" ] && _jd_declines JOBDOCTOR_START_METHOD && return
    [ -z "$_jd_path${SLURM_STEP_ID-}" ] && [ "$_jd_method" = auto ] &&
        command . "$_jd_hooks/task-extras" && _jd_script_mentions PYTHONPATH && return
    case ":$_jd_path:" in
        *":$1:"* | *"
"*) ;;
        *) _jd_export PYTHONPATH "$1${_jd_path:+:$_jd_path}" ;;
    esac
}
_jd_print() {
    if [ -n "$_jd_added" ]; then
        _jd_export JOBDOCTOR_SET "$SLURM_JOB_ID$_jd_ours"
        _jd_export JOBDOCTOR_VALUES "$_jd_values"
    fi
    printf %s "$_jd_lines"
}

# The job's own script (task_script.py) calls the functions above.
_jd_main() {
    _jd_lines='' _jd_ours='' _jd_stale='' _jd_added='' _jd_values='|'
    _jd_path=${PYTHONPATH-} _jd_method=${JOBDOCTOR_START_METHOD-} _jd_declined=${JOBDOCTOR_OPT_OUT-}
    _jd_job=$_jd_jobs/$SLURMD_NODENAME.$SLURM_JOB_UID/$SLURM_JOB_ID
    [ -r "$_jd_job.sh" ] || _jd_job=$_jd_job.het
    [ -r "$_jd_job.sh" ] || return
    case ${JOBDOCTOR_SET-} in
        '') ;;
        "$SLURM_JOB_ID "*)
            _jd_ours=${JOBDOCTOR_SET#"$SLURM_JOB_ID"} _jd_values=${JOBDOCTOR_VALUES-|} ;;
        *) command . "$_jd_hooks/task-extras" && _jd_forget_parent_job ;;
    esac
    command . "$_jd_job.sh"
}
# Slurm reads standard error too, and would obey it.
_jd_main 2>/dev/null
