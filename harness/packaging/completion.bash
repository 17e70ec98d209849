# Bash completion for sbench and sudoku. Commands and options come from the program's own help.
# shellcheck shell=bash

_sbench_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$current")
}

# _sbench_offer_stems EXTENSION FOLDER...
_sbench_offer_stems() {
    local folder file
    for folder in "${@:2}"; do
        for file in "$folder/$current"*"$1"; do
            file=${file##*/}
            [[ ! -f $folder/$file ]] || COMPREPLY+=("${file%"$1"}")
        done
    done
}

# The branches and tags of the current folder's repository, also as the end of a range A..B.
_sbench_offer_commits() {
    local start='' name
    [[ $current != *..* ]] || start=${current%..*}..
    for name in HEAD $(git for-each-ref --format='%(refname:short)' 2>/dev/null); do
        [[ $start$name != "$current"* ]] || COMPREPLY+=("$start$name")
    done
}

# Offers what a placeholder of the help, such as FILE, stands for.
_sbench_offer_kind() {
    local home folders
    home=$(dirname -- "$(realpath -- "$(type -P -- "$program")")")
    case $1 in
    CONFIG) _sbench_offer_stems .ini "$home/configs" "$home/@bin_to_data@/configs" ;;&
    STRATEGY | OLD | NEW)
        IFS=: read -ra folders <<<"${SBENCH_PLUGIN_PATH-}"
        _sbench_offer_stems .so "${folders[@]}" "$home/plugins" "$home/@bin_to_plugins@"
        ;;&
    CONFIG | STRATEGY | OLD | NEW | FILE | RESULT | COMMAND | CMD) _sbench_offer -f ;;
    DIR | BASELINE | FOLDER) _sbench_offer -d ;;
    GOOD | A) _sbench_offer_commits ;;
    git:REF) _sbench_offer -W git:HEAD ;;
    WORDS) [[ $previous != --@(wrap|cc) ]] || _sbench_offer -c ;;
    esac
}

# What follows an option: the choices that its help lists as "a, b or c", or a kind of thing.
_sbench_offer_value() {
    local kind=$1 meaning=${2// (the default)/} choices='[-a-z]+((,| or|, or) [-a-z]+)+'
    if [[ $kind == @(F|LAYOUT) && $meaning =~ $choices ]]; then
        meaning=${BASH_REMATCH[0]/ or / }
        _sbench_offer -W "${meaning//,/}"
    else
        _sbench_offer_kind "$kind"
    fi
}

_sbench() {
    local program=${1/#\~\//$HOME/} current=$2 previous=$3 help commands words=() kind IFS=$' \t\n'
    COMPREPLY=()
    type -P -- "$program" >/dev/null && help=$("$program" --help 2>/dev/null) || return 0
    commands=$(sed -n '/^commands:/,/^$/s/^  \([a-z][^ ]*\).*/\1/p' <<<"$help")
    if [[ $commands ]]; then
        if ((COMP_CWORD == 1)); then
            _sbench_offer -W "$commands --help --version"
            _sbench_offer_kind CONFIG
            return 0
        fi
        grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && words=("${COMP_WORDS[1]}")
        help=$("$program" "${words[0]:-run}" --help 2>/dev/null)
    fi

    # Bash cuts git:REF and --option=value into three words.
    if [[ ${COMP_WORDS[*]:0:COMP_CWORD+1} == *" git :"?(" $current") ]]; then
        current=${current#:}
        _sbench_offer_commits
        return 0
    fi
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    local takes_value=$'\n'"  $previous ([A-Z][^ ]*|git:REF) +(([^"$'\n'"]|"$'\n'"   )*)"
    if [[ $previous =~ ^-[-a-z]+$ && $help =~ $takes_value ]]; then
        _sbench_offer_value "${BASH_REMATCH[1]}" "$(tr -s '\n ' ' ' <<<"${BASH_REMATCH[2]}")"
    elif [[ $current == -* ]]; then
        _sbench_offer -W "$(sed -n 's/^  \(-[-a-z]*\).*/\1/p' <<<"$help")"
    else
        # The operands are the placeholders of the usage line, up to its first option.
        read -ra words < <(sed -n '1{s/ \[*--.*//; s/[^A-Z]/ /g; p}' <<<"$help")
        for kind in "${words[@]}"; do
            _sbench_offer_kind "$kind"
        done
    fi
    return 0
}

complete -o filenames -F _sbench sbench sudoku
