
function __fish_castout_at_first_argument
    set -l command ""
    set -l values 0
    for word in (commandline -opc)[2..]
        if test $values -gt 0
            set values (math $values - 1)
        else if string match -qr -- '^-.' $word
            test "$command $word" = "@COMMAND@ @FLAG@"; and set values @COUNT@
        else if test -n "$command"
            return 1
        else
            set command $word
        end
    end
    test $values -eq 0; and test "$command" = $argv[1]
end

complete -c castout -n "__fish_castout_at_first_argument @COMMAND@" @FILES@ -a "@WORDS@"
