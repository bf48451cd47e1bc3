
# Where nothing is offered, bash completes the name of a file.
_castout() {
    local word command= choices= values=0 position=0
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $word == = ]]; then
            continue
        elif ((values)); then
            values=$((values - 1))
        elif [[ $word == -?* ]]; then
            case "$command $word" in
                "@COMMAND@ @FLAG@") values=@COUNT@ choices="@WORDS@" ;;
            esac
        elif [[ $command ]]; then
            position=$((position + 1))
        else
            command=$word
        fi
    done
    if ((!values)); then
        if [[ -z $command || $command == help || $2 == -* ]]; then
            _castout_flags "$@"
            return
        fi
        case "$command $position" in
            "@COMMAND@ 0") choices="@WORDS@" ;;
            *) choices= ;;
        esac
    fi
    COMPREPLY=($(compgen -W "$choices" -- "$2"))
    return 0
}
