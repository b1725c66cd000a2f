import Codecs
import Platform

extension Command {
    static let completions = Command(
        "completions", [Argument(stringLiteral: Shell.choices.joined(separator: "|")), "[WORD...]"],
        summary: "Print a shell's completion script; the script asks again with the words that are typed",
        example: "bash"
    ) { invocation in
        let shell = try Shell(choosing: invocation.arguments[0])
        let typed = Array(invocation.arguments.dropFirst())
        let text: String =
            typed.isEmpty
            ? shell.script(for: invocation.program.name)
            : shell.answer(Completion(after: typed, of: invocation.program))
        let output: Bytes = invocation.has(.json) ? (["completions": text] as JSON).pretty : Bytes(text.utf8)
        try Descriptor.standardOutput.write(output)
    }
}

/// Each script only passes the command line on, so all shells complete alike and none falls behind the program.
private enum Shell: String, CaseIterable {
    case bash
    case zsh
    case fish

    /// This answer tells the shell to complete a path itself.
    private static let files: String = ":files"

    func answer(_ completion: Completion) -> String {
        guard case .words(let candidates) = completion else { return Self.files + "\n" }
        let separator: String = self == .zsh ? ":" : "\t"
        return candidates.map { (self == .bash || $1.isEmpty ? $0 : $0 + separator + $1) + "\n" }.joined()
    }

    func script(for program: String) -> String {
        switch self {
        case .bash: Self.bashScript(for: program)
        case .zsh: Self.zshScript(for: program)
        case .fish: Self.fishScript(for: program)
        }
    }

    private static func bashScript(for program: String) -> String {
        #"""
        _\#(program)() {
            # COMP_WORDS would be split at each = and : too.
            local line=${COMP_LINE:0:COMP_POINT} words
            # xargs undoes quotes and runs nothing. A word whose quote is still open counts as empty.
            mapfile -t words < <(xargs printf '%s\n' <<<"$line" 2>/dev/null || echo)
            [[ $line != *[^\\][[:space:]] ]] || words+=("")
            mapfile -t COMPREPLY < <("${1/#\~/$HOME}" completions bash -- "${words[@]:1}" 2>/dev/null)
            COMPREPLY=("${COMPREPLY[@]#*=}")
            if [[ ${COMPREPLY[0]-} == \#(files) ]]; then
                COMPREPLY=()
                compopt -o default
            fi
        }
        complete -F _\#(program) \#(program)

        """#
    }

    private static func zshScript(for program: String) -> String {
        #"""
        #compdef \#(program)
        _\#(program)() {
            local -a found=(${(f)"$(${~words[1]} completions zsh -- "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
            if [[ $found == \#(files) ]]; then
                compset -P '--*='
                _files
            else
                _describe \#(program) found
            fi
        }
        # Loaded from $fpath, this file is itself the first completion.
        if [[ $funcstack[1] == _\#(program) ]]; then _\#(program) "$@"; else compdef _\#(program) \#(program); fi

        """#
    }

    private static func fishScript(for program: String) -> String {
        #"""
        function __\#(program)
            set -l words (commandline -opc)
            set -l current (commandline -ct)
            set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
            $program completions fish -- $words[2..] "$current" 2>/dev/null
        end
        complete -c \#(program) -n 'not contains -- \#(files) (__\#(program))' -f -a '(__\#(program))'

        """#
    }
}
