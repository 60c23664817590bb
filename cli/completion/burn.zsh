#compdef burn
_burn() {
  local -a candidates
  candidates=(${(f)"$("${words[1]}" __complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#candidates )); then
    compadd -a candidates
  else
    _files
  fi
}
# Autoloaded from fpath, this file is the function; sourced, it registers it.
if [[ $funcstack[1] == _burn ]]; then
  _burn "$@"
else
  compdef _burn burn
fi
