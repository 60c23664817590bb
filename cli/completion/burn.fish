function __burn_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] __complete -- $words[2..] "$current" 2>/dev/null | string match -r '.+'
    or __fish_complete_path "$current"
end
complete -c burn -f -a '(__burn_complete)'
