#!/bin/sh
# A plugin cannot carry the executable, so without one this says once how to get it.
command -v think > /dev/null 2>&1 && exit 0

said=${CLAUDE_PLUGIN_DATA:-${XDG_STATE_HOME:-$HOME/.local/state}/think}/said-how-to-install
[ ! -e "$said" ] && mkdir -p "${said%/*}" 2> /dev/null && : > "$said" || exit 0

how='The think plugin needs the think executable, which is not on PATH. To install it, run `npx -y deno@2.9.6 task install` in a checkout of its repository, and then `think setup`.'
printf '{"systemMessage":"%s","hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"%s That is for the user to do."}}\n' "$how" "$how"
