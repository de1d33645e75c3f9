# The parts of the TaskProlog that few tasks need. They stand apart so that the
# others do not pay for parsing them.

# This job was submitted from inside another, whose defaults came along.
_jd_forget_parent_job() {
    set -f
    for _jd_name in ${JOBDOCTOR_SET#* }; do
        case $_jd_name in [0-9]* | *[!A-Za-z0-9_]*) continue ;; esac
        eval "_jd_present=\${$_jd_name+1} _jd_value=\${$_jd_name-}"
        case $_jd_present${JOBDOCTOR_VALUES-} in
            1*"|$_jd_name=$_jd_value|"*) _jd_stale="$_jd_stale $_jd_name"; _jd_drop "$_jd_name" ;;
        esac
    done
    set +f
    _jd_drop JOBDOCTOR_SET
    _jd_drop JOBDOCTOR_VALUES
}

# `read` takes a byte at a time, which beats starting grep only for a few lines.
_jd_script_mentions() {
    _jd_text=''
    while [ "${#_jd_text}" -lt 200 ]; do
        _jd_line=''
        IFS= read -r _jd_line || {
            case $_jd_text$_jd_line in *"$1"*) return 0 ;; *) return 1 ;; esac
        }
        _jd_text="$_jd_text$_jd_line "
    done <"$_jd_script" && LC_ALL=C /bin/grep -qsF "$1" "$_jd_script"
}
