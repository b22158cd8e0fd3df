# shellcheck shell=bash
# Bash completion for oncemore. It asks the program's --help, so it knows every command and flag.

_oncemore_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

_oncemore() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 help placeholder=
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        help=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\)  *.*/\1/p')
        _oncemore_offer -W "$help --help --version" -- "$current"
        return
    fi

    # Bash splits --flag=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $current == = ]]; then
        current=
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [[ $previous =~ ^--[a-z-]+$ ]]; then
        placeholder=$(sed -n "s/^  $previous \([^ ][^ ]*\).*/\1/p" <<<"$help")
    fi

    if [[ -z $placeholder && $current == -* ]]; then
        _oncemore_offer -W "--help $(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")" -- "$current"
        return
    fi
    # An operand's kind is the last word of the usage line.
    placeholder=${placeholder:-$(sed -n '1s/.* //p' <<<"$help")}
    case $placeholder in
    *DIR*) compopt -o filenames 2>/dev/null; _oncemore_offer -d -- "$current" ;;
    *FILE* | *SCENARIO*) compopt -o filenames 2>/dev/null; _oncemore_offer -f -- "$current" ;;
    [a-z]*\|*) _oncemore_offer -W "${placeholder//|/ }" -- "$current" ;;
    esac
}

complete -F _oncemore oncemore
